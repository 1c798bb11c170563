// The check that the toolbar's See makes of what is pointed at.

const CLOCK_TIME = /\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?/i;

/** @param {string} text */
const withoutClock = text => text.split(CLOCK_TIME).map(collapse).find(part => /\p{L}/u.test(part)) ?? text;

/** @type {(wording: Wording, element: Element, value: string) => Step | undefined} of a long value or one with a time, only the words that were clicked */
function valueCheck(wording, element, value) {
  const text = collapse(plain(value)), words = withoutClock(openingWords(element));
  if (text && text.length <= LONGEST_NAME && !CLOCK_TIME.test(text)) return stepOf('expect', wording, {text});
  return words && text.length < LONGEST_ROW && text.includes(words) ? stepOf('expect', wording, {contains: words}) : undefined;
}

/** @param {Element} element a box's title need not be a heading, so the words that each begins with are tried too */
function namesOfBoxesAround(element) {
  const openings = pathTo(element).filter(at => at instanceof Element).reverse().map(openingWords);
  return new Set([...narrowingsFor(element).flatMap(narrowing => narrowing.within ?? []), ...usableWords(openings)]);
}

/** @type {(element: Element) => Step | undefined} if it is the value of the nearest label before it */
function checkBesideLabel(element) {
  const label = pathTo(element).map(at => filledSibling(at, true)).findLast(before => before && isWholeLabel(before));
  const [words] = label && !isWholeLabel(element) ? usableWords([shownText(label, 200)]) : [];
  for (const within of words ? [undefined, ...namesOfBoxesAround(element)] : []) {
    const pairs = pairsLabelled(words, scopeOf({by: 'beside', within: within ? [readTarget(within)] : undefined}, {purpose: 'read', found: new Set()}));
    if (pairs.length === 1 && pairs[0].nodes.some(node => holds(node, element))) return valueCheck({target: `beside=${words}`, within}, element, pairs[0].text);
  }
  return undefined;
}

/** @type {(element: Element) => Step | undefined} by its column and row, unless it is what names the row */
function checkOfCell(element) {
  const cell = element.closest('td, [role=cell], [role=gridcell]'), row = cell?.closest('tr, [role=row]');
  if (!cell || !row) return undefined;
  const name = textsOf(row).find(text => /\p{L}{2}/u.test(text.data) && isShown(text) && meantBy({target: asWords(collapse(text.data))}, 'anchor').length === 1);
  if (!name || holds(cell, name)) return undefined;
  const headings = usableWords(headingsAround(cell).filter(heading => cellsAt(heading, cell).includes(cell)).map(heading => shownText(heading, 200)));
  const wording = usableWords([name.data]).flatMap(near => headings.map(target => ({target, near}))).find(one => meansOnly(one, cell, 'read'));
  return wording && valueCheck(wording, element, shownText(cell));
}

/**
 * Words that stand in several rows would be seen in any of them. A value goes with its own label.
 * @type {(element: Element, target: string) => {near: string} | undefined}
 */
function nearToSee(element, target) {
  const cell = element.closest('td, dd, [role=cell], [role=gridcell]'), label = cell?.previousElementSibling;
  if (!cell || !meantBy({target, nth: 2}, 'see').length) return undefined;
  const own = label && isWholeLabel(label) ? usableWords([shownText(label, 200)]) : [];
  const near = [...own, ...narrowingsFor(element).flatMap(narrowing => narrowing.near ?? [])]
    .find(words => meantBy({target, near: words}, 'see').some(seen => holds(cell, seen)));
  return near ? {near} : undefined;
}

/** @type {(element: Element, wordings: string[]) => Step | undefined} with the first that a run would see */
function seeOf(element, wordings) {
  const target = wordings.find(words => words && meantBy({target: words}, 'see').length);
  return target ? {see: target, ...nearToSee(element, target)} : undefined;
}

/** @type {(element: Element) => Step | undefined} */
function checkOf(element) {
  const field = closest(element, at => isTextField(at) || at instanceof HTMLSelectElement);
  if (field) return isSecretField(field) ? undefined : stepOf('expect', wordingFor(field, 'value'), {value: valueOf(field)});
  if (isTicked(element)) return stepOf('expect', wordingFor(element, 'check'), {is: isChecked(element) ? 'checked' : 'unchecked'});
  return checkBesideLabel(element) ?? checkOfCell(element) ?? seeOf(element, [asWords(withoutClock(openingWords(element))), ...wordsFor(element)]);
}

/** @param {string} text */
const numbersIn = text => /** @type {string[]} */ (text.match(/(?<![\w%])\d+\b/g) ?? []);

/** @param {string} address */
const numbersInPath = address => numbersIn(address.replace(/^\w+:\/\/[^/]*/, ''));

/**
 * A site that has made a record redirects to it, so its number is in this page's address and not in the last one's.
 * @type {(element: Element, words: string) => Told['serial']}
 */
function serialIn(element, words) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const number = numbersIn(words).find(one => numbersInPath(location.href).includes(one) && !numbersInPath(document.referrer).includes(one));
  if (!number || !arrival?.redirectCount) return undefined;
  const parts = words.split(new RegExp(`#?\\b${number}\\b[:.,]?`)).map(collapse).sort((one, other) => other.length - one.length);
  // One word, such as "Ticket", would be on any page of the site.
  const step = seeOf(element, parts.filter(part => /\p{L}.* .*\p{L}/u.test(part)).map(asWords));
  return step && {number, step};
}

/** @type {(element: Element) => Told | undefined} */
function useSee(element) {
  const step = checkOf(element);
  return step && {step, serial: typeof step.see === 'string' ? serialIn(element, step.see) : undefined};
}
