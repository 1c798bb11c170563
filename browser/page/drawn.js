// Text that a style sheet draws before or after an element. Asking an element for it is slow, so the sheets' rules
// first tell where it could be.

/** @typedef {{rule: CSSRule, content: string}} Drawing */

const MOST_ASKED_BLINDLY = 2000, INDENT_OUT_OF_SIGHT = 999;
const HOLDS_NO_DRAWING = 'br, embed, iframe, img, input, select, svg, svg *, textarea, video';
const ATTRIBUTE_IN_CONTENT = /attr\(\s*([\w-]+)[^)]*\)/g;
const STRING_IN_STYLE = /"(?:[^"\\]|\\.)*"/g;
const PARTS_OF_CONTENT = new RegExp(`url\\(".*?"\\)|${STRING_IN_STYLE.source}|${ATTRIBUTE_IN_CONTENT.source}`, 'g');

/** @type {(content: string, element?: Element) => string} from the value of that property, in which Firefox leaves attr() */
function stringsIn(content, element = undefined) {
  return Array.from(content.matchAll(PARTS_OF_CONTENT), ([part, attribute]) => {
    if (attribute) return element?.getAttribute(attribute) ?? '';
    return part[0] === '"' ? part.slice(1, -1).replace(/\\(?:(["\\])|[\da-f]+ ?)/g, (_, sign) => sign ?? ' ') : '';
  }).join('');
}

/** @type {(style: CSSStyleDeclaration, left?: number, top?: number) => Edges} of a drawing that is laid out as a box from there */
function edgesFrom(style, left = 0, top = 0) {
  const {a, b, c, d, e, f} = new DOMMatrix(style.transform), scale = parseFloat(style.scale) === 0 ? 0 : 1;
  // Text runs over the edges of a box that is too small, unless that clips it.
  const least = style.overflow === 'visible' ? parseFloat(style.fontSize) : 0;
  /** @param {string} size */
  const extent = size => Math.max(parseFloat(size), least) * scale;
  return {left: left + e, top: top + f, right: left + e + extent(style.width) * Math.hypot(a, b), bottom: top + f + extent(style.height) * Math.hypot(c, d)};
}

/** @type {(element: Element, style: CSSStyleDeclaration) => Edges} of what it draws out of the flow, which has no box to ask for */
function edgesOfDrawing(element, style) {
  const holder = closest(element, at => containsFixed(at) || (style.position === 'absolute' && layoutOf(at).position !== 'static'));
  const origin = holder?.getBoundingClientRect() ?? (style.position === 'fixed' ? windowEdges() : {left: -scrollX, top: -scrollY});
  return edgesFrom(style, origin.left + parseFloat(style.left), origin.top + parseFloat(style.top));
}

/** @param {CSSStyleDeclaration} style of a drawing, whose size is known only if it is a box */
const leavesNoRoom = style => style.width.endsWith('px') && style.height.endsWith('px') && style.display !== 'inline' &&
  (!hasArea(edgesFrom(style)) || parseFloat(style.textIndent) <= -INDENT_OUT_OF_SIGHT);

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} an element may hide its own text to show this in its place */
function isDrawingShown(element, style) {
  if (style.display === 'none' || style.visibility !== 'visible' || !+style.opacity || !parseFloat(style.fontSize)) return false;
  if (!hasInk(style) || isErased(style) || leavesNoRoom(style) || ICON_FONT.test(style.fontFamily) || element.matches(HOLDS_NO_DRAWING)) return false;
  if (!isDrawn(element) && !element.checkVisibility({opacityProperty: true})) return false;
  if (/absolute|fixed/.test(style.position)) return isInReach(edgesOfDrawing(element, style), element, style.position);
  return isShown(element) || hasBoxInReach(element);
}

/** @type {(element: Element, isBefore?: boolean) => string} words are set off by spaces where they stand apart, and brackets never */
function styledText(element, isBefore) {
  const style = getComputedStyle(element, isBefore ? '::before' : '::after'), {content} = style;
  const text = content === 'none' ? '' : stringsIn(content.replace(/(["')]) \/ (?:"|attr\().*/, '$1'), element);
  if (!text || !isDrawingShown(element, style)) return '';
  const standsApart = style.display !== 'inline' || [style.marginLeft, style.marginRight, style.paddingLeft, style.paddingRight].some(parseFloat);
  return standsApart && patterns.letter().test(text) ? ` ${text} ` : text;
}

/** @type {(holder: CSSStyleSheet | CSSRule, drawings: Drawing[]) => boolean} false if a sheet of another origin keeps its rules to itself */
function gatherDrawings(holder, drawings) {
  /** @type {CSSRuleList | undefined} */
  let rules;
  let isWhole = true;
  try {
    rules = (holder instanceof CSSImportRule ? holder.styleSheet : /** @type {CSSGroupingRule} */ (holder))?.cssRules;
  } catch {
    return false;
  }
  for (let index = 0, count = rules?.length ?? 0; index < count; index++) {
    const rule = /** @type {CSSStyleRule} */ (rules?.[index]), content = rule.style?.content;
    if (content) drawings.push({rule, content});
    isWhole = gatherDrawings(rule, drawings) && isWhole;
  }
  return isWhole;
}

const drawingsOf = remembering((/** @type {CSSStyleSheet} */ sheet) => {
  const drawings = /** @type {Drawing[]} */ ([]);
  return {drawings, isWhole: gatherDrawings(sheet, drawings)};
});

/** @type {(rule: CSSRule | null) => string} with those of the rules that it is nested in */
function selectorOfRule(rule) {
  if (!rule) return '';
  const outer = selectorOfRule(rule.parentRule);
  if (!(rule instanceof CSSStyleRule)) return outer;
  return rule.selectorText.replace(new RegExp(`${STRING_IN_STYLE.source}|&|::(?:before|after)`, 'g'),
    part => part[0] === '"' ? part : part === '&' && outer ? `:is(${outer})` : ':is(*)');
}

/** @type {(rule: CSSRule | null) => boolean} */
const suitsWindow = rule => !rule || (!(rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) && suitsWindow(rule.parentRule));

/** @type {(root: Document | ShadowRoot, drawing: Drawing, word: string) => Element[] | undefined} nothing if its selector cannot tell */
function elementsDrawnBy(root, {rule, content}, word) {
  const mayHaveWord = content.includes('var(') || lower(stringsIn(content)).includes(word);
  const attributes = Array.from(content.matchAll(ATTRIBUTE_IN_CONTENT), ([, name]) => name);
  const selector = (mayHaveWord || attributes.length) && suitsWindow(rule) && selectorOfRule(rule);
  if (!selector) return [];
  if (/::part|::slotted|:scope/.test(selector)) return undefined;
  const elements = [...root instanceof ShadowRoot ? [root.host] : [], ...root.querySelectorAll(selector)];
  return mayHaveWord ? elements : elements.filter(element => attributes.some(name => lower(element.getAttribute(name) ?? '').includes(word)));
}

/** Where the rules cannot tell, as many elements as can be afforded. An empty one is most likely there to be drawn in. */
function elementsToAskBlindly() {
  /** @type {Set<Element>} */
  const elements = new Set();
  for (const selector of ['[class]:empty', '[class]', '*']) {
    for (const root of rootsOf(document)) {
      for (const element of root.querySelectorAll(selector)) if (elements.add(element).size >= MOST_ASKED_BLINDLY) return [...elements];
    }
  }
  return [...elements];
}

/** @param {string} word @returns {Element[]} those before or after which it may be drawn */
function elementsThatMayDraw(word) {
  const lists = rootsOf(document).flatMap(root => [...root.styleSheets, ...root.adoptedStyleSheets].map(drawingsOf)
    .flatMap(({drawings, isWhole}) => [...drawings.map(drawing => elementsDrawnBy(root, drawing, word)), isWhole ? [] : undefined]));
  return [...new Set([...lists, lists.includes(undefined) ? elementsToAskBlindly() : []].flatMap(list => list ?? []))];
}

/** @type {(element: Element, word: string) => boolean} */
const drawsWord = (element, word) => [true, false].some(isBefore => lower(styledText(element, isBefore)).includes(word));
