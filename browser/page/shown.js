// What a person can see, at least by scrolling.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

const NEVER_TEXT = new Set(['script', 'style', 'template', 'noscript', 'head', 'title', 'desc', 'datalist', 'textarea',
  'iframe', 'canvas', 'video', 'audio']);

/** @type {(edges: Edges) => boolean} screen-reader-only text is kept in a box of one pixel */
const hasArea = edges => edges.right - edges.left > 1 && edges.bottom - edges.top > 1;

/** @type {(one: Edges, other: Edges) => Edges} */
const overlap = (one, other) => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});

/** @returns {Edges} */
const windowEdges = () => ({left: 0, top: 0, right: innerWidth, bottom: innerHeight});

/**
 * The body's overflow is the window's, unless the root has one of its own.
 * @param {Element} element
 */
function scrollsWindow(element) {
  const root = document.documentElement;
  return element === root || (element === document.body && (styleOf(root).overflow === 'visible' || !/auto|scroll/.test(styleOf(element).overflowY)));
}

/** @param {string} path */
function leavesNothing(path) {
  const [, shape, sizes] = /^(inset|circle|polygon)\((.*?)(?: round .*| at .*)?\)/.exec(path) ?? [];
  if (shape === 'circle') return parseFloat(sizes) === 0;
  if (shape === 'polygon') return [0, 1].some(axis => new Set(sizes.split(', ').map(corner => corner.replace(/\b0%/g, '0px').split(' ')[axis])).size === 1);
  if (!shape || sizes.includes('(')) return false;
  const [top, right = top, bottom = top, left = right] = sizes.split(' ').map(size => size.endsWith('%') ? parseFloat(size) : 0);
  return top + bottom >= 100 || left + right >= 100;
}

/** @param {CSSStyleDeclaration} style */
const isErased = style => leavesNothing(style.clipPath) || style.filter.includes('opacity(0)') ||
  (/absolute|fixed/.test(style.position) && /^rect\(([01]px,? ?){4}\)/.test(style.clip));

/** How an element treats what overflows it, and whose overflow it is itself subject to. */
const layoutOf = remembering((/** @type {Element} */ element) => {
  const style = styleOf(element), {position, overflowX, overflowY} = style;
  const boxed = !/^(inline|contents)$/.test(displayOf(element)) && !scrollsWindow(element);
  return {position, erased: isErased(style), overflowX: boxed ? overflowX : 'visible', overflowY: boxed ? overflowY : 'visible'};
});

/** @param {Element} element */
function containsFixed(element) {
  const {transform, translate, filter, contain} = styleOf(element);
  return transform !== 'none' || translate !== 'none' || filter !== 'none' || /paint|layout|strict|content/.test(contain);
}

/**
 * What is left of a box inside an element. Whatever a scroller holds can be brought into its window.
 * @type {(edges: Edges, element: Element) => Edges}
 */
function clipBy(edges, element) {
  const {overflowX, overflowY} = layoutOf(element);
  if (overflowX === 'visible' && overflowY === 'visible') return edges;
  const frame = element.getBoundingClientRect(), cut = overlap(edges, frame);
  /** @param {string} overflow */
  const source = overflow => overflow === 'visible' ? edges : /auto|scroll/.test(overflow) ? frame : cut;
  return {left: source(overflowX).left, right: source(overflowX).right, top: source(overflowY).top, bottom: source(overflowY).bottom};
}

/**
 * @param {Edges} edges
 * @param {Element | null} container the nearest element that may clip them
 * @param {string} position of the box
 */
function isInReach(edges, container, position) {
  for (; container && hasArea(edges); container = parentOf(container)) {
    const layout = layoutOf(container);
    if (layout.erased) return false;
    const escapes = position === 'fixed' || (position === 'absolute' && layout.position === 'static');
    if (escapes && !containsFixed(container)) continue;
    edges = clipBy(edges, container);
    position = layout.position;
    if (position !== 'static' && container.matches(':modal, :popover-open')) break;
  }
  if (!hasArea(edges)) return false;
  if (position === 'fixed') return hasArea(overlap(edges, windowEdges()));
  return edges.bottom + scrollY > 0 && (edges.right + scrollX > 0 || styleOf(document.documentElement).direction === 'rtl');
}

