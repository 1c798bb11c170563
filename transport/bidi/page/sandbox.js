// Runs beside the library, and makes up for what the protocol does not tell or do.

const sandbox = /** @type {any} */ (globalThis);
const AS_FROM_PERSON = {bubbles: true, cancelable: true, composed: true, view: window};

/**
 * Calls back once the page has had its say on the event, and before any later call from the runner is answered.
 * @type {(event: Event, work: () => void) => void}
 */
function unlessPrevented(event, work) {
  const {port1, port2} = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    if (!event.defaultPrevented) work();
  };
  port2.postMessage(0);
}

/** @param {string} given the `target` of a link or form */
function namesNewTab(given) {
  const name = given || document.querySelector('base[target]')?.getAttribute('target') || '_self';
  if (name.startsWith('_')) return name.toLowerCase() === '_blank';
  return window === top && name !== window.name && !document.querySelector(`:is(iframe, frame)[name="${CSS.escape(name)}"]`);
}

/** @param {string} url */
const announcePopup = url => sandbox.tell(JSON.stringify({popup: url}));

/** @param {MouseEvent} event */
function onClick(event) {
  const link = event.composedPath().find(node => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement);
  if (!link || !/^(https?|blob):/.test(link.href) || link.hasAttribute('download')) return;
  if (event.ctrlKey || event.shiftKey || namesNewTab(link.target)) unlessPrevented(event, () => announcePopup(link.href));
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const target = event.submitter?.getAttribute('formtarget') ?? /** @type {Element} */ (event.target).getAttribute('target');
  if (namesNewTab(target ?? '')) unlessPrevented(event, () => announcePopup(location.href));
}

/** It starts again with each call, since document.open() takes a window's listeners away. */
function listen() {
  addEventListener('click', onClick, true);
  addEventListener('submit', onSubmit, true);
  watchDrags();
}

/** @type {Record<string, (field: Element, text: string) => void>} */
const TYPING = {
  // The protocol has keys alone. The editing command gives a trusted `input`, but no `beforeinput`, on which
  // rich editors depend.
  insertText(field, data) {
    const selection = getSelection(), isRich = field instanceof HTMLElement && field.isContentEditable;
    const targetRanges = isRich && selection?.rangeCount ? [new StaticRange(selection.getRangeAt(0))] : [];
    const notice = new InputEvent('beforeinput', {...AS_FROM_PERSON, inputType: 'insertText', data, targetRanges});
    if (field.dispatchEvent(notice)) document.execCommand('insertText', false, data);
  },
  liftKey: (field, key) => field.dispatchEvent(new KeyboardEvent('keyup', {...AS_FROM_PERSON, key})),
};

/**
 * Returns the frame that has the focus, if one does, and then does nothing.
 * @type {(name: string, text: string) => unknown}
 */
function atFocus(name, text) {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (field && 'contentWindow' in field) return field.contentWindow;
  performance.dispatchEvent(new CustomEvent('callsheet-input'));
  if (field) TYPING[name](field, text);
  return null;
}

/** @type {WeakMap<HTMLInputElement, string>} */
const givenPaths = new WeakMap();

/**
 * Firefox would keep a field's files in place of others that have the same names and sizes.
 * @type {(field: HTMLInputElement, paths: string) => null}
 */
function makeRoomForFiles(field, paths) {
  if (givenPaths.get(field) !== paths) field.value = '';
  givenPaths.set(field, paths);
  return null;
}

const ERROR_PAGE_MS = 2000;

/** @type {Promise<unknown> | undefined} */
let errorPageDue;

/** A page whose compression is broken stands empty and unloaded for a moment, and then gives way to an error page. */
function awaitErrorPage() {
  if (document.readyState !== 'interactive' || document.head?.firstChild || document.body?.firstChild) return undefined;
  return errorPageDue ??= new Promise(resolve => {
    document.addEventListener('readystatechange', resolve);
    setTimeout(resolve, ERROR_PAGE_MS);
  });
}

/**
 * @param {(news: string) => void} tell
 * @param {boolean | undefined} late whether the document was there before this was called
 * @param {() => void} startLibrary
 */
function readySandbox(tell, late, startLibrary) {
  if (sandbox.served !== document) {
    Object.assign(sandbox, {served: document, token: `${Math.random()}`, callsheet: undefined, tell, atFocus, makeRoomForFiles});
    sandbox.listen ??= listen;
    sandbox.isDocument = (/** @type {string} */ token) => {
      sandbox.listen();
      return token === sandbox.token && document === sandbox.served;
    };
    sandbox.listen();
    startLibrary();
    const call = sandbox.callsheet;
    sandbox.callsheet = async (/** @type {unknown[]} */ ...given) => {
      const answer = await call(...given);
      await awaitErrorPage();
      return answer;
    };
  }
  const error = /^about:(?:net|cert|httpsonly)error\?e=([^&]*)/.exec(document.documentURI)?.[1];
  tell(JSON.stringify({document: sandbox.token, url: location.href, error, late}));
}
