// Finding what leads to the next page of a list.

/**
 * @typedef {object} Pager
 * @property {'missing' | 'disabled' | 'gap' | 'link' | 'control' | 'text'} kind with a gap, later pages are listed but not the next
 * @property {Element} [element] what to press, which stays in the page
 * @property {string} [address] of a link
 * @property {boolean} [elsewhere] the link opens in another tab
 * @property {boolean} [held] the target alone would not find it, or would find others too
 * @property {boolean} [resting] it is disabled, and a timer that the last press has set may yet change that
 * @property {WayOn} [instead] what leads on from the first page, where the target has found nothing
 * @property {number} [number] of this page, where the pager marks it
 * @property {{number: number, later: boolean, instead?: WayOn}} [place] among page numbers that `next` does not go by
 */
/** @typedef {{about: string, next: string}} WayOn with the value for `next` that goes by it */

const PAGERS = '[class*=pagin i], [class*=pager i], [aria-label*=pag i]';
const PAGED_ADDRESS = /[?&/_-](p|pg|page\w*|start|offset|skip)[=/-]?\d/i;

/** @param {Element} element the class is often on the list item around a link */
const looksDisabled = element => isDisabled(element) || styleOf(element).pointerEvents === 'none' ||
  [element, element.parentElement?.childElementCount === 1 && element.parentElement]
    .some(one => one && (one.hasAttribute('disabled') || [...one.classList].some(name => /^(?:[\w-]+[-_])?disabled$/i.test(name))));

/** @type {(element: Element, rows: Set<Element>) => boolean} a book may be called Next */
function isPartOfRow(element, rows) {
  const row = closest(element, at => rows.has(at));
  return !!row && collapse(row.textContent ?? '') !== collapse(element.textContent ?? '');
}

/** @param {Element[]} elements that all lead to the next page, unless their addresses differ @returns {Pager} */
function describePager(elements) {
  const usable = elements.filter(element => !looksDisabled(element)), declared = usable.filter(element => element.closest('[rel~=next]'));
  const [first, ...others] = declared.length ? declared : usable;
  if (!first) return elements.length ? {kind: 'disabled', resting: !!askHook().inputLingers} : {kind: 'missing'};
  const address = realAddressOf(first);
  if (!address || others.some(other => realAddressOf(other) !== address)) return {kind: isControl(first) || looksPressable(first) ? 'control' : 'text', element: first};
  return {kind: 'link', element: first, address, elsewhere: !/^(_self)?$/.test((first.closest('a[target]') ?? document.querySelector('base'))?.getAttribute('target') ?? '')};
}

/** @param {Element} control its words may be for screen readers alone, beside an arrow */
const ownWordsOf = control => namesOf(control, 200).map(({text}) => fold(text).replace(/^[^\p{L}\p{N}]*(?:go to (?:the )?)?|[^\p{L}\p{N}]+$/gu, ''));

/** @param {Target[]} targets an arrow is often named "Go to next page" */
function arrowsNamedLike(targets) {
  const words = targets.filter(target => isByWords(target) && !target.within && !target.near).map(target => `${fold(target.text ?? '')} page`);
  const labelled = selectAll('[aria-label*=page i], [title*=page i]').filter(element =>
    words.some(wanted => ` ${fold(element.ariaLabel ?? element.getAttribute('title') ?? '')}`.endsWith(` ${wanted}`)));
  const worded = selectAll('a, button, [role=link], [role=button]').filter(control =>
    /page/i.test(control.textContent ?? '') && ownWordsOf(control).some(name => words.includes(name)));
  return [...new Set([...labelled, ...worded])].filter(element => isShown(element));
}

/** @param {Element} element the same for the pagers above and below a list */
const likenessOf = element => [realAddressOf(element), element.className, element.parentElement?.className, collapse(element.parentElement?.textContent ?? '')].join('\n');

/** @type {(targets: Target[], counts: (element: Element) => boolean) => Pager} a carousel has a Next too */
function choosePager(targets, counts) {
  const matches = behindModalToo(() => findAside(targets, 'click')).elements.filter(counts);
  const found = matches.length ? matches : arrowsNamedLike(targets).filter(counts), inPagers = found.filter(element => element.closest(PAGERS));
  const chosen = inPagers.length ? inPagers : found;
  return {...describePager(chosen), held: matches.length !== 1 && new Set(chosen.map(likenessOf)).size === 1};
}

