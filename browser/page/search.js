// Finding the elements that some words name. Styles and names cost far more than text, so the page's raw
// text first tells where a match could be.

/** @typedef {{by: string, folded: string, words: string[], limit: number}} Needle */
/** @typedef {{element: Element, fit: number, strength: number, seed?: Node, value?: string}} Named the seed is where its words are */

const NAMING_ATTRIBUTES = ['aria-label', 'placeholder', 'aria-placeholder', 'data-placeholder', 'alt', 'title', 'value', 'label', 'name'];
const NAMED_BY_ATTRIBUTE = '[aria-label], [aria-labelledby], [placeholder], [aria-placeholder], [data-placeholder], [alt], [title], input, iframe';

/** @type {(by: string, text: string) => Needle} */
function needleFor(by, text) {
  const folded = fold(text);
  return {by, folded, words: wordsOf(folded), limit: by === 'contains' ? Infinity : 2 * folded.length + 80};
}

/** @type {(text: string, word: string) => number} */
function countIn(text, word) {
  let count = 0;
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + 1)) count++;
  return count;
}

const rawTextOf = remembering((/** @type {Node} */ node) => lower(node.textContent ?? ''));

/** @returns {Node[]} */
const textRoots = () => rootsOf(document).map(root => root instanceof Document ? root.body ?? root.documentElement ?? root : root);

/**
 * Adds the deepest nodes that hold the word: text nodes, or an element where markup splits it.
 * @type {(node: Node, count: number, word: string, seeds: Node[]) => void}
 */
function gatherSeeds(node, count, word, seeds) {
  let left = count;
  for (let child = node.firstChild; child && left > 0; child = child.nextSibling) {
    if (child.nodeType === Node.COMMENT_NODE) continue;
    const inside = child === node.firstChild && !child.nextSibling ? count : countIn(lower(child.textContent ?? ''), word);
    if (inside && !(child instanceof HTMLScriptElement || child instanceof HTMLStyleElement)) gatherSeeds(child, inside, word, seeds);
    left -= inside;
  }
  if (left > 0) seeds.push(node instanceof ShadowRoot ? node.host : node);
}

const countsOfWord = remembering((/** @type {string} */ word) => textRoots().map(root => countIn(rawTextOf(root), word)));

/** @param {string} word */
const totalOfWord = word => countsOfWord(word).reduce((sum, count) => sum + count);

const seedsOfWord = remembering((/** @type {string} */ word) => {
  const seeds = /** @type {Node[]} */ ([]);
  textRoots().forEach((root, index) => gatherSeeds(root, countsOfWord(word)[index], word, seeds));
  return seeds;
});

/** @param {Needle} needle */
const rarestFirst = needle => needle.words.toSorted((one, other) => totalOfWord(one) - totalOfWord(other));

/** @param {Needle} needle gives the nodes with its rarest word. A word that no text has may still be in an attribute. */
const textSeeds = needle => seedsOfWord(rarestFirst(needle)[0]);

const attributeTexts = remembering((/** @type {Document} */ page) => rootsOf(page)
  .flatMap(root => root === page ? namedInDocument() : [...root.querySelectorAll(NAMED_BY_ATTRIBUTE)])
  .map(element => {
    let text = element instanceof HTMLInputElement ? captionOf(element) : '';
    for (const name of element.getAttributeNames()) if (NAMING_ATTRIBUTES.includes(name)) text += ` ${element.getAttribute(name)}`;
    if (element.hasAttribute('aria-labelledby')) text += referencedBy(element, 'aria-labelledby').map(label => `${label.textContent} ${label.ariaLabel}`).join(' ');
    return {element, text: lower(text ?? '')};
  }));

/**
 * Elements whose attributes hold the words, or some of them where the text around supplies the rest.
 * @param {Needle} needle
 */
function attributeSeeds(needle) {
  return attributeTexts(document).filter(({element, text}) => {
    const lacking = needle.words.filter(word => !text.includes(word));
    if (lacking.length === needle.words.length) return false;
    const owner = lacking.length ? closest(element, at => isPressed(at) || at.localName === 'label') : null;
    return !lacking.length || (!!owner && lacking.every(word => rawTextOf(owner).includes(word)));
  }).map(({element}) => element);
}

/** @type {(element: Element, needle: Needle) => Named | undefined} */
function matchByName(element, needle) {
  // No name can beat this one, and the others cost far more to work out.
  if (isPressed(element) && compare(shownText(element, needle.limit, isFieldOrIcon), needle) === EXACT) return {element, strength: BY_TEXT, fit: EXACT};
  return namesOf(element, needle.limit)
    .map(({text, strength}) => ({element, strength, fit: compare(text, needle)}))
    .filter(({fit}) => fit !== NO_MATCH)
    .sort((one, other) => one.fit - other.fit || one.strength - other.strength)[0];
}

/** @type {(texts: string[], needle: Needle) => number} */
function bestFit(texts, needle) {
  const fits = texts.map(text => compare(text, needle));
  return fits.includes(EXACT) ? EXACT : Math.max(NO_MATCH, ...fits);
}

/**
 * Inside a control a whole line must match, a badge's number aside: "Delete" is not in "<b>Delete</b> account".
 * @type {(owner: Element, needle: Needle) => number}
 */
function fitOfLine(owner, needle) {
  /** @param {Element} part */
  const isAside = part => isNested(part) || part.localName === 'kbd' || (part.localName === 'small' && owner.localName === 'label') ||
    (part.matches('[class], sup') && /^\s*\d+\+?\s*$/.test(part.textContent ?? ''));
  return bestFit(shownText(owner, 2000, isAside).split('\n'), needle);
}

/**
 * The smallest element around a seed whose text matches, with or without the controls and blocks in it.
 * @type {(seed: Node, needle: Needle) => Named | undefined}
 */
