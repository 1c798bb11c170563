// Finding what leads to the next page of a list.

/**
 * @typedef {object} Pager
 * @property {'missing' | 'disabled' | 'gap' | 'link' | 'control' | 'text'} kind with a gap, later pages are listed but not the next
 * @property {string} [address] of a link
 * @property {boolean} [elsewhere] the link opens in another tab
 * @property {boolean} [held] the target alone would not find it, or would find others too
 * @property {boolean} [resting] it is disabled, and a timer that the last press has set may yet change that
 * @property {string} [instead] what leads on from the first page, where the target has found nothing
 * @property {number} [number] of this page, where the pager marks it
 */

const PAGE_NUMBER = /^(?:page |p\. ?)?[[(]?(\d{1,3}(?:[,.]\d{3})+|\d{1,7})[\])]?(?: \(current\))?$/i;
const ONWARD = /^(?:…|\.\.\.|[›»>→]+|next\b.*)$/i;
const CURRENT = '[aria-current]:not([aria-current=false]), [aria-selected=true], [class*=current i], [class*=active i]:not([class*=inactive i]), [class*=selected i]';
const PAGERS = '[class*=pagin i], [class*=pager i], [aria-label*=pag i]';
const PAGED_ADDRESS = /[?&/_-](p|pg|page\w*|start|offset|skip)[=/-]?\d/i;
const SIZE_WORDS = /per page|\/ ?page|size|\b(?:show|display|view|rows|limit)\b/i;
const PAGER_DEPTH = 4;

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
  heldGroup = first;
  if (!address || others.some(other => realAddressOf(other) !== address)) return {kind: isControl(first) || looksPressable(first) ? 'control' : 'text'};
  return {kind: 'link', address, elsewhere: !/^(_self)?$/.test((first.closest('a[target]') ?? document.querySelector('base'))?.getAttribute('target') ?? '')};
}

/** @param {string} text */
const numberIn = text => Number(PAGE_NUMBER.exec(collapse(text))?.[1].replace(/\D/g, ''));

/** @typedef {{number: number, element: Element, pressable: boolean, node: Node}} Numeral */

/** @param {Element} container @returns {Numeral[]} */
function numeralsIn(container) {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT), numerals = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = /** @type {Element} */ (node.parentElement);
    const number = numberIn((node.textContent ?? '').replace(/[|·…]/g, ' '));
    if (!number || !isShown(node)) continue;
    const control = closest(parent, at => isControl(at) && numberIn(shownText(at, 20)) === number);
    // The count in "Export (137)" is no page.
    if (!control && closest(parent, isPressed) && /^\s*[[(]/.test(node.textContent ?? '')) continue;
    numerals.push({number, element: control ?? parent, pressable: !!control || looksPressable(parent), node});
  }
  return numerals;
}

/** @type {(earlier: Node, later: Node) => string} */
function textBetween(earlier, later) {
  const range = new Range();
  range.setStartAfter(earlier);
  range.setEndBefore(later);
  return range.toString();
}

/** @typedef {{holder?: Element, numerals: Numeral[], follows?: number}} Run numbers that rise side by side */

/** @type {(numerals: Numeral[], numeralsOf: typeof numeralsIn) => Run[]} */
function runsOf(numerals, numeralsOf) {
  const runs = /** @type {Run[]} */ ([]);
  for (const numeral of numerals) {
    const holder = /** @type {Element[]} */ (pathTo(numeral.element).slice(-PAGER_DEPTH - 1, -1)).findLast(at => numeralsOf(at).length > 1);
    const run = runs.at(-1), last = run?.numerals.at(-1);
    const goesOn = holder && holder === run?.holder && last && last.number < numeral.number && !SIZE_WORDS.test(textBetween(last.node, numeral.node));
    if (goesOn) run.numerals.push(numeral);
    else runs.push({holder, numerals: [numeral], follows: last?.number});
  }
  return runs;
}

/**
 * Whether the numbers say how many rows a page has. A bare "2 3" may as well be the pager of the first page.
 * @type {(run: Run, page: number) => 'surely' | 'perhaps' | undefined}
 */
function choosesSize({holder, numerals, follows}, page) {
  const numbers = numerals.map(({number}) => number);
  /** @param {number} length */
  const countsTo = length => numbers.some((number, index) => number === numbers[index - length + 1] + length - 1);
  if (!holder || numbers.length < 2 || numbers[0] === 1 || countsTo(3)) return undefined;
  if (SIZE_WORDS.test(`${holder.className} ${holder.ariaLabel} ${holder.textContent}`) || (numbers.length > 2 && !countsTo(2))) return 'surely';
  return numbers[0] <= page + 1 && follows !== numbers[0] - 1 ? 'perhaps' : undefined;
}

/**
 * The smallest parts of the page that have two numbers in sequence, one of them to press. Those that call
 * themselves pagers come first, and then the last one, since a calendar looks much the same.
 * @type {(candidates: Numeral[], numeralsOf: typeof numeralsIn) => {group: Element, numerals: Numeral[]}[]}
 */
function findNumberings(candidates, numeralsOf) {
  /** @param {Element} container */
  const isNumbering = container => numeralsOf(container).some((one, index, all) => one.number === all[index - 1]?.number + 1) ||
    (container.matches('[class*=pagin i]') && numeralsOf(container).length > 1);
  const groups = candidates.filter(({pressable}) => pressable)
    .flatMap(({element}) => pathTo(element).slice(-PAGER_DEPTH - 1, -1).findLast(at => isNumbering(/** @type {Element} */ (at))) ?? []);
  const all = /** @type {Element[]} */ ([...new Set(groups)]).filter(group => !group.closest('[class*=calendar i], [class*=datepicker i]'));
  const named = all.filter(group => group.closest(PAGERS));
  return (named.length ? named : all).reverse().map(group => ({group, numerals: numeralsOf(group)}));
}

