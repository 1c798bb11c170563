// Waiting until nothing in this frame is pending that could still change it. hook/ knows what the page's
// scripts have set going, and the runner knows what is being loaded.

/** @typedef {{kind: string, name: string, label: string, byInput?: boolean, afterInput?: boolean}} Pending */

const ONLY_COLOUR = /color|^(background.*|.*shadow|outline.*|.*filter|fill.*|stroke.*|textDecoration.*|.*radius|offset|computedOffset|easing|composite)$/i;
const LONGEST_FRAME = 100;
const SCRIPT_START = 1000;
const LOAD_LABEL = 'the page to finish loading';

/** @param {number} milliseconds */
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

const turns = once(() => {
  const channel = new MessageChannel(), waiting = /** @type {(() => void)[]} */ ([]);
  channel.port1.onmessage = () => waiting.shift()?.();
  return {port: channel.port2, waiting};
});

/** @returns {Promise<void>} once the tasks that are queued now have run */
function nextTask() {
  return new Promise(resolve => {
    turns().waiting.push(resolve);
    turns().port.postMessage(0);
  });
}

/** A frame of another origin gets no animation frames while it is out of view. */
async function nextFrame() {
  await Promise.race([new Promise(requestAnimationFrame), pause(LONGEST_FRAME)]);
  await nextTask();
}

let hookAnswer = '';

/** @param {boolean} [watch] whether to be told of the next thing that ends, and to take the hook's lessons */
function askHook(watch = false) {
  performance.dispatchEvent(new CustomEvent('callsheet-ask', {detail: watch ? 'watch' : ''}));
  const [head, ...rows] = hookAnswer.trimEnd().split('\n').map(line => line.split('\t'));
  const [activity, hasShadowRoots, awaitsLoad, inputLingers, sinceTick = Infinity] = head.map(Number);
  /** @type {Pending[]} */
  const items = rows.map(([kind, name, label, byInput, afterInput]) => ({kind, name, label, byInput: byInput === '1', afterInput: afterInput === '1'}));
  return {activity, hasShadowRoots, awaitsLoad, inputLingers, sinceTick, items};
}

const tellHookOfInput = () => performance.dispatchEvent(new CustomEvent('callsheet-input'));

/** @type {(() => void) | undefined} */
let wakeSettling;

/** @type {WeakSet<EventTarget>} */
const scriptsRun = new WeakSet();
let parsed = document.readyState === 'complete';

function listenForProgress() {
  /** @param {Event} event */
  const onLoaded = ({target}) => {
    if (target instanceof HTMLScriptElement) scriptsRun.add(target);
    wakeUp();
  };
  performance.addEventListener('callsheet-answer', event => { hookAnswer = /** @type {CustomEvent} */ (event).detail; });
  performance.addEventListener('callsheet-progress', wakeUp);
  document.addEventListener('DOMContentLoaded', () => { parsed = true; wakeUp(); });
  document.addEventListener('readystatechange', wakeUp);
  for (const type of ['load', 'error']) document.addEventListener(type, onLoaded, true);
}

/** @param {Animation} animation */
function movesThings(animation) {
  const frames = animation.effect instanceof KeyframeEffect ? animation.effect.getKeyframes() : [];
  return frames.some(frame => Object.keys(frame).some(name => name === 'opacity' ? Number(frame.opacity) === 0 : !ONLY_COLOUR.test(name)));
}

/**
 * One that will outlast our patience, such as a toast's countdown bar, is background from the start.
 * @param {number} patience
 */
function finiteAnimations(patience) {
  forgetPage();
  return rootsOf(document).flatMap(root => root.getAnimations()).filter(animation => {
    const {endTime = Infinity} = animation.effect?.getComputedTiming() ?? {};
    const left = (Number(endTime) - Number(animation.currentTime)) / Math.abs(animation.playbackRate);
    return animation.playState === 'running' && animation.timeline instanceof DocumentTimeline && left <= patience && movesThings(animation);
  });
}

/** @param {Animation} animation */
function describeAnimation(animation) {
  const name = animation instanceof CSSAnimation ? animation.animationName : animation instanceof CSSTransition ? animation.transitionProperty : animation.id;
  const label = name ? `the animation of "${name}"` : 'an animation';
  return {kind: 'animation', name: label, label};
}

/**
 * @typedef {object} Patience
 * @property {number} settle milliseconds for anything
 * @property {number} input milliseconds for the requests that input has started
 * @property {string[]} ignored names of what has been waited for in vain before
 * @property {string[]} scripts addresses of scripts that have just arrived, and may not have run yet
 */

/** @type {Set<string>} requests that a reading step has waited for in vain */
const unanswered = new Set();

