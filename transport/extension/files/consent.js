// What the person has chosen in the popup. It is stored, because the browser may suspend the extension.

/** Their tabs are shared until the browser closes. */
export async function sharedTabs() {
  return new Set(Object.keys(await chrome.storage.session.get()).map(Number));
}

/** @type {(tabId: number, shared: boolean) => Promise<void>} */
export function setShared(tabId, shared) {
  return shared ? chrome.storage.session.set({[tabId]: true}) : chrome.storage.session.remove(String(tabId));
}

export async function isStopped() {
  return (await chrome.storage.local.get('stopped')).stopped === true;
}

/** @param {boolean} stopped */
export function setStopped(stopped) {
  return chrome.storage.local.set({stopped});
}
