// Noticing what shows only because of where the pointer rests. Other sites' style sheets cannot be read, nor
// what a script will do, so the page is compared with how it was a moment ago.

const LOOK_EVERY_MS = 200, AT_ONCE_MS = 300, SLOWEST_MENU_MS = 1000, SLOWEST_ANSWER_MS = 1500, WIDEST_GAP_TO_MENU = 24;

/** @typedef {{hit: Element, time: number}} Visit the pointer's coming to an element */

/** @typedef {{opener: Element, area: Element}} Cause what the pointer was on, and where else it would do the same */

/** @type {Map<Element, Cause>} the parts of the page that the pointer has brought out, while they show */
const revealed = new Map();

/** @type {Visit[]} the last two since a press or a key, the latest first */
let visits = [];

let lastInputTime = -Infinity, lookTime = 0, pointerPlace = '';

/** @type {Map<Element, boolean>} what showed at the last look, and whether its children were looked at */
let lastSight = new Map();

/** @type {(parent: Element, sight: Map<Element, boolean>) => Map<Element, boolean>} */
function gatherSight(parent, sight) {
  sight.set(parent, true);
  for (const child of Array.from(childrenOf(parent)).filter(node => node instanceof Element)) {
    const box = child.getBoundingClientRect();
    if (hasArea(box) && (box.top > 2 * innerHeight || (box.bottom < -innerHeight && box.bottom + scrollY > 0))) sight.set(child, false);
    else if (isShown(child)) gatherSight(child, sight);
  }
  return sight;
}

/** @param {Element} element */
const isOutOfFlow = element => /absolute|fixed/.test(styleOf(element).position);

/** @param {Element} part one with no size of its own only wraps what floats */
const floats = part => isOutOfFlow(part) || !hasArea(part.getBoundingClientRect());

/** @type {(one: Edges, other: Edges) => boolean} */
function adjoin(one, other) {
  const {left, right, top, bottom} = overlap(one, other);
  return Math.max(left - right, top - bottom) <= WIDEST_GAP_TO_MENU;
}

/**
 * A script may put its menu anywhere in the document. So may one that answers the last click.
 * @type {(part: Element, opener: Element) => boolean}
 */
function hangsFrom(part, opener) {
  const isUnasked = opener.matches('[aria-haspopup], [aria-expanded]') || lookTime - lastInputTime > SLOWEST_ANSWER_MS;
  return isUnasked && floats(part) && boxesOf(part).some(box => adjoin(box, opener.getBoundingClientRect()));
}

/** @type {(hit: Element) => Element | null} an item of a menu does not stand for the control that the menu lies in */
function pointedAt(hit) {
  const pressed = pressedBy(hit);
  return pressed && showsAfter(hit, pressed) ? hit : pressed;
}

/** @type {(element: Element, besides?: Element) => boolean} */
const hasFewWords = (element, besides) => shownText(element, LONGEST_ROW, at => at === besides).trim().length < LONGEST_ROW;

/** @type {(part: Element, visit: Visit) => Cause | undefined} */
function causeIn(part, {hit, time}) {
  const host = closest(part, at => holds(at, hit)), pressed = pointedAt(hit), before = part.previousElementSibling;
  if (!host || host === part || !lastSight.has(hit) || isTextField(hit)) return undefined;
  // Much that takes room in the page, or anything that is late to, has been loaded.
  if (floats(part) ? lookTime - time > SLOWEST_MENU_MS : lookTime - time > AT_ONCE_MS || !hasFewWords(part)) return undefined;
  const isSmall = !host.matches('body, main') && hasFewWords(host, part);
  if (!isSmall && !host.matches(ROWS_OF_LISTS)) return pressed && hangsFrom(part, pressed) ? {opener: pressed, area: pressed} : undefined;
  const area = before && holds(before, hit) ? before : host;
  const words = textsOf(area).find(text => /\S/.test(text.data) && lastSight.has(parentOf(text) ?? area) && isShown(text));
  return {opener: pressed ?? (words && pointedAt(parentOf(words) ?? area)) ?? hit, area};
}

/** @param {Element} part */
function noteAppearance(part) {
  const [cause] = visits.flatMap(visit => causeIn(part, visit) ?? []);
  if (!cause) return;
  revealed.set(part, cause);
  // It has been closed since the last step, perhaps by that step.
  if (restsOn && holds(part, restsOn)) restsOn = undefined;
}

function lookForRevealed() {
  if (!document.body || document.hidden || document.readyState === 'loading') return;
  lookTime = performance.now();
  forgetPage();
  const sight = gatherSight(document.body, new Map());
  for (const part of revealed.keys()) if (!sight.has(part)) revealed.delete(part);
  for (const part of sight.keys()) if (!lastSight.has(part) && lastSight.get(parentOf(part) ?? part)) noteAppearance(part);
  lastSight = sight;
}

/** @param {PointerEvent} event it also comes when the page changes under a pointer at rest */
function notePointer(event) {
  const place = `${event.screenX} ${event.screenY}`, hasMoved = place !== pointerPlace;
  pointerPlace = place;
  if (event.type !== 'pointerover' || !hasMoved) return;
  visits = [{hit: hitBy(event), time: performance.now()}, ...visits.slice(0, 1)];
  lookForRevealed();
  // The page's own listeners have yet to hear of it.
  setTimeout(lookForRevealed);
}

/** What shows from now on is the answer to a press or a key. */
function noteInput() {
  if (visits.length) lookForRevealed();
  visits = [];
  lastInputTime = performance.now();
}

function watchRevealing() {
  for (const type of ['pointerover', 'pointermove']) addEventListener(type, event => event.isTrusted && notePointer(/** @type {PointerEvent} */ (event)), true);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, event => event.isTrusted && noteInput(), true);
  addEventListener('DOMContentLoaded', lookForRevealed);
  setInterval(lookForRevealed, LOOK_EVERY_MS);
}

/** @type {(node: Node, element: Element) => boolean} whether a run may not yet see the node when it looks for the element */
const showsAfter = (node, element) => !!closest(node, at => revealed.has(at) && !holds(at, element));
