/* One test: its row, and what opens under it. */

/** @param {Failure} failure */
function sourceLine({source = '', line, column, length = 1}) {
  const characters = [...source], start = column ? column - 1 : characters.length;
  const part = (/** @type {number} */ from, to = Infinity) => characters.slice(from, to).join('');
  return make('pre', 'source', make('span', 'quiet', `${line ?? ''}`), make('code', '',
    part(0, start).trimStart(), column && make('mark', '', part(start, start + length)), part(start + length)));
}

/** @param {Failure} failure */
function failureView(failure) {
  const [message, ...advice] = failure.message.split('\n');
  const waited = failure.milliseconds && `failed after ${duration(failure.milliseconds)}`;
  const circumstances = dotted(place(failure), failure.step, waited);
  return make('section', 'failure',
    make('p', 'message', message),
    failure.source && sourceLine(failure),
    advice.length && make('p', 'advice', advice.join('\n')),
    circumstances && make('p', 'quiet', circumstances));
}

/** @param {SavedFile} file */
function fileView({name, path, kind}) {
  if (!path) return make('p', '', `${name} is not in this report`);
  if (kind === 'picture') return make('div', '', picture(path, name), name);
  const href = fileAddress(path);
  return make('p', '', kind === 'pdf' ? 'PDF: ' : 'Downloaded ', Object.assign(link(href, name), {download: ''}));
}

/** @param {string} what a long address in it is cut short, and whole in the tooltip @param {number} [milliseconds] */
function waitView(what, milliseconds) {
  const short = what.replace(/(\S{80})\S{2,}/gu, '$1…');
  return Object.assign(make('p', '', `Waited ${duration(milliseconds)} for ${short}`), short !== what && {title: visible(what)});
}

/** @param {Step} step @param {Try} attempt */
function remarks(step, attempt) {
  const tolerated = step.status === 'tolerated';
  const isNews = tolerated || !failuresOf(attempt).some(failure => failure.message === step.message);
  return make('div', 'remarks',
    step.message && isNews && make('p', step.status, tolerated && 'Optional step failed: ', step.message),
    step.printed && make('pre', 'printed', step.printed),
    ...step.extracted ? extractedViews(step.extracted) : [],
    ...(step.waited_for ?? []).map(wait => waitView(wait.what, wait.milliseconds)),
    ...(step.notes ?? []).map(note => make('p', '', note)),
    ...(step.files ?? []).map(fileView));
}

/** @param {Extracted} extracted */
function extractedViews(extracted) {
  const {columns = [], first_rows: rows = [], rows: count = 0} = extracted;
  const table = make('table', '',
    count > rows.length && make('caption', '', `The first ${rows.length} of ${count} rows`),
    make('tr', '', ...columns.map(name => make('th', '', name))),
    ...rows.map(row => make('tr', '', ...[row].flat().map(cell => make('td', '', String(cell))))));
  const changes = /** @type {const} */ (['added', 'changed', 'gone']).map(kind => {
    const keys = extracted[`${kind}_keys`] ?? [], more = (extracted[kind] ?? 0) - keys.length;
    return keys.length && make('details', '', make('summary', '', `${extracted[kind]} ${kind}`),
      make('pre', 'printed', keys.join('\n'), more > 0 && `\nand ${more} more`));
  });
  return [rows.length && Object.assign(make('div', 'rows', table), {tabIndex: 0}), ...changes];
}

/** @param {Step[]} steps @param {Try} attempt @param {number} longest @returns {HTMLElement} */
function stepList(steps, attempt, longest) {
  return make('ol', 'steps', ...steps.map(step => {
    const ran = step.status !== 'skipped', bar = make('span', '');
    const title = Object.assign(make('span', 'title', step.title), {title: place(step)});
    bar.style.width = `${Math.min(100, 100 * (step.milliseconds ?? 0) / longest)}%`;
    return make('li', '',
      make('div', `step ${step.status}`, sign(step.status), title, make('span', 'track', ran && bar),
        make('span', 'time', ran && duration(step.milliseconds))),
      remarks(step, attempt), step.steps && stepList(step.steps, attempt, longest));
  }));
}

/** @param {string} title @param {HTMLElement} items @param {number} [leftOut] */
const section = (title, items, leftOut) => items.childElementCount && make('section', '',
  make('h3', '', title), items, leftOut && make('p', 'quiet', `${leftOut} more not recorded`));