function matchByText(seed, needle) {
  for (let element = elementOf(seed), climbs = 0; element; element = parentOf(element)) {
    const whole = shownText(element, needle.limit);
    let fit = compare(whole, needle);
    if (fit === NO_MATCH && !climbs) fit = bestFit(shownText(element, 5000, part => isNested(part) || !isInline(part)).split('\n'), needle);
    if (fit !== NO_MATCH) return {element, seed, fit, strength: BY_TEXT};
    if (!isInline(element)) climbs++;
    if (fold(whole).length > Math.min(needle.limit, 300) || climbs > 3) break;
  }
  return undefined;
}

const BY_PART = 3, MOST_STYLED = 50;

/** @type {(seed: Node, needle: Needle) => (Named | undefined)[]} */
function matchesAround(seed, needle) {
  const owner = closest(seed, at => isPressed(at) || isTicked(at) || !!(/** @type {HTMLLabelElement} */ (at).control));
  const control = owner instanceof HTMLLabelElement ? owner.control : owner;
  const caption = closest(seed, at => at.matches('legend, caption, figcaption, summary, title'))?.parentElement;
  const matches = [seed instanceof Element ? matchByName(seed, needle) : undefined, caption ? matchByName(caption, needle) : undefined];
  if (!owner || !control) return [...matches, matchByText(seed, needle)];
  const whole = matchByName(control, needle), fit = whole ? NO_MATCH : fitOfLine(owner, needle);
  const part = fit === NO_MATCH ? undefined : {element: control, fit, strength: BY_PART};
  // An icon's own name stands for the button around it.
  const icon = matches[0] && {...matches[0], element: isControl(matches[0].element) ? matches[0].element : control};
  return [whole ?? part, icon, matches[1]];
}

/**
 * @param {Needle} needle
 * @param {(node: Node) => boolean} counts whether a place is worth a closer look
 * @returns {Named[]} an element may come more than once, and need not be shown
 */
function elementsNamed(needle, counts) {
  const seeds = [...textSeeds(needle), ...attributeSeeds(needle)];
  const matches = seeds.filter(counts).flatMap(seed => matchesAround(seed, needle)).filter(match => !!match);
  return matches.length ? matches : namedByStyle(needle, counts);
}

/**
 * A control's only name may be text that a style sheet adds.
 * @type {(needle: Needle, counts: (node: Node) => boolean) => Named[]}
 */
function namedByStyle(needle, counts) {
  return bareControls(document).filter(counts).slice(0, 500).flatMap(element => matchByName(element, needle) ?? []);
}

const bareControls = remembering((/** @type {Document} */ page) => rootsOf(page)
  .flatMap(root => [...root.querySelectorAll('a[href], button, [role=button]')]).filter(element => !/\S/.test(element.textContent ?? '')));

/**
 * Whether the words are read, whole, at a seed. They may run on into the text around it.
 * @type {(seed: Node, needle: Needle, counts: (node: Node) => boolean, styled?: boolean) => boolean}
 */
function readsAt(seed, needle, counts, styled) {
  const own = shownText(seed, Infinity, undefined, styled), reach = needle.folded.length + 3;
  if (!/\S/.test(own) || !lower(own).includes(needle.words.find(word => lower(own).includes(word)) ?? '\0')) return false;
  const before = textBeside(seed, reach, true, counts, styled), after = textBeside(seed, reach, false, counts, styled);
  return hasWholeWords(fold(before + own + after), needle.folded, fold(before).length + 1, fold(before + own).length - 1);
}

/**
 * What a person reads on something that shows no text of its own, such as a picture or an empty field.
 * @type {(element: Element, needle: Needle) => boolean}
 */
function standsFor(element, needle) {
  if (!isShown(element) || /\S/.test(shownText(element, 1))) return false;
  const texts = [element.getAttribute('alt'), element.getAttribute('aria-label'), element.getAttribute('title'),
    valueOf(element) ? '' : element.getAttribute('placeholder')];
  return texts.some(text => text && compare(text, needle) !== NO_MATCH);
}

/**
 * The elements at which a person reads the words.
 * @type {(needle: Needle, counts: (node: Node) => boolean, isPlace: (node: Node) => boolean, most: number) => Element[]}
 */
function elementsReading(needle, counts, isPlace, most) {
  const found = /** @type {Set<Element>} */ (new Set());
  for (const seed of textSeeds(needle)) {
    const element = closest(seed, at => !at.matches('option, optgroup'));
    const place = element instanceof HTMLSelectElement ? element : seed;
    if (element && isPlace(place) && readsAt(place, needle, counts) && found.add(element).size >= most) return [...found];
  }
  for (const element of attributeSeeds(needle).filter(isPlace)) {
    if (captionOf(element) ? readsAt(element, needle, counts) : standsFor(element, needle)) found.add(element);
  }
  const [rarest] = rarestFirst(needle);
  for (const element of found.size < most ? elementsThatMayDraw(rarest) : []) {
    const isRead = drawsWord(element, rarest) && isPlace(element) && readsAt(element, needle, counts, true);
    if (isRead && found.add(closest(element, isShown) ?? element).size >= most) break;
  }
  if (found.size) return inPageOrder(found);
  // A style sheet may draw the other words, or signs between them. Asking is slow, so only a few places are tried.
  const words = rarestFirst(needle).filter((word, index) => !index || totalOfWord(word) <= MOST_STYLED).slice(0, 3);
  const seeds = words.flatMap(seedsOfWord).filter(isPlace).slice(0, MOST_STYLED);
  return inPageOrder(new Set(seeds.filter(seed => readsAt(seed, needle, counts, true)).flatMap(seed => elementOf(seed) ?? [])));
}
