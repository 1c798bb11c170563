// Requests and the reading of their answers, and telling those that are work from polling.

const withoutQuery = replacing(/[?#].*/, '');
// A time or a random number in the query only defeats caches.
const withoutNoise = replacing(/(?<=[?&=])(1\d{12}|0\.\d{6,})(?=&|$)/g, '');

/** @type {Map<string, number>} how many inputs there had been when each request last ended */
const answered = pin(new Map());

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
