// Carries the runner's calls to the debugger, and its events back. An extension may not speak to the browser as a
// whole, so the few such calls are answered here, with tabs and windows. Those under "Relay" are callsheet's own.
import {downloadAsking, expectDownload, forgetDownloads, onPageDownload, pathOfDownload, stopDownload} from './downloads.js';
import {send, tell, unlessGone} from './link.js';
import {setRules} from './rules.js';
import {adoptPopup, borrowTab, clearContext, closeTab, command, commandInProfile, held, heldTarget, listTabs, openTab, sessions} from './tabs.js';
import {contextOf, contexts, createContext, putAway, raise} from './windows.js';

/** @typedef {{id: number, method: string, params?: any, sessionId?: string}} Call */

/** @param {import('./windows.js').Context} context */
async function disposeContext(context) {
  await clearContext(context);
  await forgetDownloads(({tab}) => tab.context === context);
  contexts.delete(context.id);
}

/** @type {Record<string, (params: any) => unknown>} */
const BROWSER_CALLS = {
  'Target.createBrowserContext': createContext,
  'Target.disposeBrowserContext': ({browserContextId}) => disposeContext(contextOf(browserContextId)),
  'Target.createTarget': ({browserContextId}) => openTab(contextOf(browserContextId)),
  'Target.closeTarget': ({targetId}) => closeTab(heldTarget(targetId)),
  'Target.activateTarget': ({targetId}) => raise(heldTarget(targetId).context, heldTarget(targetId).tabId),
  'Target.getTargetInfo': ({targetId}) => command(heldTarget(targetId).tabId, 'Target.getTargetInfo'),
  'Browser.setDownloadBehavior': ({browserContextId, behavior}) => void (contextOf(browserContextId).takesDownloads = behavior !== 'deny'),
  'Storage.getCookies': ({browserContextId}) => commandInProfile(contextOf(browserContextId), 'Storage.getCookies'),
  'Storage.setCookies': ({browserContextId, cookies}) => commandInProfile(contextOf(browserContextId), 'Storage.setCookies', {cookies}),
  'Relay.useWindow': ({browserContextId, window}) => void (contextOf(browserContextId).personsWindow = Number(window)),
  'Relay.listTabs': listTabs,
  'Relay.borrowTab': ({browserContextId, targetId}) => borrowTab(contextOf(browserContextId), targetId).then(() => targetId),
  'Relay.setRules': ({rules}) => setRules(rules),
  'Relay.downloadAsking': ({targetId, url, filename}) => downloadAsking(heldTarget(targetId), url, filename),
  'Relay.findDownload': ({guid}) => pathOfDownload(guid),
  'Relay.stopDownload': ({guid}) => stopDownload(guid),
  'Relay.forgetDownload': ({guid}) => forgetDownloads(download => download.guid === guid),
};

/** @type {Set<Promise<unknown>>} */
const browserCalls = new Set();
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {Call} call */
async function carryOut({method, params, sessionId}) {
  // The runner releases a held request without a session, and has put that in front of the request's id.
  if (!sessionId && method.startsWith('Fetch.')) [sessionId, params.requestId] = params.requestId.split(' ');
  if (!sessionId) return BROWSER_CALLS[method](params);
  const session = sessions.get(sessionId);
  if (!session) throw new Error('the tab or frame has closed');
  return chrome.debugger.sendCommand(session, method, params);
}

/** @param {Call} call */
function answer(call) {
  const {id} = call;
  const answered = carryOut(call).then(result => send({id, result: result ?? {}}), ({message}) => {
    // The runner ends these itself, on hearing what has become of the tab.
    if (!/^(Detached while|Debugger is not attached|No tab with given id)/.test(message) || !call.sessionId) {
      send({id, error: message.startsWith('{') ? JSON.parse(message) : {message}});
    }
  });

  if (!call.sessionId && !call.method.startsWith('Fetch.')) {
    browserCalls.add(answered);
    answered.finally(() => browserCalls.delete(answered));
  }
  return answered;
}

/**
 * Calls begin in their order, and none before the rules that were sent ahead of it hold.
 * @param {Call} call
 */
export function take(call) {
  turn = turn.then(() => {
    const answered = answer(call);
    return call.method === 'Relay.setRules' ? answered : undefined;
  });
}

/** @type {(source: chrome.debugger.DebuggerSession, method: string, params: any) => void} */
export function onDebuggerEvent({tabId, sessionId}, method, params) {
  const tab = held.get(Number(tabId));

  if (!tab?.sessionId) return;
  if (method === 'Target.attachedToTarget') sessions.set(params.sessionId, {tabId: tab.tabId, sessionId: params.sessionId});
  if (method === 'Target.detachedFromTarget') sessions.delete(params.sessionId);
  if (method === 'Page.javascriptDialogOpening') tab.asksToStay = params.type === 'beforeunload';
  if (method === 'Page.javascriptDialogClosed' && tab.asksToStay) putAway(tab.context, tab.tabId).catch(unlessGone);
  if (method === 'Page.downloadWillBegin') onPageDownload(tab, params);
  else tell(method, params, sessionId ?? tab.sessionId);
}

/**
 * A new tab's own `openerTabId` names the tab that was in front, and not the one that opened it.
 * @param {{sourceTabId: number, tabId: number, url: string}} popup
 */
export function onPopup({sourceTabId, tabId, url}) {
  const opener = held.get(sourceTabId);
  // It may begin to download before the debugger is attached.
  if (opener) expectDownload(adoptPopup(opener, tabId, url), url);
}

/** Leaves the browser as it was. The rules go last, since a page may send something as it closes. */
export async function cleanUp() {
  await turn;
  await Promise.allSettled(browserCalls);
  await Promise.allSettled([...contexts.values()].map(disposeContext));
  await setRules([]);
}
