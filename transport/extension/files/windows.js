// What the runner knows as a browser context is a window here: a minimized one of its own, or one of the person's.
import {unlessGone} from './link.js';

/**
 * @typedef {object} Context
 * @property {string} id
 * @property {number} [personsWindow]
 * @property {Promise<chrome.tabs.Tab>} [parked] the tab in front in a window of its own
 * @property {boolean} [raised] the runner has asked for its window to be shown
 * @property {boolean} [takesDownloads]
 */

const PARKED_URL = chrome.runtime.getURL('parked.html');
const DRAG_CHECK_MS = 100;

/**
 * The browser refuses any change to tabs while the person is dragging one, in whichever window.
 * @type {<Value>(change: () => Promise<Value>) => Promise<Value>}
 */
export const afterAnyDrag = change => change().catch(async error => {
  if (!/dragging a tab/.test(error.message)) throw error;
  await new Promise(resolve => setTimeout(resolve, DRAG_CHECK_MS));
  return afterAnyDrag(change);
});

/** @type {Map<string, Context>} */
export const contexts = new Map();

export function createContext() {
  const id = crypto.randomUUID();
  contexts.set(id, {id});
  return {browserContextId: id};
}

/** @param {string} id */
export function contextOf(id) {
  const context = contexts.get(id);
  if (!context) throw new Error('there is no such window');
  return context;
}

/**
 * A click in a window's active tab takes the focus, and one in a tab behind it does not.
 * @param {Context} context
 */
export function parkedTab(context) {
  const park = async () => {
    const window = await afterAnyDrag(() => chrome.windows.create({url: PARKED_URL, focused: false, state: 'minimized'}));
    if (!window?.tabs) throw new Error('no window could be opened');
    return window.tabs[0];
  };
  context.parked = context.parked?.then(({id}) => chrome.tabs.get(Number(id))).catch(park) ?? park();
  return context.parked;
}

/** @param {Context} context */
export async function windowOf(context) {
  return context.personsWindow ?? (await parkedTab(context)).windowId;
}

/**
 * The browser brings a popup to the front, and a page that asks whether to leave. Minimizing hands the focus back.
 * @type {(context: Context, tabId: number) => Promise<void>}
 */
export async function putAway(context, tabId) {
  if (context.raised || context.personsWindow) return;
  const [{windowId}, parked] = await Promise.all([chrome.tabs.get(tabId), parkedTab(context)]);
  // A popup's own window has no room for tabs, so the browser puts those that it opens in one of the person's.
  const isAstray = windowId !== parked.windowId && (await chrome.windows.get(windowId)).type === 'normal';

  if (isAstray) await afterAnyDrag(() => chrome.tabs.move(tabId, {windowId: parked.windowId, index: -1}));
  await chrome.windows.update(isAstray ? parked.windowId : windowId, {state: 'minimized'});
  await afterAnyDrag(() => chrome.tabs.update(Number(parked.id), {active: true}));
}

/** @type {(context: Context, tabId: number) => Promise<void>} */
export async function raise(context, tabId) {
  context.raised = true;
  await afterAnyDrag(() => chrome.tabs.update(tabId, {active: true}));
  await chrome.windows.update((await chrome.tabs.get(tabId)).windowId, {focused: true});
}

/** @param {chrome.tabs.Tab} tab */
export function isParked(tab) {
  return (tab.pendingUrl ?? tab.url) === PARKED_URL;
}

/**
 * The window goes with its last tab. What the person has put in it stays.
 * @param {Context} context
 */
export async function unpark(context) {
  const tab = await context.parked?.then(({id}) => chrome.tabs.get(Number(id))).catch(unlessGone);
  if (tab && isParked(tab)) await afterAnyDrag(() => chrome.tabs.remove(Number(tab.id))).catch(unlessGone);
}
