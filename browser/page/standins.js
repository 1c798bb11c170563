// Words that name no suitable control, and the controls that they stand for.

/** @type {(container: Element, purpose: string) => Element[]} */
function gatherSuitable(container, purpose) {
  const inner = rootsOf(document).filter(root => root instanceof ShadowRoot && holds(container, root.host));
  const controls = [container, ...inner].flatMap(root => [...root.querySelectorAll(CONTROLS)])
    .filter(element => SUITS[purpose](element) && isAtHand(element, purpose));
  const radios = purpose === 'form' && controls.length > 1 && controls.every(element => roleOf(element) === 'radio');
  const all = new Set(controls);
  return radios ? [container] : controls.filter(element => !closest(element.parentElement, at => all.has(at)));
}

const suitableFor = remembering((/** @type {string} */ purpose) => remembering((/** @type {Element} */ container) => gatherSuitable(container, purpose)));

/** @type {(container: Element, purpose: string) => Element[]} */
const suitableIn = (container, purpose) => suitableFor(purpose)(container);

/** @param {Element} control */
const hasShownLabel = control => labelsOf(control).some(label => /\S/.test(shownText(label, 1)));

/**
 * A column's heading names the controls under it that have no label of their own.
 * @type {(text: Element, purpose: string) => Element[]}
 */
function controlsUnder(text, purpose) {
  const {heading, table} = columnOf(text);
  if (!heading || suitableIn(heading, purpose).length) return [];
  const {left, right} = heading.getBoundingClientRect();
  return suitableIn(table, purpose).filter(control => {
    const cell = control.closest('td, [role=cell], [role=gridcell]'), {x} = middleOf((cell ?? control).getBoundingClientRect());
    return !!cell && x > left && x < right && !hasShownLabel(control) && (cellsInRecord(table, heading, cell)?.includes(cell) ?? true);
  });
}

/**
 * Text that names no suitable control stands for those in its smallest container that has any. One that has a
 * label of its own is that label's, unless they are neighbours and the text is no other field's or button's.
 * @type {(match: Named, target: Target, purpose: string) => Element[]}
 */
function standIns(match, {by, text: written = ''}, purpose) {
  const text = match.element, column = controlsUnder(text, purpose);
  if (column.length) return column;
  const isFormPart = isField(text) || isTicked(text) || text.matches('form :is(input, button:not([type=button]))');
  for (let container = /** @type {Element | null} */ (text), steps = 0; container; container = parentOf(container), steps++) {
    const around = container, controls = suitableIn(around, purpose);
    if (!controls.length) continue;
    const far = around === document.body || steps > 2 || isFormPart;
    const words = wordsAt(match, needleFor(by, written));
    if (controls.length > 1 && far && !words.isLabel) return [];
    const own = fieldsOfWords(words, controls, around).filter(control => !inOtherItem(around, text, control) && !(far && hasShownLabel(control)));
    // A box such as "Keep private" after a field is an extra, with words of its own.
    return own.filter(control => !isTicked(control) || !hasShownLabel(control) || isTicked(own[0]) || hasShownLabel(own[0]));
  }
  return [];
}