/** Whether it is laid out and neither invisible nor transparent. It may still have no size. */
const isDrawn = remembering(/** @returns {boolean} */ (/** @type {Element} */ element) => {
  if (element.checkVisibility({opacityProperty: true, visibilityProperty: true})) return true;
  const parent = parentOf(element);
  return !!parent && displayOf(element) === 'contents' && isDrawn(parent);
});

/** @param {Element} element */
function hasBoxInReach(element) {
  const {erased, position} = layoutOf(element);
  const container = element.matches(':modal, :popover-open') ? null : parentOf(element);
  return !erased && isInReach(element.getBoundingClientRect(), container, position);
}

/** @param {CSSStyleDeclaration} style */
function hasInk(style) {
  return !/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.color) || style.backgroundClip === 'text' || style.textShadow !== 'none';
}

const textRange = once(() => new Range());

/** @param {Node} node */
function boxesOfText(node) {
  textRange().selectNodeContents(node);
  return textRange();
}

/** @param {Text} text */
function isTextShown(text) {
  const parent = parentOf(text);
  if (!parent || NEVER_TEXT.has(parent.localName) || parent.matches('details:not([open])')) return false;
  if (styleOf(parent).contentVisibility === 'hidden') return false;
  return isDrawn(parent) && hasInk(styleOf(parent)) && isInReach(boxesOfText(text).getBoundingClientRect(), parent, 'static');
}

/** An element that is invisible or has no size shows if something in it does, such as a part made visible again, or a float. */
const isShown = remembering(/** @returns {boolean} */ (/** @type {Node} */ node) => {
  if (node instanceof Text) return isTextShown(node);
  if (node instanceof HTMLAreaElement) return boxesOfArea(node).length > 0;
  if (!(node instanceof Element)) return false;
  if (!isDrawn(node)) return node.checkVisibility({opacityProperty: true}) && Array.from(childrenOf(node)).some(isShown);
  return hasBoxInReach(node) || (!hasArea(node.getBoundingClientRect()) && Array.from(childrenOf(node)).some(isShown));
});

/** @param {Element} element */
const isInline = element => /^(inline|contents|ruby)$/.test(displayOf(element)) && element.localName !== 'br';

/** @param {Element} element a flex row makes a block of a stressed word, but leaves it on its line */
function isStressInRow(element) {
  const parent = /^(b|strong|em|mark)$/.test(element.localName) && parentOf(element);
  return !!parent && displayOf(parent).endsWith('flex') && styleOf(parent).flexDirection === 'row' &&
    [element.previousSibling, element.nextSibling].some(node => node instanceof Text && /\S/.test(node.data));
}

const ICON_FONT = /^[^,]*(icons?\b|material symbols|awesome)/i;

/** A word that an icon font draws as a picture. */
const isIcon = remembering((/** @type {Element} */ element) => ICON_FONT.test(styleOf(element).fontFamily));

/** @param {Element} element the text that a control draws without having it as a child */
function captionOf(element) {
  if (element instanceof HTMLSelectElement) {
    return [...element.size > 1 || element.multiple ? element.options : element.selectedOptions].map(option => option.label).join('\n');
  }
  if (!(element instanceof HTMLInputElement)) return undefined;
  if (!/^(submit|reset|button)$/.test(element.type)) return '';
  return element.getAttribute('value') ?? {submit: 'Submit', reset: 'Reset'}[element.type] ?? '';
}

