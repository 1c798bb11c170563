// A code or a number that is typed across a row of small boxes, each of which passes the focus to the next.

const MOST_IN_BOX = 6, DEPTH_OF_BOXES = 3, LONGEST_HANDOVER = 1000;

/** @param {Element} field */
const isSmallBox = field => field instanceof HTMLInputElement && isTextField(field) && isShown(field) &&
  ((field.maxLength > 0 && field.maxLength <= MOST_IN_BOX) || field.offsetWidth <= MOST_IN_BOX * parseFloat(styleOf(field).fontSize));

/** @param {Element} field */
function isOneOfBoxes(field) {
  if (!isSmallBox(field)) return false;
  const around = /** @type {Element} */ (pathTo(field).slice(-DEPTH_OF_BOXES - 1)[0]);
  const fields = gatherRoots(around.shadowRoot ?? around, []).flatMap(root => [...root.querySelectorAll('input')]);
  const next = fields.slice(fields.findIndex(one => one === field) + 1).find(isShown);
  return !!next && isSmallBox(next) && next.getBoundingClientRect().top < field.getBoundingClientRect().bottom;
}

/**
 * A key that came before the page's timer has moved the focus would be lost in a full box.
 * @param {Ending | null} [last]
 */
async function afterKeyInBox(last) {
  const after = await afterInput(last), end = performance.now() + LONGEST_HANDOVER;
  const mayYetMove = () => [lastKeyed, null].includes(focusedElement()) && askHook(true).items.some(item => item.kind === 'timer' && item.byInput);
  while (performance.now() < end && mayYetMove()) await progress(RECHECK_DELAY);
  return after;
}
