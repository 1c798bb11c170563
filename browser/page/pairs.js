// Labels and their values, as in "Status: Open": for `beside=`, and for `near` a label.

/** @typedef {{element: Element, nodes: Node[], text: string, isLabel: boolean}} Pair the element is the value, or holds it */

const PAIR_CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';
const OPENING_LABEL = /^\s*[^:：\n]{1,40}[:：](\s|$)/;

/** @param {Node} node */
const isBlank = node => !(node instanceof Element ? displayOf(node) !== 'none' : node instanceof Text && /[^\s:：]/.test(node.data));

/** @type {(node: Node, backwards?: boolean) => Node | null} */
function filledSibling(node, backwards = false) {
  let next = siblingOf(node, backwards);
  while (next && isBlank(next)) next = siblingOf(next, backwards);
  return next;
}

/** @param {Node} node a label and nothing else */
function isWholeLabel(node) {
  if (node instanceof Element && node.matches('dt, th:has(+ td)')) return true;
  const text = isBlank(node) ? '' : collapse(shownText(node, 2 * LONGEST_LABEL));
  return !!text && text.length <= LONGEST_LABEL && (endsInColon(node) || (node instanceof HTMLLabelElement && !node.control));
}

/** @param {Node} words @returns {Node} the largest part of the page that holds only them, up to a cell or a term */
function boxOfLabel(words) {
  const text = collapse(shownText(words, 200)).replace(COLON_AT_END, '');
  let box = words;
  for (let parent; !(box instanceof Element && box.matches(`${PAIR_CELLS}, dt`)) && (parent = parentOf(box)); box = parent) {
    if (collapse(shownText(parent, 400)).replace(COLON_AT_END, '') !== text || (filledSibling(box) && !parent.matches(`${PAIR_CELLS}, dt`))) break;
  }
  return box;
}

/**
 * Where the pairs of a box end, and what they have in common begins: a later line, or the button of their form.
 * @type {(nodes: Node[], last: number) => number} given the place of the last label
 */
function endOfPairs(nodes, last) {
  const value = nodes.findIndex((node, index) => index > last && !isBlank(node) && node.nodeName !== 'BR');
  const end = nodes.findIndex((node, index) => index > value && node instanceof Element && !isBlank(node) && !node.matches(`dd, ${PAIR_CELLS}`) &&
    (breaksLine(node) || node.matches('form > :is(button:not([type=button]), [type=submit])')));
  return value < 0 || end < 0 ? nodes.length : end;
}

/** @param {Element} row of a label and its field @returns {Element[]} the row across the table that holds the field's message */
function messageBelow(row) {
  const next = row.nextElementSibling;
  return next?.childElementCount === 1 && fieldsOfBox(row).length && !fieldsOfBox(next).length && !opensWithLabel(next) ? [next] : [];
}

/** @type {(label: Element, box: Element) => boolean} a field's message may lie outside the box, so a field is no such value */
function opensBoxOfTwo(label, box) {
  const value = filledSibling(label);
  return value instanceof Element && !filledSibling(label, true) && !filledSibling(value) && !fieldsOfBox(box).length && !label.matches(HEADINGS);
}

/**
 * Where a label stands among other labels and values: what belongs to it, and what to the others.
 * @type {(words: Node) => {own: Node[], others: Node[]} | undefined}
 */
function shareOfLabel(words) {
  const label = boxOfLabel(words), row = parentOf(label);
  if (!row || !isWholeLabel(label)) return undefined;
  const all = Array.from(childrenOf(row)), start = all.indexOf(label);
  /** @param {Node} node */
  const isRival = node => node !== label && node.nodeName === label.nodeName && isWholeLabel(node);
  const isLonePair = label instanceof Element && endsInColon(words) && (label.matches(PAIR_CELLS) ? !!filledSibling(label) : opensBoxOfTwo(label, row));
  if (!isLonePair && !all.some(isRival)) return undefined;
  const end = all.findIndex((node, index) => index > start && isRival(node)), from = all.slice(0, start).some(isRival) ? start : 0;
  if (end >= 0) all.length = endOfPairs(all, all.findLastIndex(isRival));
  const own = all.splice(from, (end < 0 ? all.length : end) - from);
  return {own: isLonePair && !all.length ? [...own, ...messageBelow(row)] : own, others: all};
}

/**
 * Near a label is its own value, and never that of the next label. A button may also be outside the row.
 * @type {(anchors: Node[], purpose: string) => (node: Node) => boolean}
 */
function keepingToPairs(anchors, purpose) {
  const shares = SUITS[purpose] || anchors.length >= MANY_ANCHORS ? [] : anchors.flatMap(anchor => shareOfLabel(anchor) ?? []);
  if (!shares.length) return () => true;
  const own = new Set(shares.flatMap(share => share.own)), others = new Set(shares.flatMap(share => share.others));
  const isStrict = purpose === 'see' && shares.length === anchors.length;
  return node => {
    const path = pathTo(node);
    return path.some(at => own.has(at)) || shares.some(share => parentOf(share.own[0]) === node) || !(isStrict || path.some(at => others.has(at)));
  };
}

/** @param {Node} node */
const breaksLine = node => node instanceof Element && !displayOf(node).startsWith('inline') && displayOf(node) !== 'contents' || node.nodeName === 'BR';

/** @param {Node | null} node */
const opensWithLabel = node => !!node && OPENING_LABEL.test(shownText(node, LONGEST_LABEL).trim());

