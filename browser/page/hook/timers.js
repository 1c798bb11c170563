// Timers, and telling those that are work from a ticker, which never ends.

/**
 * Timers of one kind that follow one another without a break.
 * @typedef {{since: number, ended: number, idleTurns: number, changes: number, elements: number}} Chain
 */

const LONGEST_TIMER = 1000;
const CHAIN_GAP = 100;
const CHAIN_LIFE = 1000;
const GROWING_CHAIN_LIFE = 3000;
const IDLE_TURNS = 10;

/** @type {Map<string, Chain>} */
const chains = pin(new Map());
/** @type {Map<number, Work>} timeouts and intervals, which share their numbers */
const timeouts = pin(new Map());
let changes = 0, elements = 0;

/** @param {MutationRecord[]} records */
function countChanges(records) {
  changes += records.length;
  for (const {addedNodes, removedNodes} of records) {
    for (const node of addedNodes) elements += +(node.nodeType === 1);
    for (const node of removedNodes) elements -= +(node.nodeType === 1);
  }
}

/** @type {MutationObserver | undefined} */
let observer;

// Only a page whose timers repeat pays for being observed.
function catchUpOnChanges() {
  if (observer) return countChanges(observer.takeRecords());
  observer = new MutationObserver(countChanges);
  observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
}

/**
 * A chain is work while it is young, and for longer while it adds to the page or is a series of awaited pauses
 * that input began. Then it is a ticker.
 * @type {(chain: Chain, work: Work, awaited: boolean) => boolean}
 */
function isTicker(chain, work, awaited) {
  catchUpOnChanges();
  const life = elements > chain.elements || (awaited && work.byInput) ? GROWING_CHAIN_LIFE : CHAIN_LIFE;
  chain.idleTurns = changes === chain.changes ? chain.idleTurns + 1 : 0;
  chain.changes = changes;
  chain.elements = elements;
  return now() - chain.since >= life || (chain.idleTurns >= IDLE_TURNS && !work.byInput);
}

/** @type {(callback: Function, delay: number, label: string) => Work} */
function describeTimer(callback, delay, label) {
  const source = apply(sourceOf, callback, []);
  const work = describe('timer', `${label} ${source.length} ${apply(slice, source, [0, 80])}`, label);
  const chain = chains.get(work.key);
  if (delay > LONGEST_TIMER) work.background = true;
  if (work.background) return work;
  if (chain && now() - chain.ended < CHAIN_GAP) {
    work.chain = chain;
    work.background = isTicker(chain, work, !callback.name && apply(includes, source, ['[native code]']));
    if (work.background && !work.byInput) lessons.add(work.name);
  } else {
    work.chain = {since: now(), ended: -Infinity, idleTurns: 0, changes, elements};
    remember(chains, work.key, work.chain);
  }
  return work;
}

/**
 * @param {string} start
 * @param {string[]} stops
 * @param {Map<number, Work>} timers
 * @param {(delay: number) => string} labelFor
 */
function wrapTimer(start, stops, timers, labelFor) {
  const repeats = start === 'setInterval';
  wrap(window, start, (call, given) => {
    const callback = given[0], delay = +given[1] || 0;
    if (typeof callback !== 'function') return call();
    let work = describeTimer(callback, delay, labelFor(delay));
    // Libraries such as RxJS wait once with an interval, so its first turn counts. A clock's does not.
    if (repeats && !work.byInput && delay >= LONGEST_TIMER) work.background = true;
    /** @type {(this: any, ...more: any[]) => any} */
    given[0] = function (...more) {
      if (!repeats) timers.delete(id);
      finish(work);
      try {
        return apply(callback, this, more);
      } finally {
        if (timers.has(id) && !work.background) timers.set(id, work = begin(nextTurn(work, callback, delay)));
      }
    };
    const id = call(given);
    timers.set(id, begin(work));
    return id;
  });
  for (const stop of stops) {
    wrap(window, stop, (call, [id]) => {
      drop(timers.get(+id));
      timers.delete(+id);
      return call();
    });
  }
}

/**
 * An interval is a ticker from the moment that it is seen not to be building anything. One that input has
 * started may also be moving something.
 * @type {(turn: Work, callback: Function, delay: number) => Work}
 */
function nextTurn(turn, callback, delay) {
  const grown = turn.chain?.elements ?? 0, observed = !!observer;
  const next = describeTimer(callback, delay, turn.label);
  if (turn.byInput ? (next.chain?.idleTurns ?? 0) > 1 : observed && elements <= grown) next.background = true;
  if (next.background && !turn.byInput) lessons.add(next.name);
  return next;
}

/** @param {number} delay a timer with next to none only puts work off, and the time goes on that work */
const timerLabel = delay => delay < 20 ? "the page's scripts to finish" : `a timer of ${delay}ms`;

wrapTimer('setTimeout', ['clearTimeout', 'clearInterval'], timeouts, timerLabel);
wrapTimer('setInterval', [], timeouts, delay => `a timer every ${delay}ms`);
wrapTimer('requestAnimationFrame', ['cancelAnimationFrame'], pin(new Map()), () => 'an animation frame');
wrapTimer('requestIdleCallback', ['cancelIdleCallback'], pin(new Map()), () => 'an idle callback');

wrap(taskScheduler && Object.getPrototypeOf(taskScheduler), 'postTask', (call, given) => {
  const callback = given[0], delay = +given[1]?.delay || 0;
  if (typeof callback !== 'function') return call();
  const work = describeTimer(callback, delay, timerLabel(delay));
  given[0] = () => { finish(work); return callback(); };
  begin(work);
  return apply(then, call(given), [undefined, (/** @type {any} */ error) => { drop(work); throw error; }]);
});
