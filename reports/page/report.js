/* Draws report.html from the results inside it. Text only ever enters the page as text nodes. */
(() => {
  'use strict';

  /**
   * The shapes of results.json, which docs/reports.md describes.
   * @typedef {{name: string, path?: string, kind: string}} SavedFile
   * @typedef {{title: string, file?: string, line?: number, status: string, milliseconds?: number,
   *   message?: string, notes?: string[], waited_for?: {what: string, milliseconds: number}[],
   *   files?: SavedFile[], steps?: Step[], picture?: string, printed?: string, comparison?: Comparison,
   *   extracted?: Extracted}} Step
   * @typedef {{columns?: string[], first_rows?: string[][], rows?: number, added?: number, changed?: number,
   *   gone?: number, added_keys?: string[], changed_keys?: string[], gone_keys?: string[]}} Extracted
   * @typedef {{expected?: string, actual?: string, difference?: string}} Comparison
   * @typedef {{message: string, step?: string, file?: string, line?: number, column?: number,
   *   length?: number, source?: string, url?: string, milliseconds?: number}} Failure
   * @typedef {{milliseconds?: number, picture?: string, url?: string,
   *   failure?: Failure, more_failures?: Failure[], steps?: Step[], steps_left_out?: number,
   *   console?: {text: string, url?: string, count?: number}[], console_left_out?: number,
   *   failed_requests?: {method: string, url: string, status?: number, error?: string}[],
   *   failed_requests_left_out?: number, blocked?: {host: string, count?: number}[]}} Try
   * @typedef {Try & {name: string, playbook?: string, file?: string, line?: number, tags?: string[],
   *   status: string, skip_reason?: string, flaky?: boolean, earlier_tries?: Try[]}} Test
   * @typedef {{callsheet: string, started: string, milliseconds?: number, browser?: string, shared_profile?: boolean,
   *   interrupted?: string, shard?: {index: number, count: number}, tests: Test[]}} Results
   * @typedef {Node | string | false | 0 | undefined} Child
   */

  const STATUSES = ['failed', 'flaky', 'passed', 'skipped'];
  /** @type {Record<string, string>} */
  const SIGNS = {passed: '✓', failed: '✕', skipped: '–', tolerated: '!', flaky: '!'};
  const ROWS_AT_A_TIME = 60;
  const FAILURES_OPENED = 5;

  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const list = byId('tests');
  const search = /** @type {HTMLInputElement} */ (byId('search'));
  const tagChoice = /** @type {HTMLSelectElement} */ (byId('tag'));
  const viewer = /** @type {HTMLDialogElement} */ (byId('viewer'));

  /** @type {Results} */
  const results = JSON.parse(byId('results').textContent ?? '');
  const statusOf = (/** @type {Test} */ test) => test.flaky && test.status === 'passed' ? 'flaky' : test.status;
  const withStatus = (/** @type {string} */ status) => results.tests.filter(test => statusOf(test) === status);
  const tests = STATUSES.flatMap(withStatus);
  const opened = new Set(withStatus('failed').slice(0, FAILURES_OPENED));
  let matching = tests;
  let chosenStatus = '';

  /* Text */

  /** Shows the characters that would be invisible, or would turn the text after them around. */
  const visible = (/** @type {string} */ text) =>
    text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
      character => character < ' ' ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : '\ufffd');

  /** @param {number | undefined} milliseconds */
  function duration(milliseconds) {
    if (milliseconds === undefined) return '';
    const tenths = Math.round(milliseconds / 100);
    if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
    return tenths < 600 ? `${tenths / 10}s` : `${Math.floor(tenths / 600)}m ${Math.floor(tenths % 600 / 10)}s`;
  }

  const counted = (/** @type {number} */ count) => `${count.toLocaleString('en')} test${count === 1 ? '' : 's'}`;
  const dotted = (/** @type {Child[]} */ ...parts) => parts.filter(Boolean).join(' · ');
  const place = (/** @type {{file?: string, line?: number}} */ part) => [part.file, part.line].filter(Boolean).join(':');
  const times = (count = 1) => count > 1 && ` ×${count}`;
  const fragment = (/** @type {Test} */ test) => `#${encodeURIComponent(test.name)}`;
  const fileAddress = (/** @type {string} */ path) =>
    (path.startsWith('/') ? 'file://' : './') + path.split('/').map(encodeURIComponent).join('/');

  /* Elements */

  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {Name} name
   * @param {string} className
   * @param {Child[]} children
   */
  function make(name, className, ...children) {
    const element = document.createElement(name);
    if (className) element.className = className;
    for (const child of children) if (child) element.append(typeof child === 'string' ? visible(child) : child);
    return element;
  }

  /** @param {string} href @param {string} text */
  const link = (href, text) => Object.assign(make('a', '', text), {href});

  /** @param {string} url */
  const pageLink = url => /^https?:\/\//.test(url) ? Object.assign(link(url, url), {target: '_blank'}) : url;

  /** @param {string} status */
  function sign(status) {
    const element = make('span', `sign ${status}`, SIGNS[status]);
    element.setAttribute('role', 'img');
    element.setAttribute('aria-label', status);
    return element;
  }

  /* Pictures, which follow this script in the file and are decoded only as they come into view */

  /** @param {string | undefined} path @returns {string | undefined} */
  function pictureData(path) {
    const holder = document.getElementById(`picture:${path}`);
    // Until something follows the element, the browser may have read only part of it.
    if (!holder?.nextSibling) return undefined;
    if (path && 'beside' in holder.dataset) return fileAddress(path);
    return holder.dataset.sameAs ? pictureData(holder.dataset.sameAs) : holder.textContent ?? undefined;
  }

  /** @param {HTMLImageElement} image */
  function giveUp(image) {
    (image.closest('button') ?? image).replaceWith(image.alt && make('p', 'quiet', 'The picture is missing.'));
  }

  /** @param {HTMLImageElement} image */
  function load(image) {
    const data = pictureData(image.dataset.path);
    if (data) Object.assign(image, {src: data, onerror: () => giveUp(image)});
    else if (document.readyState === 'loading') setTimeout(load, 100, image);
    else giveUp(image);
  }

  const pictureWatcher = new IntersectionObserver(entries => {
    for (const {target} of entries.filter(entry => entry.isIntersecting)) {
      pictureWatcher.unobserve(target);
      load(/** @type {HTMLImageElement} */ (target));
    }
  }, {rootMargin: '800px'});

  /** @param {string} path @param {string} className @param {string} alt */
  function lazyImage(path, className, alt) {
    const image = Object.assign(make('img', className), {alt});
    image.dataset.path = path;
    pictureWatcher.observe(image);
    return image;
  }

  /** The pictures that the arrow keys go through. @type {HTMLImageElement[]} */
  let viewed = [];
  let viewedIndex = 0;

  /** @param {number} index */
  function view(index) {
    if (!viewed[index]) return;
    const {alt, dataset} = viewed[viewedIndex = index];
    Object.assign(viewer.getElementsByTagName('img')[0], {src: pictureData(dataset.path) ?? '', alt});
    byId('caption').textContent = visible(dotted(alt, viewed.length > 1 && `${index + 1} of ${viewed.length} · ← →`));
  }

  /** @param {string} path @param {string} alt */
  function picture(path, alt) {
    const image = lazyImage(path, '', alt), button = make('button', 'picture', image);
    button.addEventListener('click', () => {
      viewed = [...(button.closest('.film, .comparison') ?? button).getElementsByTagName('img')];
      view(viewed.indexOf(image));
      viewer.showModal();
    });
    return button;
  }

  /* One test */

  const failuresOf = (/** @type {Try} */ attempt) => [attempt.failure ?? [], attempt.more_failures ?? []].flat();

  /** In the order in which they ended, so a block comes after its steps. @param {Step[]} steps @returns {Step[]} */
  const allSteps = (steps = []) => steps.flatMap(step => [...allSteps(step.steps), step]);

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

  /** @param {Step} step @param {Try} attempt */
  function remarks(step, attempt) {
    const tolerated = step.status === 'tolerated';
    const isNews = tolerated || !failuresOf(attempt).some(failure => failure.message === step.message);
    return make('div', 'remarks',
      step.message && isNews && make('p', step.status, tolerated && 'Optional step failed: ', step.message),
      step.printed && make('pre', 'printed', step.printed),
      ...step.extracted ? extractedViews(step.extracted) : [],
      ...(step.waited_for ?? []).map(wait => make('p', '', `Waited ${duration(wait.milliseconds)} for ${wait.what}`)),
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

  /** @param {Test} test */
  function testRow(test) {
    const row = Object.assign(make('details', 'test', testSummary(test)), {open: opened.has(test)});
    const fill = () => {
      if (row.open && row.childElementCount === 1) row.append(testBody(test));
      opened[row.open ? 'add' : 'delete'](test);
    };
    row.addEventListener('toggle', fill);
    fill();
    return row;
  }

  /* The list, which grows as it is scrolled */

  const endWatcher = new IntersectionObserver(entries => {
    if (entries.some(entry => entry.isIntersecting)) showRows(list.childElementCount + ROWS_AT_A_TIME);
  }, {rootMargin: '800px'});

  /** @param {number} count */
  function showRows(count) {
    for (const test of matching.slice(list.childElementCount, count)) list.append(testRow(test));
    endWatcher.disconnect();
    if (list.childElementCount < matching.length) endWatcher.observe(byId('count'));
  }

  /** @param {unknown} value @returns {string} */
  const textsOf = value => typeof value === 'string' ? value : Object.values(value ?? {}).map(textsOf).join('\n');

  /** @type {string[] | undefined} */
  let searchTexts;

  function applyFilters() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const texts = words.length ? searchTexts ??= tests.map(test => textsOf(test).toLowerCase()) : [];
    matching = tests.filter((test, index) => (!chosenStatus || statusOf(test) === chosenStatus) &&
      (!tagChoice.value || test.tags?.includes(tagChoice.value)) && words.every(word => texts[index].includes(word)));
    byId('count').textContent = matching.length === tests.length ? '' : `${matching.length} of ${counted(tests.length)} match`;
    pictureWatcher.disconnect();
    list.replaceChildren();
    scrollTo(0, 0);
    showRows(ROWS_AT_A_TIME);
  }

  /** @param {number} index */
  function focusRow(index) {
    showRows(index + ROWS_AT_A_TIME);
    list.children[index]?.querySelector('summary')?.focus();
  }

  function followFragment() {
    const test = tests.find(candidate => fragment(candidate) === location.hash.replaceAll('%27', "'"));
    if (!test) return;
    search.value = tagChoice.value = chosenStatus = '';
    byId('statuses').getElementsByTagName('input')[0].checked = true;
    opened.add(test);
    applyFilters();
    focusRow(tests.indexOf(test));
    list.children[tests.indexOf(test)].scrollIntoView();
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (viewer.open) {
      if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
      view(viewedIndex + (event.key === 'ArrowRight' ? 1 : -1));
    } else if (event.target === search || event.target === tagChoice) {
      if (event.key !== 'Enter' || event.target === tagChoice) return;
      focusRow(0);
    } else if (event.key === 'j' || event.key === 'k') {
      const current = [...list.children].findIndex(row => row.contains(document.activeElement));
      focusRow(Math.max(0, current + (event.key === 'j' ? 1 : -1)));
    } else if (event.key === '/') search.focus();
    else return;
    event.preventDefault();
  }

  /* The run */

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
})();
