// Hearing the person's input before the page does, and telling the runner. Only `record` has these scripts.

/**
 * @typedef {object} Told
 * @property {Step} [step]
 * @property {string} [subject] the element that it acts on, by a name that no other has
 * @property {number} [replaces] how many of the last steps it stands for, if they have the same subject
 * @property {string} [secret] the label of the field, whose value is left out
 * @property {{number: string, step: Step}} [serial] a number in the step that the site seems to have just given out, and the step without it
 * @property {string} [tool] the one that is chosen now
 * @property {string} [place] where the person has put the toolbar
 * @property {string} [miss] what to say of a click that the tool could not use
 * @property {Step} [pager] the option that leads the last `extract` to more rows
 * @property {string} [note] what that `extract` takes
 * @property {boolean} [undo]
 * @property {string} [asked] where the page itself is sending the tab
 */

/** @type {WeakMap<Element, string>} */
const subjects = new WeakMap();

/** @type {Element | undefined} */
let lastSubject;

/** @param {Told} told the function exists in this world alone, out of the page's reach */
const tell = told => Reflect.get(globalThis, 'callsheetTell')(JSON.stringify({...told, size: window === top ? {width: innerWidth, height: innerHeight} : undefined}));

/** @type {(element: Element, step: Step, more?: {replaces?: number, secret?: string, stays?: boolean}) => void} */
function tellAction(element, step, {stays, ...more} = {}) {
  tellTyping();
  if (!subjects.has(element)) subjects.set(element, crypto.getRandomValues(new Uint32Array(2)).join());
  // Typing after a key or a second click starts a step of its own.
  typing = restsOn = undefined;
  lastSubject = element;
  tell({step, subject: stays ? '' : subjects.get(element), ...more});
}

/** @param {Event} event */
const hitBy = event => /** @type {Element} */ (event.composedPath().find(at => at instanceof Element) ?? document.documentElement);

/** @type {(event: Event, then: () => void) => void} if the page prevents what the browser would do */
function ifPageTakes(event, then) {
  const stop = new AbortController();
  const decide = () => {
    if (!stop.signal.aborted && event.defaultPrevented) then();
    stop.abort();
  };
  addEventListener(event.type, decide, {signal: stop.signal});
  setTimeout(decide);
}

/** The browser does not say who has started a move through the history or within a document, but the page knows. */
function watchNavigation() {
  if (window !== top) return;
  Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', (/** @type {any} */ event) => {
    tellTyping();
    if (event.isTrusted && (!event.userInitiated || event.sourceElement)) tell({asked: event.destination.url});
  });
}

/** @type {(listener: (event: any) => unknown) => (event: Event) => void} */
const ifReal = listener => event => {
  forgetPage();
  if (event.isTrusted) listener(event);
};

/** @param {AbortSignal} signal */
function listenToWindow(signal) {
  /** @type {(types: string[], listener: (event: any) => unknown, capture?: boolean) => void} */
  const on = (types, listener, capture = true) => types.forEach(type => addEventListener(type, listener, {capture, signal}));
  // First, since a press is worded by what has been noticed up to it.
  on(['pointerover', 'pointermove'], ifReal(notePointer));
  on(['pointerdown', 'keydown'], ifReal(noteInput));
  const listeners = {
    pointerdown: onPointerDown, pointerup: onPointerUp, pointermove: onPointerMove, dblclick: onDoubleClick,
    contextmenu: onContextMenu, dragstart: onDragStart, drop: onDrop,
    keydown: onKeyDown, keyup: onKeyUp, beforeinput: onBeforeInput, input: onInput,
    paste: noteEditInEditor, cut: noteEditInEditor, blur: rereadEditor,
  };
  for (const [type, listener] of Object.entries(listeners)) on([type], ifReal(listener));
  on(['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'auxclick', 'dblclick'], ifReal(keepFromPage));
  on(['click'], onAnyClick);
  on(['DOMContentLoaded'], lookForRevealed);
  on(['DOMContentLoaded'], drawToolbar);
  on(['load', 'resize'], dodgeButtons, false);
  on(['scrollend'], dodgeButtons);
  on(['scroll', 'resize'], drawTaken);
}

/** document.open(), with which editors fill their frames, removes every listener but leaves observers alone. */
function keepListening() {
  let listening = new AbortController();
  listenToWindow(listening.signal);
  new MutationObserver(changes => {
    if (!changes.some(change => change.removedNodes.length)) return;
    listening.abort();
    listening = new AbortController();
    listenToWindow(listening.signal);
  }).observe(document, {childList: true});
}

function startRecording() {
  keepListening();
  keepLooking();
  watchPasswordFields();
  watchNavigation();
  return (/** @type {string} */ name, /** @type {any} */ given) => name === 'chosenFile' ? chosenFiles[given] : showToolbar(given);
}