/** @template Item @param {Item[] | undefined} items @param {(item: Item) => Child[]} view */
const log = (items, view) => make('ul', 'log', ...(items ?? []).map(item => make('li', '', ...view(item))));

/** @param {Try} test */
function evidence(test) {
  const url = test.failure?.url ?? test.url;
  const moment = test.failure ? 'The page when the test failed' : 'The page when the test ended';
  return make('div', 'side',
    (test.picture || url) && make('section', '',
      test.picture && picture(test.picture, moment), url && make('p', 'quiet', pageLink(url))),
    section('Console errors', log(test.console, entry =>
      [make('span', 'line', entry.text), make('span', 'quiet', entry.url, times(entry.count))]), test.console_left_out),
    section('Failed requests', log(test.failed_requests, request =>
      [make('b', '', `${request.error ?? request.status}`), ` ${request.method} ${request.url}`]),
    test.failed_requests_left_out),
    section('Blocked hosts', log(test.blocked, entry => [entry.host, make('span', 'quiet', times(entry.count))])));
}

/** @param {Step} step */
function comparisonView({title, comparison = {}}) {
  const sides = [['Expected', comparison.expected], ['Actual', comparison.actual], ['Difference', comparison.difference]];
  return section(title, make('div', 'comparison', ...sides.map(([name = '', path]) =>
    path && make('figure', '', make('figcaption', '', name), picture(path, name)))));
}

/** @param {Step[]} steps */
const filmStrip = steps => section('Step by step', make('ol', 'film', ...steps.map(step =>
  step.picture && make('li', step.status, picture(step.picture, step.title),
    Object.assign(make('p', '', sign(step.status), step.title), {title: visible(step.title)})))));

/** @param {Test} test @param {Try} attempt */
function tryView(test, attempt) {
  const steps = attempt.steps ?? [], flat = allSteps(steps);
  const longest = steps.reduce((most, step) => Math.max(most, step.milliseconds ?? 0), 1);
  return make('div', 'try',
    make('div', 'failures', ...failuresOf(attempt).map(failureView)), evidence(attempt),
    make('div', 'main',
      attempt === test && test.status === 'skipped' && make('section', '', dotted('Skipped', test.skip_reason)),
      section('Steps', stepList(steps, attempt, longest), attempt.steps_left_out)),
    make('div', 'wide', ...flat.filter(step => step.comparison).map(comparisonView), filmStrip(flat)));
}

/** @param {Test} test */
function testBody(test) {
  const tries = [...test.earlier_tries ?? [], test], shown = make('div', '');
  const buttons = tries.map((attempt, index) => make('button', '',
    sign(attempt === test ? test.status : 'failed'), `Try ${index + 1} `, make('span', 'quiet', duration(attempt.milliseconds))));
  const choose = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) => button.setAttribute('aria-pressed', `${index === chosen}`));
    shown.replaceChildren(tryView(test, tries[chosen]));
  };
  buttons.forEach((button, index) => button.addEventListener('click', () => choose(index)));
  // What there is to mend in a flaky test shows in the try that failed.
  choose(Math.max(0, tries.length - (statusOf(test) === 'flaky' ? 2 : 1)));
  return make('div', 'body', tries.length > 1 && make('div', 'tries', ...buttons), shown,
    make('section', '', link(fragment(test), 'Link to this test')));
}

/** @param {Test} test */
function gist(test) {
  const flaky = statusOf(test) === 'flaky';
  const [first, ...others] = failuresOf(flaky && test.earlier_tries?.at(-1) || test);
  return first && make('p', `gist ${statusOf(test)}`, others.length && `${others.length + 1} failures: `, first.message.split('\n')[0]);
}

/** @param {Test} test */
function triesText(test) {
  const count = (test.earlier_tries?.length ?? 0) + 1;
  return statusOf(test) === 'flaky' ? `flaky: passed on try ${count}` : count > 1 && `${count} tries`;
}

/** @param {Test} test */
function testSummary(test) {
  const playbook = !test.name.includes(test.playbook ?? '') && test.playbook;
  return make('summary', '', sign(statusOf(test)),
    make('div', 'heading', make('h2', '', test.name),
      make('p', 'quiet', dotted(playbook, place(test), test.skip_reason, triesText(test)),
        ...(test.tags ?? []).map(tag => make('span', 'tag', tag))),
      gist(test)),
    test.picture && lazyImage(test.picture, 'thumbnail', ''),
    make('span', 'time', test.status !== 'skipped' && duration(test.milliseconds)));
}