/** As a share of the font's size. */
const WIDEST_GAP_IN_NUMBER = 0.3;
const SMALL_DIGITS = new Map([['sup', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻'], ['sub', '₀₁₂₃₄₅₆₇₈₉₊₋₋']]);

/**
 * @typedef {object} Reading
 * @property {string} text
 * @property {number} limit reading stops soon after this many characters, white space aside
 * @property {boolean} [backwards]
 * @property {boolean} [lenient] text that is transparent or clipped is read too
 * @property {boolean} [styled] text that a style sheet adds is read too
 * @property {(element: Element) => boolean} [skips]
 * @property {boolean} [raises] digits above or below the line are kept from joining a number before them, as are those drawn apart
 * @property {Text} [last] the text that was read last
 */

/** @type {(reading: Reading, text: string) => void} */
function addText(reading, text) {
  reading.text = reading.backwards ? text + reading.text : reading.text + text;
  reading.limit -= text.trim().length;
}

/** @type {(one: Text, other: Text) => boolean} by more than a highlight's padding or the thin gap between groups of digits */
function standApart(one, other) {
  const parents = [one, other].map(text => /** @type {Element} */ (parentOf(text)));
  if (parents[0] === parents[1] || parents[1].closest('sup, sub')) return false;
  const end = [...boxesOfText(one).getClientRects()].at(-1), [start] = boxesOfText(other).getClientRects();
  if (!end || !start) return false;
  const gap = Math.max(start.left - end.right, end.left - start.right), rise = Math.abs(start.bottom - end.bottom);
  const wraps = start.top >= (end.top + end.bottom) / 2;
  return !wraps && Math.max(gap, rise) > WIDEST_GAP_IN_NUMBER * parseFloat(styleOf(parents[0]).fontSize);
}

/** @type {(reading: Reading, text: Text) => void} */
function addWords(reading, text) {
  const {raises, last} = reading;
  if (raises && last && /^\d/.test(text.data) && /\d/.test(reading.text.slice(-1)) && standApart(last, text)) addText(reading, ' ');
  addText(reading, text.data.replace(/\s+/g, ' '));
  reading.last = text;
}

/**
 * Blocks are set off by line breaks, and boxes within a line by spaces.
 * @type {(node: Node, reading: Reading, isTop?: boolean) => void}
 */
function readInto(node, reading, isTop = false) {
  if (node instanceof Text) {
    if (!/\S/.test(node.data)) addText(reading, node.data && ' ');
    else if (reading.lenient ? isLaidOut(/** @type {Element} */ (parentOf(node))) : isShown(node)) addWords(reading, node);
    return;
  }
  if (!(node instanceof Element) || displayOf(node) === 'none') return;
  const edge = isInline(node) ? '' : displayOf(node).startsWith('inline') || isStressInRow(node) ? ' ' : '\n';
  if (!isTop && reading.skips?.(node)) return addText(reading, '\n');
  const caption = captionOf(node), children = caption === undefined && !NEVER_TEXT.has(node.localName) ? childrenOf(node) : [];
  addText(reading, edge);
  if (reading.styled) addText(reading, styledText(node, !reading.backwards));
  const start = reading.text.length;
  if (caption && isShown(node)) addText(reading, caption);
  for (let index = 0; index < children.length && reading.limit > 0; index++) {
    readInto(children[reading.backwards ? children.length - 1 - index : index], reading);
  }
  const digits = reading.raises && SMALL_DIGITS.get(node.localName);
  if (digits && /^\d[-−+]?\d+ ?$/.test(reading.text.slice(start - 1)) && start) {
    reading.text = reading.text.slice(0, start) + reading.text.slice(start).replace(/\S/g, sign => digits['0123456789+-−'.indexOf(sign)]);
  }
  if (reading.styled) addText(reading, styledText(node, reading.backwards));
  addText(reading, edge);
}

/** @type {(node: Node, limit?: number, skips?: Reading['skips'], styled?: boolean) => string} */
function shownText(node, limit = Infinity, skips = undefined, styled = false) {
  const reading = {text: '', limit, skips, styled};
  readInto(node, reading, true);
  return reading.text;
}

/**
 * The text that a person reads just before or after a node.
 * @type {(node: Node, limit: number, backwards: boolean, counts: (node: Node) => boolean, styled?: boolean) => string}
 */
function textBeside(node, limit, backwards, counts, styled) {
  const reading = {text: '', limit, backwards, styled};
  for (let at = /** @type {Node | null} */ (node); at && reading.limit > 0;) {
    const sibling = siblingOf(at, backwards);
    at = sibling ?? parentOf(at);
    if (sibling && !counts(sibling)) break;
    if (sibling) readInto(sibling, reading);
    else if (at instanceof Element) {
      if (styled) addText(reading, styledText(at, backwards));
      if (!isInline(at)) addText(reading, '\n');
    }
  }
  return reading.text;
}