/** @type {(patience: Patience, elapsed: number) => {items: Pending[], lessons: string[], activity: number}} */
function pendingNow(patience, elapsed) {
  const {items, activity, awaitsLoad} = askHook(true);
  const lessons = items.filter(item => item.kind === 'lesson').map(item => item.name);
  if (document.readyState !== 'complete' && (!parsed || awaitsLoad)) {
    items.push({kind: 'load', name: `load ${location.origin}${location.pathname}`, label: LOAD_LABEL});
  }
  for (const script of patience.scripts.length && elapsed < SCRIPT_START ? document.scripts : []) {
    if (patience.scripts.includes(script.src) && !scriptsRun.has(script) && !script.noModule) items.push({kind: 'script', name: script.src, label: script.src});
  }
  for (const animation of finiteAnimations(patience.settle)) {
    items.push(describeAnimation(animation));
    for (const type of ['finish', 'cancel']) animation.addEventListener(type, wakeUp);
  }
  return {items: items.filter(item => item.kind !== 'lesson'), lessons, activity};
}

const wakeUp = () => wakeSettling?.();

/** @param {number} milliseconds */
function progress(milliseconds) {
  return new Promise(resolve => {
    const timer = setTimeout(resolve, milliseconds);
    wakeSettling = () => resolve(clearTimeout(timer));
  });
}

/**
 * Whether the page lets one round of its queued tasks pass without starting anything or changing.
 * @param {number} activity
 */
async function staysQuiet(activity) {
  let changed = false;
  const observer = new MutationObserver(() => { changed = true; });
  observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
  await nextTask();
  observer.disconnect();
  return !changed && askHook().activity === activity;
}

/** The browser gives a field its automatic focus with the page's first frame. */
let focusGiven = false;

async function letFocusBeGiven() {
  if (focusGiven || document.readyState === 'loading') return;
  focusGiven = true;
  if (!focusedElement() && document.querySelector('[autofocus]')) await nextFrame();
}

/**
 * A module that no element loaded tells nobody when it has run, and is given a frame to do so.
 * @param {string[]} scripts
 */
async function letModulesRun(scripts) {
  const loaded = new Set(Array.from(scripts.length ? document.scripts : [], script => script.src));
  if (scripts.some(address => !loaded.has(address))) await nextFrame();
}

/** @type {(item: Pending, ignored: Set<string>) => boolean} */
const isWork = (item, ignored) => !ignored.has(item.name) || (item.kind === 'timer' && !!item.byInput);

/** @type {(item: Pending, ignored: Set<string>) => boolean} */
const isOwed = (item, ignored) => item.kind === 'request' && !unanswered.has(item.name) && !!(item.byInput || (item.afterInput && !ignored.has(item.name)));

let settlings = 0;

/** @param {Patience} patience */
async function settle(patience) {
  const turn = ++settlings, start = performance.now(), ignored = new Set(patience.ignored);
  const waited = /** @type {Record<string, number>} */ ({}), learnt = /** @type {string[]} */ ([]);
  let end = patience.settle;
  // An aim that came to nothing must not keep a person's own input from the page.
  endWatch();
  await letModulesRun(patience.scripts);
  while (turn === settlings) {
    const elapsed = performance.now() - start, {items, lessons, activity} = pendingNow(patience, elapsed);
    learnt.push(...lessons);
    for (const name of lessons) ignored.add(name);
    const owed = patience.input ? items.filter(item => isOwed(item, ignored)) : [];
    const work = [...new Set([...owed, ...items.filter(item => isWork(item, ignored))])];
    if (!work.length && (await staysQuiet(activity) || ignored.has('changes'))) break;
    if (!work.length) work.push({kind: 'changes', name: 'changes', label: 'the page to stop changing'});
    // What follows from a late answer gets the usual time.
    if (owed.length) end = Math.min(patience.input, elapsed + Math.max(patience.settle, 2 * RECHECK_DELAY));
    if (elapsed >= end) {
      for (const item of owed) unanswered.add(item.name);
      return {waited, learnt, pending: work.slice(0, 50).map(({name, label}) => ({name, label: shorten(label, 300)}))};
    }
    if (work[0].kind !== 'changes') await progress(Math.min(end - elapsed, RECHECK_DELAY));
    // An animation's end is told to the page with the next frame, and the rest within the running task.
    await (work.some(item => item.kind === 'animation') ? nextFrame() : nextTask());
    const label = shorten(work[0].label, 300);
    waited[label] = (waited[label] ?? 0) + performance.now() - start - elapsed;
  }
  await letFocusBeGiven();
  return {waited, learnt, pending: []};
}
