// Words that label a field with no markup to say so: which fields are theirs, and which are the next label's.

/**
 * @typedef {object} Words
 * @property {Node} node where they end
 * @property {boolean} isLabel as opposed to the name of a row, a heading or a hint
 * @property {boolean} [leadsIn] another label follows them in the same text
 */

const COLON_AT_END = /[:：][\s*]*$/;
const MOST_PIECES = 40, LONGEST_LABEL = 60;

/** @param {Node} node */
const isEntry = node => node instanceof Element && (isField(node) || isTicked(node) || isChooser(node) || isInput(node, 'file'));

/**
 * The shown texts and fields that follow a node, or lead up to it, the nearest first.
 * @type {(node: Node, backwards: boolean, around?: Element, most?: number) => Node[]}
 */
function piecesFrom(node, backwards, around, most = MOST_PIECES) {
  const pieces = [];
  for (let at = /** @type {Node | null} */ (node); at && at !== around && pieces.length < most;) {
    const sibling = siblingOf(at, backwards);
    at = sibling ?? parentOf(at);
    if (!sibling || !at) continue;
    while (at instanceof Element && !isEntry(at) && displayOf(at) !== 'none' && roleOf(at) !== 'toolbar' && childrenOf(at).length) {
      at = /** @type {Node} */ (childrenOf(at)[backwards ? childrenOf(at).length - 1 : 0]);
    }
    if (at instanceof Text ? /[\p{L}\p{N}]/u.test(at.data) && isShown(at) && !closest(at, isPressed)
      : at instanceof Element && isEntry(at) && isAtHand(at, 'upload')) pieces.push(at);
  }
  return pieces;
}

/** @type {(one: Node, other: Node) => boolean} */
function shareLine(one, other) {
  const [first, second] = [one, other].map(node => (node instanceof Element ? surfaceOf(node) ?? node : boxesOfText(node)).getBoundingClientRect());
  return Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top) > 3;
}

/** @param {Node} node */
const endsInColon = node => COLON_AT_END.test(node.textContent ?? '') || /^\s*[:：]/.test(textBeside(node, 1, false, next => next instanceof Text));

/** @param {Node} node one `th` in a row names the row, and several are labels */
const readsAsLabel = node => endsInColon(node) || !!closest(node, at => at.matches('dt, th:has(+ td ~ th + td), th + td ~ th:has(+ td)'));

/** @param {Node} node */
const lastSentenceOf = node => collapse(node.textContent ?? '').split(/(?<=[.!?]) /).at(-1) ?? '';

/** @type {(match: Named, needle: Needle) => Words} */
function wordsAt({element, seed}, needle) {
  if (!seed) return {node: element, isLabel: false};
  let node = seed;
  if (fold(seed.textContent ?? '').includes(needle.folded)) {
    if (endsInColon(seed) && !fold(lastSentenceOf(seed)).includes(needle.words.at(-1) ?? '')) return {node, isLabel: false, leadsIn: true};
  } else {
    for (const piece of piecesFrom(seed, false, element, needle.words.length)) {
      if (isEntry(piece) || !wordsOf(fold(piece.textContent ?? '')).every(word => needle.words.includes(word))) break;
      node = piece;
    }
  }
  return {node, isLabel: readsAsLabel(node)};
}

/**
 * A label may close a longer text, as in "Say what happened. Format:".
 * @type {(needle: Needle, counts: (node: Node) => boolean) => Named[]}
 */
function closingLabels(needle, counts) {
  return textSeeds(needle).flatMap(seed => {
    const element = seed instanceof Text && COLON_AT_END.test(seed.data) && parentOf(seed), fit = element ? compare(lastSentenceOf(seed), needle) : NO_MATCH;
    return element && fit !== NO_MATCH && counts(seed) && isShown(seed) && !element.closest('label')?.control ? {element, seed, fit, strength: BY_PART} : [];
  });
}

/** @param {Node} node */
const labelAround = node => closest(node, at => at.localName === 'label');

/** @param {Element} field */
const hasName = field => !!bestNameOf(field);

/** @type {(one: Node, other: Node) => boolean} */
function areSetAlike(one, other) {
  const [first, second] = [one, other].map(elementOf);
  return first?.localName === second?.localName && first?.className === second?.className;
}

/**
 * Whether a text on the way to a field is the label of that field, where a hint, a price or a unit is not.
 * @type {(text: Node, words: Words, field: Element) => boolean}
 */
