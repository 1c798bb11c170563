// The list of what the page's scripts have set going, and of what caused each.

/**
 * @typedef {object} Work
 * @property {'input' | 'timer' | 'request' | 'task'} kind
 * @property {string} key what a repeat of it has in common with it
 * @property {string} name what is remembered of it, once it has been waited for in vain
 * @property {string} label
 * @property {boolean} byInput whether input set it going, at any remove
 * @property {boolean} background
 * @property {boolean} [afterInput]
 * @property {Chain} [chain]
 */

const MOST_REMEMBERED = 500;
const INPUT_EVENTS = ['pointermove', 'pointerdown', 'pointerup', 'click', 'dblclick', 'contextmenu', 'keydown',
  'keyup', 'beforeinput', 'input', 'change', 'drop'];

/** @type {Set<Work>} */
const pending = pin(new Set());
/** @type {Set<string>} names of what has turned out to be background, since the library last asked */
const lessons = pin(new Set());
/** @type {Work | undefined} whatever woke the code that is running now */
let cause;
let inputs = 0, activity = 0, lastTick = -Infinity;
let watched = false, clearing = false;

/**
 * The cause lasts to the end of the task, which carries it through promises.
 * @param {Work | undefined} work
 */
function runAs(work) {
  cause = work;
  if (clearing || !postTask) return;
  clearing = true;
  postTask(() => { cause = undefined; clearing = false; }, {priority: 'user-blocking'});
}

/** @type {(kind: Work['kind'], key: string, label: string) => Work} */
const describe = (kind, key, label) =>
  ({kind, key, label, name: key, byInput: !!cause?.byInput, background: !!cause?.background});

/** @param {Work} work */
function begin(work) {
  if (!work.background) {
    pending.add(work);
    activity++;
  }
  return work;
}

/** @param {Work | undefined} work */
function drop(work) {
  if (!work || !pending.delete(work)) return;
  activity++;
  if (watched) {
    watched = false;
    tell('callsheet-progress');
  }
}

/** @type {<Value>(map: Map<string, Value>, key: string, value: Value) => void} */
function remember(map, key, value) {
  if (map.size > MOST_REMEMBERED) map.clear();
  map.set(key, value);
}

/** @param {Work} work */
function finish(work) {
  if (work.chain) work.chain.ended = now();
  if (work.kind === 'request') remember(answered, work.key, inputs);
  if (work.kind === 'timer' && work.background) lastTick = now();
  drop(work);
  runAs(work);
}

/**
 * Gives a new promise, so that a rejection which the page ignores is still reported.
 * @type {(promise: any, work: Work, onValue?: (value: any) => void) => any}
 */
const follow = (promise, work, onValue) => apply(then, promise, [
  (/** @type {any} */ value) => { finish(work); onValue?.(value); return value; },
  (/** @type {any} */ error) => { finish(work); throw error; },
]);

/**
 * Work that may never end, and is given a second. After that its kind is not waited for again.
 * @type {(key: string, label: string) => Work}
 */
function beginBriefly(key, label) {
  const work = begin(describe('task', key, label));
  plainTimeout(() => {
    if (pending.has(work)) lessons.add(work.name);
    drop(work);
  }, LONGEST_TIMER);
  return work;
}

function noteInput() {
  inputs++;
  chains.clear();
  runAs({kind: 'input', key: '', name: '', label: '', byInput: true, background: false});
}

/** @param {Event} event */
function onInput(event) {
  if (event.isTrusted) noteInput();
}

function listenForInput() {
  for (let index = 0; index < INPUT_EVENTS.length; index++) listen(window, INPUT_EVENTS[index], onInput);
}

listen(performance, 'callsheet-input', noteInput);
listenForInput();
