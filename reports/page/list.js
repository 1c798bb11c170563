/* The list of tests, which grows as it is scrolled, with its filters and keys. */

const ROWS_AT_A_TIME = 60;
const FAILURES_OPENED = 5;

const list = byId('tests');
const search = /** @type {HTMLInputElement} */ (byId('search'));
const tagChoice = /** @type {HTMLSelectElement} */ (byId('tag'));

const opened = new Set(withStatus('failed').slice(0, FAILURES_OPENED));
let matching = tests;
let chosenStatus = '';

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