function isNearerLabel(text, {node, isLabel}, field) {
  if (readsAsLabel(text) || (labelAround(text) && labelAround(text) !== labelAround(node) && !isTicked(field))) return true;
  if (shareLine(text, node) || isInput(field, 'file', 'radio') || !/\p{L}{2}[^/]*$/u.test(text.textContent?.replace(/^\s*\w+:\/\//, '') ?? '')) return false;
  return !isLabel && !labelAround(node) && (shareLine(text, field) || areSetAlike(node, text));
}

/** @type {(words: Words, between: Node[], field: Element) => boolean} */
function leadsTo(words, between, field) {
  const {node, isLabel, leadsIn} = words, texts = between.filter(piece => !isEntry(piece) && !/^\s*\(.*\)\s*$/s.test(piece.textContent ?? ''));
  const passed = /** @type {Element | undefined} */ ([node, ...between].filter(isEntry).slice(leadsIn ? 1 : 0).at(-1));
  if (texts.some(text => isNearerLabel(text, words, field))) return false;
  // One label may have several fields, as for a telephone number or the lines of an address.
  if (passed && !isTicked(passed)) return !hasName(field) && (shareLine(passed, field) || (!texts.length && passed.localName === field.localName));
  if (!texts.length || shareLine(node, field)) return true;
  // What follows the label is its value, unless the field is in the same box.
  const box = closest(node, at => holds(at, texts[0]));
  if (!isLabel && !labelAround(node)) return !(box?.matches('tr') && !holds(box, field) && hasName(field));
  return !!box && holds(box, field) && !(hasName(field) && shareLine(node, texts[0]));
}

/**
 * Words may follow their field, as those of a box to tick and floating labels do.
 * @type {(words: Words, behind: Node[], index: number, next?: Node) => boolean}
 */
function trails({node, isLabel}, behind, index, next) {
  const field = /** @type {Element} */ (behind[index]), before = behind[index + 1], inLine = shareLine(node, field);
  if (behind.slice(0, index).some(piece => isEntry(piece) || readsAsLabel(piece))) return false;
  if (isTicked(field) && (inLine || !isLabel)) return inLine || index === 0 || !shareLine(behind[index - 1], field);
  return !isLabel && (!before || isEntry(before)) && (inLine || (!index && !(next && shareLine(node, next))));
}

/**
 * Where words and fields take turns, either neighbour could be meant, so the choice stays open.
 * @type {(words: Words, field: Element, next: Node, behind: Node[]) => boolean}
 */
function leavesNoDoubt({node, isLabel}, field, next, behind) {
  if (field !== next || isTicked(field)) return false;
  if (isLabel || (labelAround(node) && behind.length < MOST_PIECES && !isEntry(behind.at(-1) ?? node))) return true;
  return shareLine(node, field) && !(behind[0] && isEntry(behind[0]) && shareLine(node, behind[0]));
}

/**
 * In a box with one line of fields, what lies between them and the words is a hint, a unit or a detail, unless it
 * follows a value or is set like the words.
 * @type {(words: Words, field: Element, ahead: Node[], behind: Node[]) => boolean}
 */
function hasBoxToItself({node, isLabel}, field, ahead, behind) {
  const pieces = [...ahead, ...behind], own = labelAround(node), side = ahead.includes(field) ? ahead : behind;
  if (isLabel || pieces.length >= MOST_PIECES || !side.includes(field) || pieces.some(piece => isEntry(piece) && !shareLine(piece, field))) return false;
  const between = side.slice(0, side.indexOf(field)), texts = between.filter(piece => !isEntry(piece));
  if (texts.some(text => labelAround(text) && labelAround(text) !== own) || (between.some(isEntry) && (texts.length || !own))) return false;
  if (side === behind) return (!!own || shareLine(node, field)) && !behind.slice(between.length).some(readsAsLabel);
  const below = texts.filter(text => !shareLine(text, node));
  if (below.length < texts.length) return !below.length && (!!own || !hasName(field) || shareLine(node, field));
  return !below.some((text, index) => areSetAlike(node, text) && (index > 0 || (!isTicked(field) && shareLine(text, field))));
}

/**
 * Those of a container's controls that the words may stand for. A row's name stands for any in the row.
 * @type {(words: Words, controls: Element[], around: Element) => Element[]}
 */
function fieldsOfWords(words, controls, around) {
  const {node, isLabel} = words, row = closest(node, at => at.matches('tr, li, [role=row], [role=listitem]'));
  if (!controls.length || (node instanceof Element && holds(node, around)) || (!isLabel && (around === row || (!around.matches('tr') && isRow(around))))) return controls;
  const ahead = piecesFrom(node, false, around), behind = piecesFrom(node, true, around);
  const own = controls.filter(control => {
    const field = isEntry(control) ? control : control.querySelector('[type=radio], [role=radio]') ?? control;
    const [after, before] = [ahead, behind].map(pieces => pieces.findIndex(piece => holds(piece, field)));
    const caption = after >= 0 && !isLabel && isTicked(control) && ahead[after + 1];
    if (caption && !isEntry(caption) && shareLine(caption, field) && !shareLine(node, field)) return false;
    if (controls.length === 1 && !around.matches('body, table, tbody, dl') && hasBoxToItself(words, field, ahead, behind)) return true;
    return after >= 0 ? leadsTo(words, ahead.slice(0, after), field) : before >= 0 ? trails(words, behind, before, ahead[0]) : holds(field, node);
  });
  return !own.length || leavesNoDoubt(words, own[0], ahead[0], behind) ? own
    : controls.filter(control => own.includes(control) || (!hasName(control) && !(isTicked(control) && shareLine(node, own[0]) && !shareLine(node, control))));
}

/**
 * For messages: the short text just before a field that has no name.
 * @param {Element} field
 */
function wordsBefore(field) {
  const [text] = piecesFrom(field, true, undefined, 1), words = text instanceof Text ? lastSentenceOf(text).replace(COLON_AT_END, '') : '';
  return words && words.length <= LONGEST_LABEL && (readsAsLabel(text) || shareLine(text, field)) ? words : '';
}
