// The page can change between aiming and pressing. A press that lands on something else is kept from the page,
// so the runner can aim again and the target still gets exactly one.

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];

/** @type {{element: Element | null, verdict: string, leftField?: boolean} | undefined} */
let press;

/** @param {Element | null} element null in a frame that the press should only pass through */
function watchPress(element) {
  press = {element, verdict: 'none'};
  beginWatch();
}

/**
 * A page may draw an element anew as the pointer comes over it. Its successor will do.
 * @type {(element: Element, hit: Element) => boolean}
 */
function landsOn(element, hit) {
  forgetPage();
  if (element.isConnected) return reaches(element, hit);
  const index = offered.elements.indexOf(/** @type {Element} */ (chosen)), {elements} = answerNow(offered.question);
  const successor = elements.length === offered.elements.length ? elements[index] : undefined;
  if (!successor || !reaches(surfaceOf(successor) ?? successor, hit)) return false;
  chosen = successor;
  return true;
}

/**
 * Leaving a field can bring up a message that pushes a button away between the press and its release.
 * @type {(element: Element, event: MouseEvent) => boolean}
 */
function slippedAway(element, {clientX, clientY}) {
  forgetPage();
  const {left, right, top, bottom} = element.getBoundingClientRect();
  return isShown(element) && !isField(element) && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

/** @param {Event} event */
function onPress(event) {
  if (!press || !event.isTrusted) return;
  const {element} = press;
  if (press.verdict === 'none' && event.type === 'pointerdown') {
    const focused = focusedElement();
    press.verdict = element && landsOn(element, /** @type {Element} */ (event.composedPath()[0])) ? 'hit' : 'miss';
    press.leftField = !!focused && isTextField(focused);
  } else if (press.verdict === 'hit' && event.type === 'pointerup') {
    if (element && press.leftField && slippedAway(element, /** @type {MouseEvent} */ (event))) press.verdict = 'miss';
    press.leftField = false;
  }
  if (press.verdict !== 'miss') return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @type {Event | undefined} */
let lastInsertion;

/** @param {Event} event */
const onInsertion = event => { lastInsertion = event; };

// Listening starts before the page's scripts do, so as to be first. It starts again after document.open().
function listenForInput() {
  for (const type of ENDINGS) addEventListener(type, countEnding, true);
  for (const type of ['keydown', 'keyup']) addEventListener(type, onKey, true);
  for (const type of PRESS_EVENTS) addEventListener(type, onPress, true);
  addEventListener('beforeinput', onInsertion, true);
}

/** What has come since the last watch was a person's, or strayed here from input to another frame. */
function beginWatch() {
  endingsSeen.clear();
  listenForInput();
}

function endWatch() {
  const watched = {verdict: press?.verdict, typing: keyWatch && {seen: keyWatch.seen, taken: keyWatch.taken, stopped: keyWatch.stopped}};
  press = keyWatch = undefined;
  endingsSeen.clear();
  return watched;
}

/** @param {Ending | null} last */
async function pressVerdict(last) {
  if (last) await delivery(last);
  return {verdict: press?.verdict};
}

/**
 * Ends the watch, gives the page one turn, and tells how things stand.
 * @param {Ending | null} [last] of the input that may still be on its way
 */
async function afterInput(last) {
  if (last) await delivery(last);
  const watched = endWatch();
  await nextTask();
  forgetPage();
  const element = chosen?.isConnected ? chosen : undefined;
  return {
    ...watched,
    refused: lastInsertion?.defaultPrevented,
    value: element && isTextField(element) ? valueOf(element) : undefined,
    checked: element && isChecked(element),
    mixed: element && isMixed(element),
  };
}
