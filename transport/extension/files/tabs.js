// The tabs that the runner may reach: those that it has opened, their popups, and those that the person shares.
import {setShared, sharedTabs} from './consent.js';
import {tell, unlessGone} from './link.js';
import {afterAnyDrag, isParked, parkedTab, putAway, unpark, windowOf} from './windows.js';

/** @typedef {import('./windows.js').Context} Context */
/**
 * @typedef {object} Held
 * @property {number} tabId
 * @property {Context} context
 * @property {boolean} stays it is the person's, or has come from one of theirs, and outlasts the run
 * @property {Held} [opener]
 * @property {string} [url] that a popup was opened with
 * @property {string} [targetId]
 * @property {string} [sessionId] while the debugger is attached
 * @property {boolean} [closing]
 * @property {boolean} [asksToStay] in its last dialog
 */

const PROTOCOL = '1.3';
/** The debugger is detached a moment before a closing tab is removed. */
const REMOVAL_MS = 1000;

/** @type {Map<number, Held>} */
export const held = new Map();

/** @type {Map<string, chrome.debugger.DebuggerSession & {tabId: number}>} */
export const sessions = new Map();

/** @type {(tabId: number, method: string, params?: any) => Promise<any>} */
export const command = (tabId, method, params) => chrome.debugger.sendCommand({tabId}, method, params);

/** @param {string} targetId */
export function heldTarget(targetId) {
  const tab = [...held.values()].find(each => each.targetId === targetId);
  if (!tab) throw new Error('callsheet has no such tab');
  return tab;
}

/** @type {(tab: Held, isBlank: boolean) => Promise<{targetId?: string}>} */
async function attach(tab, isBlank) {
  const {tabId, context, opener} = tab;

  held.set(tabId, tab);
  await chrome.debugger.attach({tabId}, PROTOCOL);
  const {targetId} = (await command(tabId, 'Target.getTargetInfo')).targetInfo;
  const sessionId = crypto.randomUUID();
  Object.assign(tab, {targetId, sessionId});
  sessions.set(sessionId, {tabId});
  const targetInfo = {type: 'page', targetId, tabId, browserContextId: context.id, openerId: opener?.targetId, isPopup: !!opener};
  tell('Target.attachedToTarget', {sessionId, targetInfo, waitingForDebugger: isBlank, askedFor: tab.url});
  return {targetId};
}

/** @param {Context} context */
export async function openTab(context) {
  const windowId = await windowOf(context);
  const {id} = await afterAnyDrag(() => chrome.tabs.create({windowId, url: 'about:blank', active: false}));
  // The browser would otherwise be free to unload a hidden tab, to save memory.
  chrome.tabs.update(Number(id), {autoDiscardable: false}).catch(unlessGone);
  return attach({tabId: Number(id), context, stays: false}, true);
}

/** @type {(context: Context, targetId: string) => Promise<{targetId?: string}>} */
export async function borrowTab(context, targetId) {
  const tabId = (await chrome.debugger.getTargets()).find(({id}) => id === targetId)?.tabId;
  if (tabId === undefined || !(await sharedTabs()).has(tabId)) throw new Error('the tab is not shared');
  return attach({tabId, context, stays: true}, false);
}

/** @type {(opener: Held, tabId: number, url: string) => Held} */
export function adoptPopup(opener, tabId, url) {
  const popup = {tabId, context: opener.context, stays: opener.stays, opener, url};

  attach(popup, false).catch(unlessGone);
  putAway(popup.context, tabId).catch(unlessGone);
  return popup;
}

/**
 * Without a loss, the runner takes the tab's end for the doing of a page, or its own.
 * @type {(tab: Held, loss?: 'closed' | 'restricted' | 'unshared') => void}
 */
function endSessions(tab, loss) {
  const {sessionId, targetId, tabId} = tab;

  if (loss && (sessionId || loss === 'unshared')) tell('Relay.tabLost', {targetId, loss});
  if (!sessionId) return;
  tab.sessionId = undefined;
  for (const [id, session] of sessions) if (session.tabId === tabId) sessions.delete(id);
  tell('Target.detachedFromTarget', {sessionId});
}

