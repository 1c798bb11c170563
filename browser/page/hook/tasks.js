// Whatever else answers later.

/** @type {(target: EventTarget, types: string[], work: Work) => void} */
function finishOn(target, types, work) {
  for (const type of types) apply(addListener, target, [type, () => finish(work), {once: true, capture: true}]);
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
      plainAnimationFrame(() => plainTimeout(() => { frame = undefined; drop(work); }));
    }
    return call();
  });
}

wrap(Document.prototype, 'startViewTransition', call => {
  const transition = call(), work = begin(describe('task', 'view transition', 'a view transition'));
  apply(then, transition.ready, [() => finish(work), () => finish(work)]);
  return transition;
});