/** @type {(rows: Set<Element>) => WayOn | undefined} what a pager declares or calls the way on, or its link from page 1 to page 2 */
function otherWayOn(rows) {
  const declared = selectAll(`:is(${PAGERS}) a, a:is(${PAGERS})`).find(link => (link.matches('[rel~=next]') || /^\s*next( \d+| page)?\W*$/i.test(link.textContent ?? '')) &&
    isShown(link) && !looksDisabled(link) && !isPartOfRow(link, rows) && (realAddressOf(link) || location.href) !== location.href);
  if (declared) return {about: describe(declared), next: bestNameOf(declared) || 'css=a[rel~=next]'};
  const {address, element, number = 1} = findNumbered(1, rows);
  return element && address && number === 1 && (element.closest(PAGERS) || PAGED_ADDRESS.test(address)) ? {about: describe(element), next: 'numbered'} : undefined;
}

/** @type {(rows: Set<Element>) => WayOn | undefined} reading every number on the page is worth its cost only if a link looks the part */
function unusedWayOn(rows) {
  /** @param {Element} link */
  const mayLeadOn = link => /^\W*(?:next\b|(?:page |p\. ?)?2\W*$)/i.test(link.textContent ?? '') || link.matches('[rel~=next]');
  return selectAll('a[href]').some(link => mayLeadOn(link) && !closest(link, at => rows.has(at))) ? otherWayOn(rows) : undefined;
}

/** @param {Element} row of the list */
function showsPager(row) {
  const marked = selectAll('[class*=pagin i], [class*=pager i], [aria-label*=pagin i], [aria-label*="next page" i], a[rel~=next]');
  return marked.some(pager => isShown(pager) && !holds(pager, row)) || !!findNumbered(1, new Set()).element ||
    findAside([{by: 'words', text: 'Next'}], 'click').elements.some(isControl);
}

/**
 * A dialog that has come up over the pager must not pass for the end of the list.
 * @type {(recipe: Recipe, rows: Set<Element>) => Pager}
 */
function findPager({pager = [], number, growth, taken}, rows) {
  const found = pager === 'numbered' ? findNumbered(number, rows) : choosePager(pager, element => !!growth || !isPartOfRow(element, rows));
  return found.kind === 'missing' && !taken && !growth ? {...found, instead: otherWayOn(rows)} : found;
}

/** @type {(recipe: Recipe, rows: Set<Element>) => Pager} for the runner, which has it pressed later */
function holdPager(recipe, rows) {
  const {element, ...pager} = findPager(recipe, rows);
  const {pager: targets, growth, taken, firstMarked, ended} = recipe;
  // Reading every number on the page is worth its cost only at the two ends of a walk.
  const isEnd = taken ? firstMarked && (ended || !element) : pager.kind !== 'missing';
  heldGroup = element;
  return Array.isArray(targets) && !growth && isEnd ? {...pager, place: placeInNumbers(targets, recipe, rows)} : pager;
}

/** @param {string} address the same for two that differ only in the order of their queries */
function comparableAddress(address) {
  const url = new URL(address);
  url.searchParams.sort();
  return `${url.origin}${url.pathname.replace(/\/$/, '')}${url.search}`;
}

/** @param {{address: string}} order */
function leadsToSecondPage({address}) {
  forgetPage();
  const wanted = comparableAddress(address);
  return wanted !== comparableAddress(location.href) && selectAll('a[href]').some(link => {
    const text = collapse(link.textContent ?? ''), own = realAddressOf(link) ?? '';
    const leadsOn = link.matches('[rel~=next]') || numberIn(text) === 2 || /^next\b/i.test(text);
    return leadsOn && URL.canParse(own) && comparableAddress(own) === wanted;
  });
}

/** The page's own handlers run as for any click, and no banner can be in the way. */
function pressPagerLink() {
  const link = heldGroup?.closest('a');
  tellHookOfInput();
  link?.click();
  return afterInput();
}
