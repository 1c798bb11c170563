// Noticing what shows only because of where the pointer rests. Other sites' style sheets cannot be read, nor
// what a script will do, so the page is compared with how it was a moment ago.

const LOOK_EVERY_MS = 200, AT_ONCE_MS = 300, SLOWEST_MENU_MS = 1000, SLOWEST_ANSWER_MS = 1500, WIDEST_GAP_TO_MENU = 24;
const RUN_LENGTH = 50, MOST_LOOKED_INTO = 2000, REST_PER_WORK = 9;

/** @typedef {{hit: Element, time: number}} Visit the pointer's coming to an element */

/** @typedef {{opener: Element, area: Element}} Cause what the pointer was on, and where else it would do the same */

/** @type {Map<Element, Cause>} the parts of the page that the pointer has brought out, while they show */
const revealed = new Map();

/** @type {Visit[]} the last two since a press or a key, the latest first */
let visits = [];

let lastInputTime = -Infinity, lookTime = 0, entryTime = -1, lookEnd = 0;

/** Read once for each look, since asking costs as much as measuring an element. */
let windowHeight = 0, scrolledBy = 0;

/** @type {Map<Element, boolean>} what showed at the last look, and whether its children were looked at */
let lastSight = new Map();

/** @typedef {{sight: Map<Element, boolean>, left: number}} Look with how many more elements it may look into */

/** @param {Element} element 1 below the window and -1 above it; what lies above the page itself is hidden there */
function sideOf(element) {
  const box = element.getBoundingClientRect();
  return !hasArea(box) ? 0 : box.top > windowHeight ? 1 : box.bottom < 0 && box.bottom + scrolledBy > 0 ? -1 : 0;
}

/** @param {Element[]} run of siblings; only its ends are measured, since a list may have thousands of rows */
function staysOutOfView(run) {
  const side = run.length === RUN_LENGTH && run.every(child => lastSight.get(child) === false) && sideOf(run[0]);
  return !!side && side === sideOf(run[RUN_LENGTH - 1]);
}

/** @type {(parent: Element, look: Look) => Look} */
function gatherSight(parent, look) {
  const children = elementsIn(parent);
  look.sight.set(parent, true);
  look.left--;
  for (let start = 0; start < children.length; start += RUN_LENGTH) {
    const run = children.slice(start, start + RUN_LENGTH), isAway = look.left <= 0 || staysOutOfView(run);
    for (const child of run) {
      if (isAway || look.left <= 0 || sideOf(child)) look.sight.set(child, false);
      else if (isShown(child)) gatherSight(child, look);
    }
  }
  return look;
}

/** @param {Element} parent stepping is several times quicker than going through a list of nodes */
function elementsIn(parent) {
  if (parent instanceof HTMLSlotElement) return Array.from(childrenOf(parent)).filter(node => node instanceof Element);
  const elements = [];
  for (let child = (parent.shadowRoot ?? parent).firstElementChild; child; child = child.nextElementSibling) elements.push(child);
  return elements;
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
  [windowHeight, scrolledBy] = [innerHeight, scrollY];
  const {sight} = gatherSight(document.body, {sight: new Map(), left: MOST_LOOKED_INTO});
  for (const part of revealed.keys()) if (!sight.has(part)) revealed.delete(part);
  for (const part of sight.keys()) if (!lastSight.has(part) && lastSight.get(parentOf(part) ?? part)) noteAppearance(part);
  lastSight = sight;
  lookEnd = performance.now();
}

/** A large page is left most of the time for its own work, but a menu must be noticed while it can be put down to the pointer. */
function lookIfRested() {
  const rest = REST_PER_WORK * (lookEnd - lookTime), isAwaited = visits[0]?.time > lookTime - SLOWEST_MENU_MS;
  if (performance.now() - lookEnd >= (isAwaited ? Math.min(rest, LOOK_EVERY_MS) : rest)) lookForRevealed();
}

/** @param {PointerEvent} event a page that loads or changes under a pointer at rest gets a `pointerover`, but no move with it */
function notePointer(event) {
  if (event.type === 'pointerover') entryTime = event.timeStamp;
  if (event.type !== 'pointermove' || event.timeStamp !== entryTime) return;
  visits = [{hit: hitBy(event), time: performance.now()}, ...visits.slice(0, 1)];
  // The page's own listeners have yet to hear of it.
  setTimeout(lookIfRested);
}

/** What shows from now on is the answer to a press or a key. */
function noteInput() {
  if (visits.length) lookForRevealed();
  visits = [];
  lastInputTime = performance.now();
}

function keepLooking() {
  setInterval(lookIfRested, LOOK_EVERY_MS);
}

/** @type {(node: Node, element: Element) => boolean} whether a run may not yet see the node when it looks for the element */
const showsAfter = (node, element) => !!closest(node, at => revealed.has(at) && !holds(at, element));
