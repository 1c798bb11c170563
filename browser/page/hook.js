// Runs beside the page's own scripts, before them, and keeps the list of what they have set going. The
// library, which lives in another world, asks for the list through events on `performance`: both worlds
// share that object, and document.open() leaves its listeners alone.
//
// A page may replace any built-in later, so all that is needed is taken now.
(() => {
  'use strict';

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
  /**
   * Timers of one kind that follow one another without a break.
   * @typedef {{since: number, ended: number, idleTurns: number, changes: number, elements: number}} Chain
   */

  const LONGEST_TIMER = 1000;
  const CHAIN_GAP = 100;
  const CHAIN_LIFE = 1000;
  const GROWING_CHAIN_LIFE = 3000;
  const IDLE_TURNS = 10;
  const MOST_REMEMBERED = 500;
  const INPUT_EVENTS = ['pointermove', 'pointerdown', 'pointerup', 'click', 'dblclick', 'contextmenu', 'keydown',
    'keyup', 'beforeinput', 'input', 'change', 'drop'];

  const {Proxy, CustomEvent, MutationObserver, String, Request, URL, performance, document,
    setTimeout, requestAnimationFrame} = window;
  const {apply, construct} = Reflect;
  const {addEventListener, dispatchEvent} = EventTarget.prototype;
  const {then} = Promise.prototype;
  const {toString: sourceOf} = Function.prototype;
  const now = performance.now.bind(performance);
  const scheduler = /** @type {any} */ (window).scheduler;
  const postTask = scheduler?.postTask.bind(scheduler);
  const {slice, toUpperCase, includes} = String.prototype;

  /**
   * Gives an object its own copy of its methods, which a change to their prototype then leaves alone.
   * @type {<Value extends object>(object: Value) => Value}
   */
  const pin = object => Object.defineProperties(object, Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)));
  /** @type {(pattern: RegExp, replacement: string) => (text: string) => string} */
  function replacing(pattern, replacement) {
    pin(pattern);
    return text => pattern[replaceSymbol](text, replacement);
  }
  /** @type {typeof Symbol.replace} */
  const replaceSymbol = Symbol.replace;
  const onOneLine = replacing(/\s+/g, ' '), withoutQuery = replacing(/[?#].*/, '');
  // A time or a random number in the query only defeats caches.
  const withoutNoise = replacing(/(?<=[?&=])(1\d{12}|0\.\d{6,})(?=&|$)/g, '');

  /** @type {(target: EventTarget, type: string, listener: (event: any) => void) => void} */
  const listen = (target, type, listener) => apply(addEventListener, target, [type, listener, true]);
  /** @type {(type: string, detail?: string) => boolean} */
  const tell = (type, detail) => apply(dispatchEvent, performance, [new CustomEvent(type, {detail, cancelable: true})]);

  // A popup keeps its first window object for its first real page, and would be hooked twice.
  if (!tell('callsheet-hooked')) return;
  listen(performance, 'callsheet-hooked', event => event.preventDefault());

  /** @type {Set<Work>} */
  const pending = pin(new Set());
  /** @type {Map<string, Chain>} */
  const chains = pin(new Map());
  /** @type {Map<string, number>} how many inputs there had been when each request last ended */
  const answered = pin(new Map());
  /** @type {Set<string>} names of what has turned out to be background, since the library last asked */
  const lessons = pin(new Set());
  /** @type {Work | undefined} whatever woke the code that is running now */
  let cause;
  let inputs = 0, activity = 0, changes = 0, elements = 0, lastTick = -Infinity;
  let watched = false, clearing = false, hasShadowRoots = false, awaitsLoad = false;

  // Causes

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

  // Wrapping

  /**
   * A proxy keeps the name, length and native look of what it wraps.
   * @param {any} owner
   * @param {string} name
   * @param {(call: (given?: any[]) => any, given: any[], self: any) => any} around
   */
  function wrap(owner, name, around) {
    if (typeof owner?.[name] !== 'function') return;
    owner[name] = new Proxy(owner[name], {
      apply: (original, self, given) => around((changed = given) => apply(original, self, changed), given, self),
    });
  }

  /**
   * Gives a new promise, so that a rejection which the page ignores is still reported.
   * @type {(promise: any, work: Work, onValue?: (value: any) => void) => any}
   */
  const follow = (promise, work, onValue) => apply(then, promise, [
    (/** @type {any} */ value) => { finish(work); onValue?.(value); return value; },
    (/** @type {any} */ error) => { finish(work); throw error; },
  ]);

  // Timers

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

  const timers = pin(new Map());
  wrapTimer('setTimeout', ['clearTimeout', 'clearInterval'], timers, timerLabel);
  wrapTimer('setInterval', [], timers, delay => `a timer every ${delay}ms`);
  wrapTimer('requestAnimationFrame', ['cancelAnimationFrame'], pin(new Map()), () => 'an animation frame');
  wrapTimer('requestIdleCallback', ['cancelIdleCallback'], pin(new Map()), () => 'an idle callback');

  // Requests

  /** @type {(method: unknown, address: unknown, body: unknown) => Work} */
  function beginRequest(method, address, body) {
    let url = String(address);
    try {
      url = new URL(url, document.baseURI).href;
    } catch {
      // The browser will refuse it in its own way.
    }
    const label = `${apply(toUpperCase, method ?? 'GET', [])} ${url}`;
    const key = `${withoutNoise(label)} ${typeof body === 'string' ? apply(slice, body, [0, 500]) : ''}`;
    const work = describe('request', key, label), before = answered.get(key);
    const isPoll = before === inputs && (cause?.kind === 'timer' || cause?.key === key);
    work.background = isPoll || (work.background && before !== undefined);
    work.name = `${work.byInput ? 'after input ' : ''}${withoutQuery(label)}`;
    work.afterInput = inputs > 0;
    // A chain of timers that gets somewhere is no ticker.
    if (!work.background) chains.clear();
    return begin(work);
  }

  /** @type {WeakMap<object, Work>} the request behind each response, body and reader */
  const origins = pin(new WeakMap());

  wrap(window, 'fetch', (call, [resource, options]) => {
    const request = resource instanceof Request ? resource : undefined;
    const work = beginRequest(options?.method ?? request?.method, request?.url ?? resource, options?.body);
    return follow(call(), work, response => {
      origins.set(response, work);
      if (response.body && !apply(includes, response.headers.get('content-type') ?? '', ['event-stream'])) origins.set(response.body, work);
    });
  });

  for (const name of ['text', 'json', 'blob', 'bytes', 'arrayBuffer', 'formData']) {
    wrap(Response.prototype, name, (call, given, response) =>
      follow(call(), begin({...origins.get(response) ?? describe('task', 'body', 'the body of an answer')})));
  }

  /**
   * Work that may never end, and is given a second. After that its kind is not waited for again.
   * @type {(key: string, label: string) => Work}
   */
  function beginBriefly(key, label) {
    const work = begin(describe('task', key, label));
    setTimeout(() => {
      if (pending.has(work)) lessons.add(work.name);
      drop(work);
    }, LONGEST_TIMER);
    return work;
  }

  // Frameworks read pages piece by piece. What is still flowing after a second is a stream.
  wrap(ReadableStream.prototype, 'getReader', (call, given, stream) => {
    const reader = call(), request = origins.get(stream);
    if (request && !request.background) {
      const work = beginBriefly(`stream ${request.name}`, request.label);
      apply(then, reader.closed, [() => finish(work), () => finish(work)]);
    }
    return reader;
  });

  /** @type {WeakMap<object, any[]>} */
  const opened = pin(new WeakMap());
  /** @type {WeakMap<object, Work>} */
  const sent = pin(new WeakMap());

  /** @param {{target: XMLHttpRequest}} event */
  function onReadyState({target}) {
    const work = sent.get(target);
    if (work && target.readyState === 4) finish(work);
  }

  wrap(XMLHttpRequest.prototype, 'open', (call, given, request) => {
    drop(sent.get(request));
    sent.delete(request);
    opened.set(request, given);
    listen(request, 'readystatechange', onReadyState);
    return call();
  });

  wrap(XMLHttpRequest.prototype, 'send', (call, [body], request) => {
    const [method, url] = opened.get(request) ?? [];
    if (request.readyState !== 1 || sent.has(request)) return call();
    sent.set(request, beginRequest(method, url, body));
    try {
      return call();
    } finally {
      if (request.readyState !== 1) drop(sent.get(request));
    }
  });

  // Other things that answer later

  /** @type {(target: EventTarget, types: string[], work: Work) => void} */
  function finishOn(target, types, work) {
    for (const type of types) apply(addEventListener, target, [type, () => finish(work), {once: true, capture: true}]);
  }

  /** @type {[any, string[]][]} */
  const promising = [
    [Blob.prototype, ['text', 'arrayBuffer']],
    [window.SubtleCrypto?.prototype, ['digest', 'encrypt', 'decrypt', 'sign', 'verify', 'deriveBits', 'deriveKey', 'importKey']],
    [WebAssembly, ['instantiate', 'instantiateStreaming']],
  ];
  for (const [owner, names] of promising) {
    for (const name of names) wrap(owner, name, call => follow(call(), begin(describe('task', name, `a call of ${name}`))));
  }

  /** @type {[any, string[], string[], string][]} */
  const eventful = [
    [IDBFactory.prototype, ['open'], ['success', 'error', 'blocked'], 'the page\'s database'],
    [IDBDatabase.prototype, ['transaction'], ['complete', 'abort'], 'the page\'s database'],
    [FileReader.prototype, ['readAsText', 'readAsDataURL', 'readAsArrayBuffer'], ['load', 'error', 'abort'], 'a file to be read'],
  ];
  for (const [owner, names, ends, label] of eventful) {
    for (const name of names) {
      wrap(owner, name, (call, given, self) => {
        const result = call();
        finishOn(result ?? self, ends, begin(describe('task', label, label)));
        return result;
      });
    }
  }

  /** @type {[any, string, string][]} */
  const conversations = [[Worker.prototype, 'postMessage', 'a worker'], [WebSocket.prototype, 'send', 'a socket']];
  for (const [owner, name, partner] of conversations) {
    wrap(owner, name, (call, given, self) => {
      if (cause?.byInput) finishOn(self, ['message', 'error', 'close'], beginBriefly(partner, `${partner} to answer`));
      return call();
    });
  }

  for (const name of ['back', 'forward', 'go']) {
    wrap(History.prototype, name, call => {
      finishOn(window, ['popstate', 'pagehide'], beginBriefly('history', 'a step through the history'));
      return call();
    });
  }

  // Firefox runs other tasks while a dialog is open, and the library's would find nothing going on.
  for (const name of ['alert', 'confirm', 'prompt']) {
    wrap(window, name, call => {
      const work = begin(describe('task', 'dialog', 'a dialog to be answered'));
      try {
        return call();
      } finally {
        finish(work);
      }
    });
  }

  // Observers of size and position report with the next frame.
  /** @type {Work | undefined} */
  let frame;
  for (const {prototype} of [IntersectionObserver, ResizeObserver]) {
    wrap(prototype, 'observe', call => {
      if (!frame) {
        const work = frame = begin(describe('task', 'observer', 'the next frame'));
        requestAnimationFrame(() => setTimeout(() => { frame = undefined; drop(work); }));
      }
      return call();
    });
  }

  // Schedulers such as React's go from task to task through a channel of their own.
  /** @type {Work | undefined} */
  let posted;
  wrap(MessagePort.prototype, 'postMessage', call => {
    posted = cause;
    if (!cause?.background) activity++;
    return call();
  });
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(original, given, target) {
      const channel = construct(original, given, target);
      for (const port of [channel.port1, channel.port2]) listen(port, 'message', () => runAs(posted));
      return channel;
    },
  });

  wrap(scheduler && Object.getPrototypeOf(scheduler), 'postTask', (call, given) => {
    const callback = given[0], delay = +given[1]?.delay || 0;
    if (typeof callback !== 'function') return call();
    const work = describeTimer(callback, delay, timerLabel(delay));
    given[0] = () => { finish(work); return callback(); };
    begin(work);
    return apply(then, call(given), [undefined, (/** @type {any} */ error) => { drop(work); throw error; }]);
  });

  wrap(Document.prototype, 'startViewTransition', call => {
    const transition = call(), work = begin(describe('task', 'view transition', 'a view transition'));
    apply(then, transition.ready, [() => finish(work), () => finish(work)]);
    return transition;
  });

  for (const [owner, name] of /** @type {[object, string][]} */ ([[Element.prototype, 'attachShadow'], [Element.prototype, 'setHTMLUnsafe'], [Document, 'parseHTMLUnsafe']])) {
    wrap(owner, name, call => {
      hasShadowRoots = true;
      return call();
    });
  }

  // Slow pictures hold the load event back, which matters only if a script is waiting for it.
  wrap(EventTarget.prototype, 'addEventListener', (call, [type], target) => {
    awaitsLoad ||= (type === 'load' || type === 'pageshow') && (target ?? window) === window;
    return call();
  });

  // The library's questions

  /** @type {(...fields: unknown[]) => string} */
  function line(...fields) {
    let text = '';
    for (let index = 0; index < fields.length; index++) text += `${index ? '\t' : ''}${onOneLine(`${fields[index]}`)}`;
    return `${text}\n`;
  }

  function report() {
    let lingers = false;
    timers.forEach(work => { lingers ||= work.byInput; });
    let text = line(activity, +hasShadowRoots, +(awaitsLoad || !!window.onload), +lingers, now() - lastTick);
    pending.forEach(work => { text += line(work.kind, work.name, work.label, +work.byInput, +!!work.afterInput); });
    lessons.forEach(name => { text += line('lesson', name); });
    return text;
  }

  listen(performance, 'callsheet-ask', ({detail}) => {
    watched ||= detail === 'watch';
    listenForInput();
    tell('callsheet-answer', report());
    if (detail === 'watch') lessons.clear();
  });
  listen(performance, 'callsheet-input', noteInput);
  listenForInput();
})();
