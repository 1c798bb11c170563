// From an element to the plainest target that means it alone. Each one is tried with the code that runs it.

/** @typedef {{target: string, role?: string, within?: string, near?: string, nth?: number}} Wording as a playbook has it */

const LONGEST_NAME = 80, LONGEST_ROW = 400, MOST_NEIGHBOURS = 6, MOST_TEXTS_SCANNED = 200;
const TARGET_PREFIX = /^(text|contains|css|xpath|testid|beside)=/;
const ROWS_OF_LISTS = 'tr, li, article, [role=row], [role=listitem]';
const NARROWING_ROLES = /^(button|link|checkbox|radio|tab|menuitem|option|textbox|searchbox|combobox|heading|switch)$/;

/** @param {string} text */
const asWords = text => TARGET_PREFIX.test(text) ? `text=${text}` : text;

/** @type {(written: string) => Target} */
function readTarget(written) {
  const [prefix, by] = TARGET_PREFIX.exec(written) ?? ['', 'words'];
  return {by, text: written.slice(prefix.length)};
}

/** @type {(wording: Wording, purpose: string) => Element[]} */
function meantBy({target, role, within, near, nth}, purpose) {
  const narrowing = {role, nth, within: within ? [readTarget(within)] : undefined, near: near ? [readTarget(near)] : undefined};
  return findAside([{...readTarget(target), ...narrowing}], purpose).elements;
}

/** @type {(wording: Wording, element: Element, purpose: string) => boolean} */
function meansOnly(wording, element, purpose) {
  const found = meantBy(wording, purpose), address = purpose === 'click' && realAddressOf(element);
  if (address && found.includes(element) && found.every(one => realAddressOf(one) === address)) return true;
  return found.length === 1 && (found[0] === element || (purpose === 'click' && !isControl(found[0]) && holds(element, found[0])));
}

/**
 * A count in brackets will be another next time, so each text is offered without its decoration first.
 * @param {string[]} texts
 */
function usableWords(texts) {
  const both = texts.map(text => collapse(plain(text))).flatMap(text => [text.replace(/(\s*([:*…›»]|\(\d+\)))+$/, ''), text]);
  return [...new Set(both)].filter(text => text && text.length <= LONGEST_NAME).map(asWords);
}

/** @type {(element: Element, skips: (part: Element) => boolean) => string[]} */
const linesWithout = (element, skips) => shownText(element, 400, skips).split('\n').filter(line => /\S/.test(line));

/** @param {Element} field a link or a button in its label, such as "Lost password", is no part of its name */
function labelWithoutLinks(field) {
  const [label] = isTextField(field) ? labelsOf(field) : [];
  const lines = label && [...label.querySelectorAll('*')].some(isPressed) ? linesWithout(label, isNested).filter(line => /[\p{L}\p{N}]/u.test(line)) : [];
  return lines.length === 1 ? collapse(lines[0]) : '';
}

/** @param {Element} element a menu that it has open is no part of its words */
function wordsFor(element) {
  const lines = isField(element) ? [] : linesWithout(element, part => revealed.has(part));
  const holdsMenu = [...revealed.keys()].some(part => part !== element && holds(element, part) && /\S/.test(shownText(part, 1)));
  const names = holdsMenu ? [givenName(element, {subject: element})] : namesOf(element, 2 * LONGEST_NAME).map(name => name.text);
  return usableWords([labelWithoutLinks(element), ...lines.length > 1 ? lines.slice(0, 2) : [], ...names, ...lines.slice(0, 1)]);
}

/**
 * The texts around an element, from its own row or card outwards. Prices and counts change, so they come last.
 * @param {Element} element
 */
function neighboursOf(element) {
  const texts = /** @type {Set<string>} */ (new Set());
  for (let around = parentOf(element); around && texts.size < MOST_NEIGHBOURS; around = parentOf(around)) {
    const walker = document.createTreeWalker(around, NodeFilter.SHOW_TEXT);
    for (let count = 0; count < MOST_TEXTS_SCANNED && texts.size < MOST_NEIGHBOURS && walker.nextNode(); count++) {
      const node = walker.currentNode, [words] = usableWords([node.textContent ?? '']);
      if (words && /[\p{L}\p{N}]/u.test(words) && !holds(element, node) && !closest(node, isField) && isShown(node) && !showsAfter(node, element)) texts.add(words);
    }
    if (texts.size && around.matches(ROWS_OF_LISTS)) break;
  }
  return [...texts].sort((one, other) => +!/\p{L}{2}/u.test(one) - +!/\p{L}{2}/u.test(other));
}

/** @type {(element: Element) => Omit<Wording, 'target'>[]} */
function narrowingsFor(element) {
  const parts = pathTo(element).slice(0, -1).reverse().flatMap(at => at instanceof Element && at.matches(SECTIONS) ? givenName(at, {subject: at}) : []);
  const within = usableWords([...parts, headingAbove(element)]).map(name => ({within: name}));
  // Words that stand in several places would make the target depend on the order of rows.
  const near = neighboursOf(element).filter(target => meantBy({target}, 'anchor').length === 1).map(name => ({near: name}));
  const role = NARROWING_ROLES.test(roleOf(element)) ? [{role: roleOf(element)}] : [];
  return closest(element, at => at.matches('tr, li, article, [role=row]')) ? [...near, ...within, ...role] : [...role, ...within, ...near];
}