/** @type {(label: Node) => Node[] | undefined} the rest of its line, or else the next line or box */
function valueInFlow(label) {
  let next = filledSibling(label);
  if (!next) return [];
  if (breaksLine(label) || breaksLine(next)) {
    // Among lines that each have a label and a value, a label alone has none.
    const last = filledSibling(label, true), isLine = breaksLine(label) && last?.nodeName === label.nodeName && opensWithLabel(last) && !isWholeLabel(last);
    if (next.nodeName === 'BR') next = filledSibling(next);
    if (!next || isLine || isWholeLabel(next) || ((next.nodeName === label.nodeName || !breaksLine(next)) && opensWithLabel(next))) return [];
    if (breaksLine(next)) return [next];
  }
  const nodes = [];
  for (; next && (isBlank(next) || !breaksLine(next)); next = siblingOf(next, false)) {
    if (isWholeLabel(next) && (nodes.length || next.nodeName === label.nodeName)) break;
    nodes.push(next);
  }
  return nodes;
}

/** @type {(label: Node, isLabel: boolean) => Node[] | undefined} */
function valueAfter(label, isLabel) {
  const next = filledSibling(label), nodes = [];
  if (label instanceof Element && label.matches(PAIR_CELLS)) {
    const isHeader = !(next instanceof Element) || next.matches('thead *, th, [role=columnheader]');
    const isPair = isLabel || label.matches('th, [role=rowheader], :first-child:nth-last-child(2)');
    return isHeader || !isPair ? undefined : [next];
  }
  if (label.nodeName !== 'DT') return isLabel || next ? valueInFlow(label) : undefined;
  for (let at = next; at?.nodeName === 'DD'; at = filledSibling(at)) nodes.push(at);
  return nodes;
}

/** @type {(nodes: Node[]) => Element | undefined} the field, link or other element that is all there is */
function soleElement(nodes) {
  const [only, more] = nodes.filter(node => !isBlank(node));
  if (more || !(only instanceof Element)) return undefined;
  return isControl(only) ? only : soleElement(Array.from(childrenOf(only))) ?? only;
}

/** @type {(holder: Element, nodes: Node[], isLabel: boolean, lead?: string) => Pair} */
function pairOf(holder, nodes, isLabel, lead = '') {
  const sole = lead.trim() ? undefined : soleElement(nodes);
  const text = sole && isField(sole) ? valueOf(sole) ?? '' : sole ? textOfCell(sole) : lead + nodes.map(node => shownText(node)).join('').replace(/^\s*[:：]/, '');
  return {element: sole ?? holder, nodes, text: collapse(text), isLabel};
}

/** @type {(seed: Node, needle: Needle) => Pair | undefined} where one text has both, as in "Status: Open" */
function pairInText(seed, needle) {
  const [, label, value] = seed instanceof Text && /^([^:：]+)[:：]\s(\s*\S.*)$/s.exec(seed.data) || [], holder = parentOf(seed), nodes = [];
  if (!holder || !label || compare(label, {...needle, folded: needle.folded.replace(COLON_AT_END, '')}) === NO_MATCH || !isShown(seed)) return undefined;
  for (let next = siblingOf(seed, false); next && !breaksLine(next) && !isWholeLabel(next); next = siblingOf(next, false)) nodes.push(next);
  return pairOf(holder, nodes, true, value);
}

/** @type {(match: Named, needle: Needle) => Pair | undefined} */
function pairAt(match, needle) {
  const {element, seed} = match;
  if (!seed) return isField(element) && surfaceOf(element) ? pairOf(element, [element], true) : undefined;
  const {node, isLabel} = wordsAt(match, needle), isWhole = compare(shownText(element, needle.limit), needle) !== NO_MATCH;
  const label = boxOfLabel(isWhole && compare(node.textContent ?? '', needle) === NO_MATCH ? element : node), holder = parentOf(label);
  const nodes = holder && isShown(node) ? valueAfter(label, isLabel) : undefined;
  return holder && nodes ? pairOf(holder, nodes, isLabel || label.nodeName === 'TH') : undefined;
}

/**
 * Words that are plainly a label beat those that only have something after them.
 * @type {(label: string, counts: (node: Node) => boolean) => Pair[]}
 */
function pairsLabelled(label, counts) {
  const needle = needleFor('words', label);
  if (!needle.folded) return [];
  const named = [...elementsNamed(needle, counts), ...closingLabels(needle, counts)];
  const all = [...named.map(match => pairAt(match, needle)), ...textSeeds(needle).filter(counts).map(seed => pairInText(seed, needle))];
  const pairs = [...new Map(all.filter(pair => !!pair).map(pair => [pair.nodes[0] ?? pair, pair])).values()];
  return (pairs.some(pair => pair.isLabel) ? pairs.filter(pair => pair.isLabel) : pairs).sort((one, other) => pageOrder(one.element, other.element));
}

/** For each element, the pairs in it. The page is searched once, however many rows ask. */
const pairsByHolder = remembering((/** @type {string} */ label) => {
  /** @type {Map<Node, Pair[]>} */
  const held = new Map();
  for (const pair of pairsLabelled(label, () => true)) {
    for (const holder of pathTo(pair.element)) held.get(holder)?.push(pair) ?? held.set(holder, [pair]);
  }
  return held;
});

/** @type {(row: Element, label: string, attribute?: string) => (Element | string)[]} for a field of `extract` */
const valuesInRow = (row, label, attribute) => (pairsByHolder(label).get(row) ?? []).map(pair => attribute ? pair.element : pair.text);
