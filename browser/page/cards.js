// A box whose title only looks like a heading, for `within`. Too wide a box could make a check pass, and so could
// too narrow a one, so in doubt there is none.

const MENUS_AND_TABS = 'nav, [role=navigation], [role=menu], [role=menubar], [role=tablist]';
const TITLE_CLASS = /title|head/i, HEAD_CLASS = /head(?:er|ing)?\b/i;
const WIDEST_FRAME = 4;

/** @param {Node} node @returns {Generator<Text>} */
function* wordsUnder(node) {
  if (node instanceof Text && /\p{L}/u.test(node.data) && isShown(node)) yield node;
  if (!(node instanceof Element) || displayOf(node) === 'none' || isIcon(node)) return;
  for (const child of Array.from(childrenOf(node))) yield* wordsUnder(child);
}

/** @type {(node: Node, counts?: (words: Text) => boolean) => Text | undefined} */
function firstWords(node, counts = () => true) {
  for (const words of wordsUnder(node)) if (counts(words)) return words;
  return undefined;
}

/** @param {Node} node */
const holderOf = node => /** @type {Element} */ (elementOf(node));

/** @param {Node} node */
function letteringOf(node) {
  const {fontSize, fontWeight} = styleOf(holderOf(node));
  return {size: parseFloat(fontSize), weight: +fontWeight};
}

/** @param {Element} element */
function isDrawnAsBox(element) {
  const {borderLeftWidth, borderRightWidth, boxShadow, backgroundColor} = styleOf(element);
  return !isInline(element) && (parseFloat(borderLeftWidth) * parseFloat(borderRightWidth) > 0 || boxShadow !== 'none' || !/^rgba\(.*, 0\)$/.test(backgroundColor));
}

/** @type {(part: Element, title: Text) => boolean} the next row or card, which opens just as this one does */
function hasTwin(part, title) {
  const {size, weight} = letteringOf(title);
  for (let twin = part.nextElementSibling; twin; twin = twin.nextElementSibling) {
    const words = twin.localName === part.localName && twin.classList[0] === part.classList[0] && firstWords(twin);
    if (words && letteringOf(words).size === size && letteringOf(words).weight === weight &&
      placeIn(twin, holderOf(words)) === placeIn(part, holderOf(title))) return true;
  }
  return false;
}

/** @param {Element} box @returns {Element | undefined} the next box around it, if that opens with it */
function cardOpenedBy(box) {
  const card = closest(parentOf(box), isDrawnAsBox);
  return card && !isWholePage(card) && firstWords(card) === firstWords(box) ? card : undefined;
}

/** @param {Element} box with words after it that could be its body */
function mayBeHead(box) {
  const around = box.localName === 'header' || HEAD_CLASS.test(box.classList.value) ? parentOf(box) : cardOpenedBy(box);
  return !!around && !!firstWords(around, words => !holds(box, words));
}

/** @param {Element} box a card's head may be painted, and have a second line */
function isBandAcrossTop(box) {
  const card = cardOpenedBy(box);
  if (!card) return false;
  const inner = box.getBoundingClientRect(), outer = card.getBoundingClientRect();
  return Math.max(inner.top - outer.top, inner.left - outer.left, outer.right - inner.right) <= WIDEST_FRAME;
}

/** @param {Element} box */
function isWholePage(box) {
  if (box.matches('html, body, main, [role=main]') || box.querySelector('main, [role=main], h1')) return true;
  const {top, width, height} = box.getBoundingClientRect();
  return top + scrollY < innerHeight / 10 && width > 0.9 * innerWidth && height > 0.9 * innerHeight ||
    (!parseFloat(styleOf(box).borderLeftWidth) && !firstWords(document.body, words => !holds(box, words)));
}

/** @type {(title: Text, body: Text, box: Element) => boolean} what comes next may be the title of an inner box, so the box's own lettering counts too */
function standsOut(title, body, box) {
  const own = letteringOf(title), isStronger = [body, box].map(letteringOf).some(other => own.size > other.size || own.weight > other.weight);
  const marked = closest(title, at => holds(at, body) || at.localName === 'header' || TITLE_CLASS.test(at.classList.value) || isDrawnAsBox(at));
  return isStronger || (!!marked && !holds(marked, body));
}

/**
 * The first words under the title's line. That line may have buttons too, but with other words it is a mere row.
 * @type {(box: Element, name: Element) => {body?: Text, sharesLine?: boolean}}
 */
function underTitle(box, name) {
  const {bottom} = name.getBoundingClientRect();
  /** @param {Text} words */
  const isBelow = words => middleOf(boxesOfText(words).getClientRects()[0]).y > bottom;
  const next = firstWords(box, words => !holds(name, words) && (isBelow(words) || !closest(words, isControl)));
  return next && !isBelow(next) ? {sharesLine: true} : {body: next};
}

/** @type {(box: Element, name: Element) => boolean} */
const isMenuOf = (box, name) => isControl(name) && !fieldsOfBox(box).length && !firstWords(box, words => !closest(words, isControl));

/** @type {(name: Element) => Element | undefined} the box that opens with these words as its title line */
function boxTitledBy(name) {
  const title = firstWords(name);
  if (!title || shownText(name, 200, isNested).trim().includes('\n') || closest(name, at => at.matches(MENUS_AND_TABS))) return undefined;
  for (let box = /** @type {Element | null} */ (name); box && firstWords(box) === title; box = parentOf(box)) {
    const {body, sharesLine} = underTitle(box, name);
    if (sharesLine) break;
    const isOneOfSeveral = hasTwin(box, title);
    if (body && isDrawnAsBox(box) && (isOneOfSeveral || !isBandAcrossTop(box))) {
      const isWhole = isOneOfSeveral || !mayBeHead(box);
      return isWhole && standsOut(title, body, box) && !isWholePage(box) && !isMenuOf(box, name) ? box : undefined;
    }
    if (isOneOfSeveral) break;
  }
  return undefined;
}