/** @param {number} tabId */
export function onTabRemoved(tabId) {
  const tab = held.get(tabId);

  held.delete(tabId);
  setShared(tabId, false);
  if (tab) endSessions(tab, tab.closing || tab.opener ? undefined : 'closed');
}

/** @param {number} tabId */
export function onDetached(tabId) {
  const tab = held.get(tabId);
  if (tab) setTimeout(() => tab.closing || endSessions(tab, 'restricted'), REMOVAL_MS);
}

/** @type {(tab: Held, loss?: 'unshared') => Promise<void>} */
async function letGo(tab, loss) {
  held.delete(tab.tabId);
  endSessions(tab, loss);
  await chrome.debugger.detach({tabId: tab.tabId}).catch(unlessGone);
}

/** Its popups were reached only through it. */
export async function withdraw(/** @type {number} */ tabId) {
  /** @type {(tab: Held | undefined) => boolean} */
  const descends = tab => !!tab && (tab.tabId === tabId || descends(tab.opener));
  await Promise.all([...held.values()].filter(tab => tab.stays && descends(tab)).map(tab => letGo(tab, 'unshared')));
}

/**
 * Closed by the debugger, a page has no say in it. Otherwise it may ask whether to leave, in front of the person.
 * @param {Held} tab
 */
export async function closeTab(tab) {
  const removed = Promise.withResolvers();
  const listen = (/** @type {number} */ tabId) => tabId === tab.tabId && removed.resolve(undefined);

  tab.closing = true;
  chrome.tabs.onRemoved.addListener(listen);
  command(tab.tabId, 'Target.closeTarget', {targetId: tab.targetId}).catch(() => afterAnyDrag(() => chrome.tabs.remove(tab.tabId))).catch(removed.resolve);
  setTimeout(removed.resolve, 5 * REMOVAL_MS);
  await removed.promise;
  chrome.tabs.onRemoved.removeListener(listen);
}

/** @param {Context} context */
export async function clearContext(context) {
  const tabs = () => [...held.values()].filter(tab => tab.context === context && !tab.closing);

  // A page can open a popup while it is being closed.
  while (tabs().length) await Promise.all(tabs().map(tab => (tab.stays ? letGo(tab) : closeTab(tab))));
  await unpark(context);
}

/**
 * Any tab's debugger reaches the profile's cookies.
 * @type {(context: Context, method: string, params?: object) => Promise<unknown>}
 */
export async function commandInProfile(context, method, params) {
  const tab = [...held.values()].find(each => each.sessionId && each.context === context && !each.closing);
  if (tab) return command(tab.tabId, method, params);
  const tabId = Number((await parkedTab(context)).id);
  await chrome.debugger.attach({tabId}, PROTOCOL);
  return command(tabId, method, params).finally(() => chrome.debugger.detach({tabId}));
}

/** Every tab of the profile but the parked ones. */
export async function listTabs() {
  const [windows, targets, shared] = await Promise.all([chrome.windows.getAll({populate: true}), chrome.debugger.getTargets(), sharedTabs()]);
  const handles = new Map(targets.filter(({type}) => type === 'page').map(({tabId, id}) => [tabId, id]));

  return windows.flatMap(({id: window, type, tabs = []}) => tabs.filter(tab => handles.has(tab.id) && !isParked(tab)).map(tab => ({
    handle: handles.get(tab.id),
    window: String(window),
    in_normal_window: type === 'normal',
    own: held.get(Number(tab.id))?.stays === false,
    shared: shared.has(Number(tab.id)),
    url: tab.url || (tab.pendingUrl ?? ''),
    title: tab.title ?? '',
    active: tab.active,
    index: tab.index,
    pinned: tab.pinned,
    status: tab.status === 'loading' ? 'loading' : 'complete',
  })));
}
