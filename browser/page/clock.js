// Runs beside the page's own scripts, before them, in tests that set the clock. Time goes on at its usual pace
// from wherever it is put. Orders come as events on `performance`: "set OFFSET" or "advance MILLISECONDS".
(() => {
  'use strict';

  /** @typedef {{callback: Function, given: any[], due: number, every?: number, real: number}} Timer */

  const MOST_TURNS = 100000;
  const {Date: RealDate, Map, Proxy, Event, MessageChannel, Promise, performance, setTimeout, clearTimeout, reportError} = window;
  const {apply, construct} = Reflect;
  const realNow = RealDate.now, realElapsed = performance.now.bind(performance);

  // A popup keeps its first window object for its first real page.
  if (!performance.dispatchEvent(new Event('callsheet-clock', {cancelable: true}))) return;

  /** @type {Map<number, Timer>} */
  const timers = new Map();
  let offset = 0, skipped = 0;
  const now = () => Math.floor(realNow() + offset), elapsed = () => realElapsed() + skipped;

  window.Date = new Proxy(RealDate, {
    construct: (original, given, target) => construct(original, given.length ? given : [now()], target),
    apply: () => new RealDate(now()).toString(),
  });
  RealDate.prototype.constructor = window.Date;
  RealDate.now = now;
  performance.now = elapsed;

  const formatter = Intl.DateTimeFormat.prototype, format = Object.getOwnPropertyDescriptor(formatter, 'format')?.get;
  Object.defineProperty(formatter, 'format', {get() { return (date = now()) => format?.call(this)(date); }});

  const instants = /** @type {any} */ (window).Temporal;
  if (instants) {
    const instant = instants.Now.instant = () => instants.Instant.fromEpochMilliseconds(now());
    const zoned = instants.Now.zonedDateTimeISO = (zone = instants.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    for (const kind of ['PlainDateTime', 'PlainDate', 'PlainTime']) {
      instants.Now[`p${kind.slice(1)}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`to${kind}`]();
    }
  }

  /** @type {(id: number, timer: Timer) => void} */
  function arm(id, timer) {
    clearTimeout(timer.real);
    timer.real = setTimeout(() => fire(id, timer), Math.ceil(timer.due - elapsed()));
  }

  /** @type {(id: number, timer: Timer) => void} */
  function fire(id, timer) {
    clearTimeout(timer.real);
    if (timer.every === undefined) {
      timers.delete(id);
    } else {
      timer.due = Math.max(timer.due + timer.every, elapsed());
      arm(id, timer);
    }
    apply(timer.callback, window, timer.given);
  }

  for (const name of /** @type {const} */ (['setTimeout', 'setInterval'])) {
    window[name] = new Proxy(window[name], {
      apply(original, self, [callback, wait, ...given]) {
        if (typeof callback !== 'function') return apply(original, self, [callback, wait]);
        const delay = Math.max(wait | 0, 0), every = name === 'setInterval' ? Math.max(delay, 4) : undefined;
        const id = setTimeout(() => fire(id, timer), delay), timer = {callback, given, due: elapsed() + delay, every, real: id};
        timers.set(id, timer);
        return id;
      },
    });
  }

  for (const name of /** @type {const} */ (['clearTimeout', 'clearInterval'])) {
    window[name] = new Proxy(window[name], {
      apply(original, self, [id]) {
        clearTimeout(timers.get(+id)?.real ?? id);
        timers.delete(+id);
      },
    });
  }

  // Animations subtract performance.now() from the time of their frame.
  window.requestAnimationFrame = new Proxy(window.requestAnimationFrame, {
    apply: (original, self, [callback]) =>
      apply(original, self, [typeof callback === 'function' ? (/** @type {number} */ time) => callback(time + skipped) : callback]),
  });

  /** What a timer has set going gets its turn before the next timer does. */
  function letPageRun() {
    const {port1, port2} = new MessageChannel();
    port2.postMessage(0);
    return new Promise(resolve => { port1.onmessage = resolve; });
  }

  /** @param {number} milliseconds */
  async function advance(milliseconds) {
    let left = milliseconds;
    /** @param {number} jump */
    const skip = jump => { left -= jump; skipped += jump; offset += jump; };
    for (let turn = 0; turn < MOST_TURNS && left > 0; turn++) {
      const [id, next] = [...timers].reduce((first, other) => other[1].due < first[1].due ? other : first, [0, /** @type {Timer} */ ({due: Infinity})]);
      if (next.due > elapsed() + left) break;
      skip(Math.max(next.due - elapsed(), 0));
      try {
        fire(id, next);
      } catch (error) {
        reportError(error);
      }
      await (turn < 200 ? letPageRun() : null);
    }
    skip(left);
    timers.forEach((timer, id) => arm(id, timer));
  }

  performance.addEventListener('callsheet-clock', async event => {
    const [verb, amount] = (/** @type {CustomEvent} */ (event).detail ?? '').split(' ');
    event.preventDefault();
    if (verb === 'set') offset = +amount;
    if (verb === 'advance') await advance(+amount);
    performance.dispatchEvent(new Event('callsheet-clock-moved'));
  });
})();
