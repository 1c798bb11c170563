/* The heading of the run. This script comes last, and starts the page. */

function verdict() {
  const [failed, flaky, steady] = STATUSES.map(status => withStatus(status).length), passed = flaky + steady;
  const doubt = flaky ? `, ${flaky.toLocaleString('en')} flaky` : '';
  if (results.interrupted) return `Interrupted by ${results.interrupted}`;
  if (failed) return `${failed.toLocaleString('en')} of ${counted(tests.length)} failed${doubt}`;
  if (!passed) return 'No test ran';
  return `${passed > 1 && passed === tests.length ? 'All ' : ''}${counted(passed)} passed${doubt}`;
}

/** @param {string} status @param {number} count */
function statusChoice(status, count) {
  const input = Object.assign(make('input', ''), {type: 'radio', name: 'status', checked: !status});
  input.addEventListener('change', () => {
    chosenStatus = status;
    applyFilters();
  });
  const name = status ? status[0].toUpperCase() + status.slice(1) : 'All';
  return make('label', '', input, `${name} `, make('span', 'quiet', count.toLocaleString('en')));
}

function showRun() {
  const started = new Date(results.started).toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'short'});
  const tags = [...new Set(tests.flatMap(test => test.tags ?? []))].sort();
  document.title = `${verdict()} · callsheet`;
  byId('verdict').textContent = verdict();
  const shard = results.shard && `Shard ${results.shard.index} of ${results.shard.count}`;
  byId('facts').textContent = dotted(shard, started, duration(results.milliseconds), results.browser,
    results.shared_profile ? "the tests shared a person's profile" : undefined, `callsheet ${results.callsheet}`);
  byId('statuses').append(statusChoice('', tests.length));
  for (const status of STATUSES.filter(status => withStatus(status).length)) {
    byId('shares').appendChild(make('span', status)).style.flexGrow = `${withStatus(status).length}`;
    byId('statuses').append(statusChoice(status, withStatus(status).length));
  }
  tagChoice.append(...tags.map(tag => new Option(visible(tag), tag)));
  tagChoice.hidden = !tags.length;
}

if (!opened.size && tests.length) opened.add(tests[0]);
search.addEventListener('input', applyFilters);
tagChoice.addEventListener('change', applyFilters);
viewer.addEventListener('click', () => viewer.close());
addEventListener('keydown', handleKey);
addEventListener('hashchange', followFragment);
showRun();
applyFilters();
followFragment();