/** @param {Element} element */
const headingsAround = element => [...element.closest('table, [role=table], [role=grid]')?.querySelectorAll('thead th, tr:first-child > th, [role=columnheader]') ?? []];

/** @type {(element: Element, purpose: string) => string[]} */
function headingsOver(element, purpose) {
  return usableWords(headingsAround(element).filter(heading => controlsUnder(heading, purpose).includes(element)).map(heading => shownText(heading, 200)));
}

/** @type {(element: Element, purpose: string) => Generator<Wording>} the plainest first */
function* wordingsFor(element, purpose) {
  const words = wordsFor(element), testId = element.getAttribute('data-testid');
  for (const target of words) yield {target};
  if (!words.length && SUITS[purpose]) {
    // A row's name alone would go on to mean whichever field the row has.
    for (const target of headingsOver(element, purpose)) for (const near of neighboursOf(element)) yield {target, near};
    for (const target of neighboursOf(element)) yield {target};
  }
  const narrowings = narrowingsFor(element), marks = [...testId ? [`testid=${testId}`] : [], `css=${simpleSelector(element)}`];
  /** @type {(target: string) => Wording} */
  const counted = target => ({target, nth: meantBy({target}, purpose).indexOf(element) + 1});
  const popup = closest(parentOf(element), at => isOutOfFlow(at) && looksLasting(at.getAttribute('id') ?? ''));
  const inPopup = popup ? words.map(target => ({target, within: `css=#${popup.getAttribute('id')}`})) : [];
  // What a menu happens to lie over says nothing about its items.
  if (popup && revealed.has(popup)) yield* inPopup.splice(0);
  for (const narrowing of narrowings) for (const target of words) yield {target, ...narrowing};
  if (testId) yield {target: marks[0]};
  yield* inPopup;
  // Words that stand in several places still outlast a count.
  for (const near of words.length ? neighboursOf(element).filter(text => !words.includes(text)) : []) yield {target: words[0], near};
  for (const target of words) yield counted(target);
  if (!words.length && !isField(element)) yield {target: `contains=${openingWords(element)}`};
  if (looksLasting(element.getAttribute('id') ?? '')) yield {target: `css=#${element.getAttribute('id')}`};
  for (const target of marks) yield* [{}, ...narrowings].map(narrowing => ({target, ...narrowing}));
  yield {target: `css=${selectorFor(element)}`};
  yield counted(`css=${selectorFor(element)}`);
}

/** @param {Element} element */
function openingWords(element) {
  const line = collapse(plain(shownText(element, 400).trim().split('\n')[0]));
  return line.length > LONGEST_NAME ? line.slice(0, LONGEST_NAME).replace(/\s\S*$/, '') : line;
}

/** @type {(element: Element) => Wording | undefined} every frame has a body, so an editor that is one goes by its frame */
function wordingByFrame(element) {
  if (!frameElement || !element.matches('html, body') || !isEditor(element) || wordsFor(element).length) return undefined;
  const [name] = usableWords([frameElement.ariaLabel ?? '', frameElement.getAttribute('title') ?? '']);
  return {target: `css=${element.localName}`, within: name ?? `css=${simpleSelector(frameElement)}`};
}

/** @type {(element: Element, purpose: string) => Wording} */
function wordingFor(element, purpose) {
  forgetPage();
  const framed = wordingByFrame(element);
  if (framed) return framed;
  for (const wording of wordingsFor(element, purpose)) if (meansOnly(wording, element, purpose)) return wording;
  return {target: `css=${selectorFor(element)}`};
}

/** @type {(row: Element) => Element[]} the other rows or cards of its list; the class of a row may only tell its stripe */
const rowsBeside = row => [...row.parentElement?.querySelectorAll(':scope > *') ?? []].filter(other => other !== row &&
  other.localName === row.localName && (row.matches(ROWS_OF_LISTS) || other.classList[0] === row.classList[0]) && isShown(other));

/** @type {(element: Element) => Element | undefined} its row or card, if others have the same control and hide it */
function rowRevealing(element) {
  /** @param {Element} one */
  const kindOf = one => collapse(captionOf(one) || (one.textContent ?? '')) || simpleSelector(one);
  const kind = kindOf(element), path = pathTo(element);
  /** @param {Element} twin */
  const isHiddenTwin = twin => kindOf(twin) === kind && pathTo(twin).length === path.length && !isShown(twin);
  return path.slice(0, -1).filter(at => at instanceof Element)
    .findLast(row => rowsBeside(row).some(other => [...other.querySelectorAll(CSS.escape(element.localName))].some(isHiddenTwin)));
}

/** @param {Element} row */
const textsOf = row => [row, ...row.querySelectorAll('*')].flatMap(part => [...part.childNodes]).filter(node => node instanceof Text);

