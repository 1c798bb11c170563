// The hook runs beside the page's own scripts, before them. Its files are joined in the order of their names.
// A page may replace any built-in later, so all that is needed is taken now.

// eslint-disable-next-line no-var -- only so does the type checker let a global's name be taken
var {Proxy, CustomEvent, MutationObserver, String, Request, URL, performance, document} = window;
const {setTimeout: plainTimeout, requestAnimationFrame: plainAnimationFrame} = window;
const {apply, construct} = Reflect;
const {addEventListener: addListener, dispatchEvent: dispatch} = EventTarget.prototype;
const {then} = Promise.prototype;
const {toString: sourceOf} = Function.prototype;
const now = performance.now.bind(performance);
const taskScheduler = /** @type {any} */ (window).scheduler;
const postTask = taskScheduler?.postTask.bind(taskScheduler);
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

/** @type {(target: EventTarget, type: string, listener: (event: any) => void) => void} */
const listen = (target, type, listener) => apply(addListener, target, [type, listener, true]);
/** @type {(type: string, detail?: string) => boolean} */
const tell = (type, detail) => apply(dispatch, performance, [new CustomEvent(type, {detail, cancelable: true})]);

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
