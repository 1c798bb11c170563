// Reading a pager that lists its pages by number.

const PAGE_NUMBER = /^(?:page |p\. ?)?[[(]?(\d{1,3}(?:[,.]\d{3})+|\d{1,7})[\])]?(?: \(current\))?$/i;
const ONWARD = /^(?:…|\.\.\.|[›»>→]+|next\b.*)$/i;
const CURRENT = '[aria-current]:not([aria-current=false]), [aria-selected=true], [class*=current i], [class*=active i]:not([class*=inactive i]), [class*=selected i]';
const CAROUSELS = '[class*=carousel i], [class*=slick-], [class*=swiper], [aria-roledescription=carousel]';
const SIZE_WORDS = /per page|\/ ?page|size|\b(?:show|display|view|rows|limit)\b/i;
const PAGER_DEPTH = 4;
const PLAINLY_ONWARD = /^(?:[›»>→]+|(?:go to )?next(?: \d+)?(?: pages?)?[ ›»>→]*)$/i;
const MOST_TEXT_AROUND = 60;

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

/**
 * A pager that lists its pages in blocks has an arrow after the last of each, which may stand beside the numbers' box.
 * @type {(group: Element, here: Element) => Element | undefined}
 */
function arrowAfter(group, here) {
  const own = group.parentElement?.closest('nav') ?? group, most = collapse(own.textContent ?? '').length + MOST_TEXT_AROUND;
  const around = pathTo(own).slice(-3).find(at => !at.contains(document.body) && collapse(at.textContent ?? '').length <= most);
  return [.../** @type {Element} */ (around ?? own).querySelectorAll(CONTROLS)].find(control => {
    if (pageOrder(here, control) >= 0 || !isShown(control)) return false;
    const text = collapse(shownText(control, 20)), names = [text, ...namesOf(control, 40).map(name => collapse(name.text))];
    // Dots that only stand for pages left out.
    if (/^[….]+$/.test(text) && looksDisabled(control)) return false;
    return names.some(name => PLAINLY_ONWARD.test(name)) || (own.contains(control) && (control.matches('[rel~=next]') || ONWARD.test(text)));
  });
}

/** @type {(numerals: Numeral[], number: number) => boolean} */
const listsLater = (numerals, number) => numerals.some(one => one.pressable && one.number > number);

/** @type {(known: number | undefined, rows: Set<Element>) => Pager} */
function findNumbered(known, rows) {
  const {group, numerals = []} = chooseNumbering(known, rows) ?? {};
  if (!group) return {kind: 'missing'};
  const current = currentNumeral(group, numerals), number = current?.number ?? known ?? 1;
  const onward = numerals.find(one => one.pressable && one.number === number + 1)?.element ??
    arrowAfter(group, numerals.findLast(one => one.number <= number)?.element ?? group);
  const pager = describePager(onward ? [onward] : []);
  const hasGap = /missing|disabled/.test(pager.kind) && listsLater(numerals, number);
  return {...pager, kind: hasGap ? 'gap' : pager.kind, number: current?.number};
}

/**
 * Where the page numbers say that a walk by a named control stands, to tell whether that has led through them all.
 * @type {(targets: Target[], recipe: Recipe, rows: Set<Element>) => Pager['place']}
 */
function placeInNumbers([{text = ''}], {firstMarked = 1, number: turned = 1, taken = 0, ended}, rows) {
  const page = firstMarked + (ended ? taken : turned) - 1;
  const {group, numerals = []} = chooseNumbering(page, rows) ?? {};
  const carousel = group?.closest(CAROUSELS);
  if (carousel && ![...rows].some(row => carousel.contains(row))) return undefined;
  // Where no page is marked, a control that is named by a number has led to that page.
  const named = numberIn(text);
  const number = group && (currentNumeral(group, numerals)?.number ?? (named && (page > 1 ? named : 1)));
  if (!number || !numerals.some(one => Math.abs(one.number - number) === 1)) return undefined;
  return {number, later: listsLater(numerals, number), instead: page === 1 && ended ? otherWayOn(rows) : undefined};
}