/**
 * The row's other actions seem to be its own words too, while their namesakes are hidden.
 * @type {(row: Element, element: Element) => Text[]} names before numbers, and buttons last
 */
function ownTextsOf(row, element) {
  const hidden = new Set(rowsBeside(row).slice(0, MOST_ROWS_SEARCHED).flatMap(textsOf).filter(text => !isShown(text)).map(text => collapse(text.data)));
  const own = textsOf(row).filter(text => /[\p{L}\p{N}]/u.test(text.data) && !hidden.has(collapse(text.data)) && !holds(element, text) && isShown(text) && !showsAfter(text, row));
  /** @param {Text} text */
  const rankOf = text => closest(text, at => roleOf(at) === 'button') ? 2 : +!/\p{L}{2}/u.test(text.data);
  return own.sort((one, other) => rankOf(one) - rankOf(other)).slice(0, MOST_NEIGHBOURS);
}

/** @type {(element: Element) => Element | undefined} the only row that its list has so far, unless the element is what names that */
function loneRowOf(element) {
  const row = closest(element, at => at.matches('tr, li, [role=row], [role=listitem]'));
  if (!row || row.closest('nav, thead, tfoot, [role=menu], [role=menubar]') || rowsBeside(row).some(other => !isHeaderRow(other))) return undefined;
  const name = textsOf(row).find(text => /\p{L}/u.test(text.data) && isShown(text) && !closest(text, at => roleOf(at) === 'button'));
  return name && !holds(element, name) && shownText(row, LONGEST_ROW).length < LONGEST_ROW ? row : undefined;
}

/** @type {(element: Element, purpose: string, row: Element, wording: Wording) => string | undefined} words for `near` */
function wordsOfRow(element, purpose, row, {target}) {
  /** @param {Element[]} found */
  const isRowAlone = found => found.length === 1 && holds(row, found[0]);
  return usableWords(ownTextsOf(row, element).map(text => text.data)).find(near => near !== target &&
    ['anchor', 'click'].every(use => isRowAlone(meantBy({target: near}, use))) && meansOnly({target, near}, element, purpose));
}

/**
 * A control that shows only in the row under the pointer is the only one of its name, whichever row that is.
 * @type {(element: Element, purpose: string, row: Element) => {hover: Wording, wording: Wording}}
 */
function wordingInRow(element, purpose, row) {
  const wording = wordingFor(element, purpose), near = wordsOfRow(element, purpose, row, wording);
  if (near) return {hover: {target: near}, wording: {target: wording.target, near}};
  return {hover: wordingFor(ownTextsOf(row, element)[0]?.parentElement ?? row, 'click'), wording};
}

/**
 * A control names its row even where no namesake is in sight, since others will have one.
 * @type {(element: Element, purpose: string, lone: Element | undefined) => Wording}
 */
function wordingInLoneRow(element, purpose, lone) {
  const wording = wordingFor(element, purpose);
  if (!lone || Object.keys(wording).length > 1) return wording;
  const isNamedByRow = purpose === 'check' && textsOf(lone).some(text => usableWords([text.data]).includes(wording.target));
  const near = !isNamedByRow && wordsOfRow(element, purpose, lone, wording);
  return near ? {...wording, near} : wording;
}

/** @typedef {{wording: Wording, areas: Element[]}} Hover it is not needed while the pointer is in one of the areas */

/** @type {(part: Element, cause: Cause, passed: Element[]) => Hover[]} the outermost menu's first */
function hoversToReveal(part, {opener, area}, passed) {
  const {wording, hovers} = wordingToPress(opener, 'click', [...passed, part]);
  return [...hovers, {wording, areas: [area, part]}];
}

/**
 * For what the pointer acts on, with where it must rest before.
 * @type {(element: Element, purpose: string, passed?: Element[]) => {wording: Wording, hovers: Hover[]}}
 */
function wordingToPress(element, purpose, passed = []) {
  const isAction = !isTextField(element) && (isControl(element) || looksPressable(element) || element.matches('[draggable=true]'));
  const part = closest(element, at => revealed.has(at) && !passed.includes(at)), cause = part && revealed.get(part);
  const lone = isAction ? loneRowOf(element) : undefined;
  const row = isAction && (rowRevealing(element) ?? (part && lone && !holds(part, lone) && lone));
  if (!row) return {wording: wordingInLoneRow(element, purpose, lone), hovers: cause ? hoversToReveal(part, cause, passed) : []};
  const {wording, hover} = wordingInRow(element, purpose, row);
  const isInMenu = cause && (!holds(row, part) || part === row || (floats(part) && cause.area !== row));
  return {wording, hovers: isInMenu ? hoversToReveal(part, cause, passed) : [{wording: hover, areas: [row]}]};
}

/** @typedef {Record<string, unknown>} Step */

/** @type {(verb: string, wording: Wording, options?: Step) => Step} */
const stepOf = (verb, {target, ...narrowing}, options) => ({[verb]: target, ...narrowing, ...options});

/** @param {Wording} wording as the value of an option */
const asOption = wording => Object.keys(wording).length > 1 ? wording : wording.target;