/**
 * Choosers of a page's size are left out, unless a later page has no pager without them.
 * @type {(known: number | undefined, rows: Set<Element>) => ReturnType<typeof findNumberings>[number] | undefined}
 */
function chooseNumbering(known, rows) {
  const numeralsOf = remembering(numeralsIn), page = known ?? 1;
  const all = rootsOf(document).flatMap(root => root === document ? document.body ?? [] : [...root.children]).flatMap(numeralsIn)
    .filter(({element}) => !isPartOfRow(element, rows));
  const runs = runsOf(all, numeralsOf);
  /** @param {string[]} verdicts */
  function numberingsWithout(...verdicts) {
    const sizes = new Set(runs.filter(run => verdicts.includes(choosesSize(run, page) ?? '')).flatMap(run => run.numerals.map(({node}) => node)));
    /** @param {Numeral[]} numerals */
    const others = numerals => numerals.filter(({node}) => !sizes.has(node));
    return findNumberings(others(all), container => others(numeralsOf(container)));
  }
  /** @param {{numerals: Numeral[]}} numbering */
  const hasPage = ({numerals}) => numerals.some(({number}) => number === page);
  const clear = numberingsWithout('surely', 'perhaps').find(hasPage);
  if (clear) return clear;
  const likely = numberingsWithout('surely');
  return likely.find(hasPage) ?? (known ? numberingsWithout().find(hasPage) : undefined) ?? likely[0];
}

/** @param {Element} group @param {Numeral[]} numerals */
function currentNumeral(group, numerals) {
  const marked = numerals.filter(({element}) => group.contains(element.closest(CURRENT)) && element.closest(CURRENT) !== group);
  const idle = numerals.filter(({element, pressable}) => !pressable || looksDisabled(element) || realAddressOf(element) === location.href);
  return marked.length === 1 ? marked[0] : idle.length === 1 ? idle[0] : undefined;
}

/** @type {(known: number | undefined, rows: Set<Element>) => Pager} */
function findNumbered(known, rows) {
  const {group, numerals = []} = chooseNumbering(known, rows) ?? {};
  if (!group) return {kind: 'missing'};
  const current = currentNumeral(group, numerals), number = current?.number ?? known ?? 1;
  const next = numerals.filter(one => one.pressable && one.number === number + 1).map(({element}) => element);
  // A pager that lists its pages in blocks has an arrow after the last of each.
  const here = numerals.findLast(one => one.number <= number)?.element ?? group;
  const onward = next.length ? next : [...(group.parentElement?.closest('nav') ?? group).querySelectorAll(CONTROLS)]
    .filter(control => pageOrder(here, control) < 0 && isShown(control) && (control.matches('[rel~=next]') || ONWARD.test(collapse(shownText(control, 20)))));
  const pager = describePager(onward.slice(0, 1));
  const hasGap = /missing|disabled/.test(pager.kind) && numerals.some(one => one.pressable && one.number > number);
  return {...pager, kind: hasGap ? 'gap' : pager.kind, number: current?.number};
}

/** @param {Target[]} targets an arrow is often named "Go to next page" */
function arrowsNamedLike(targets) {
  const words = targets.filter(target => isByWords(target) && !target.within && !target.near).map(target => `${fold(target.text ?? '')} page`);
  return selectAll('[aria-label*=page i], [title*=page i]').filter(element => isShown(element) &&
    words.some(wanted => ` ${fold(element.ariaLabel ?? element.getAttribute('title') ?? '')}`.endsWith(` ${wanted}`)));
}

/** @param {Element} element the same for the pagers above and below a list */
const likenessOf = element => [realAddressOf(element), element.className, element.parentElement?.className, collapse(element.parentElement?.textContent ?? '')].join('\n');

/** @type {(matches: Element[], targets: Target[]) => Pager} a carousel has a Next too */
function choosePager(matches, targets) {
  const found = matches.length ? matches : arrowsNamedLike(targets), inPagers = found.filter(element => element.closest(PAGERS));
  const chosen = inPagers.length ? inPagers : found;
  return {...describePager(chosen), held: matches.length !== 1 && new Set(chosen.map(likenessOf)).size === 1};
}

/** @param {Set<Element>} rows what a pager declares to be the way on, or its link from page 1 to page 2 */
function otherWayOn(rows) {
  const declared = selectAll('a[rel~=next]').find(link => link.closest(PAGERS) && isShown(link) && !looksDisabled(link) && !isPartOfRow(link, rows));
  if (declared) return realAddressOf(declared) ? describe(declared) : undefined;
  const {address = '', number = 1} = findNumbered(1, rows), link = address ? heldGroup : undefined;
  return link && number === 1 && (link.closest(PAGERS) || PAGED_ADDRESS.test(address)) ? describe(link) : undefined;
}

/**
 * A dialog that has come up over the pager must not pass for the end of the list.
 * @type {(recipe: Recipe, rows: Set<Element>) => Pager}
 */
function findPager({pager = [], number, growth, taken}, rows) {
  if (pager === 'numbered') return findNumbered(number, rows);
  const found = choosePager(behindModalToo(() => findAside(pager, 'click')).elements.filter(element => growth || !isPartOfRow(element, rows)), pager);
  return found.kind === 'missing' && !taken && !growth ? {...found, instead: otherWayOn(rows)} : found;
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
