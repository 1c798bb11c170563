// The extension's entry: it looks for a runner, serves it until it goes, and cleans up after it.
import {isStopped, setShared, setStopped, sharedTabs} from './consent.js';
import {expectNone, expectNoneSoon, onDownloadChanged, onDownloadCreated, onDownloadNamed} from './downloads.js';
import {hangUp, isConnected, send, tell, useSocket} from './link.js';
import {askTenure, pair, readPairing} from './pairing.js';
import {cleanUp, onDebuggerEvent, onPopup, take} from './relay.js';
import {noteNewcomer, settleNewcomer} from './rules.js';
import {held, onDetached, onTabRemoved, withdraw} from './tabs.js';
import {VERSION} from './version.js';

const LOOK_AGAIN_MS = 500;
const STAY_AWAKE_MS = 20_000;

/** @type {{pid: number, folder: string} | undefined} */
let runner;

async function showState() {
  await chrome.action.setBadgeBackgroundColor({color: isConnected() ? '#1a7f37' : '#6e7781'});
  await chrome.action.setBadgeText({text: isConnected() ? 'on' : await isStopped() ? 'off' : ''});
}

/** @param {'button' | 'bar'} by */
async function stop(by) {
  await setStopped(true);
  tell('Relay.stopped', {by});
  hangUp();
}

/** @type {(tabId: number) => void} */
function onRemoved(tabId) {
  onTabRemoved(tabId);
  expectNoneSoon(tabId);
}

/**
 * Nothing of the person's browsing is listened to while there is no runner.
 * @type {[{addListener(listener: any): void, removeListener(listener: any): void}, Function][]}
 */
const WHILE_CONNECTED = [
  [chrome.debugger.onEvent, onDebuggerEvent],
  [chrome.debugger.onDetach, (/** @type {any} */ {tabId}, /** @type {string} */ reason) => (reason === 'canceled_by_user' ? stop('bar') : onDetached(tabId))],
  [chrome.tabs.onCreated, (/** @type {any} */ {id}) => noteNewcomer(id)],
  [chrome.tabs.onRemoved, onRemoved],
  [chrome.webNavigation.onCreatedNavigationTarget, onPopup],
  [chrome.webNavigation.onBeforeNavigate, (/** @type {any} */ {tabId}) => settleNewcomer(tabId)],
  [chrome.webNavigation.onCommitted, (/** @type {any} */ {tabId, frameId}) => frameId || expectNone(tabId)],
  [chrome.downloads.onCreated, onDownloadCreated],
  [chrome.downloads.onDeterminingFilename, onDownloadNamed],
  [chrome.downloads.onChanged, onDownloadChanged],
];

async function introduction() {
  const {uaFullVersion} = await /** @type {any} */ (navigator).userAgentData.getHighEntropyValues(['uaFullVersion']);
  return {version: VERSION, browser: `Chrome/${uaFullVersion}`, user_agent: navigator.userAgent, stopped: await isStopped()};
}

/** @param {WebSocket} socket */
async function serve(socket) {
  const hello = await introduction();
  const closed = useSocket(socket);

  send(hello);
  if (hello.stopped) return hangUp();
  socket.onmessage = ({data}) => {
    const message = JSON.parse(data);
    if (message.method === 'Relay.introduce') runner = message.params;
    else if (isConnected()) take(message);
  };
  for (const [event, listener] of WHILE_CONNECTED) event.addListener(listener);
  showState();
  await closed;
  await cleanUp().catch(console.error);
  for (const [event, listener] of WHILE_CONNECTED) event.removeListener(listener);
  runner = undefined;
}

async function lookForRunners() {
  await cleanUp();
  await showState();
  for (;;) {
    const pairing = await readPairing().catch(() => undefined);
    const tenure = pairing && await askTenure(pairing);
    const socket = tenure && await pair(pairing, tenure);
    if (socket) await serve(socket).then(showState);
    await new Promise(resolve => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}

/** @typedef {{stopped?: boolean, tabId?: number, shared?: boolean}} Wish */

/** @param {Wish} wish from the popup, which is given the state of things */
async function grant({stopped, tabId, shared}) {
  if (stopped !== undefined) await (stopped ? stop('button') : setStopped(false)).then(showState);
  if (tabId !== undefined) await setShared(tabId, !!shared);
  if (tabId !== undefined && !shared) await withdraw(tabId);
  return {
    version: VERSION,
    port: (await readPairing()).port,
    runner: isConnected() ? runner : undefined,
    stopped: await isStopped(),
    shared: [...await sharedTabs(), ...[...held.values()].filter(tab => tab.stays).map(tab => tab.tabId)],
    own: [...held.values()].filter(tab => !tab.stays).map(tab => tab.tabId),
  };
}

/** @typedef {Awaited<ReturnType<typeof grant>>} State */

chrome.runtime.onMessage.addListener((wish, _sender, respond) => !!grant(wish).then(respond));

// The browser suspends an extension that has made no call for 30 seconds. Should it do so all the same, or have just
// started, one of these events runs this file again.
setInterval(chrome.runtime.getPlatformInfo, STAY_AWAKE_MS);
chrome.runtime.onStartup.addListener(showState);
chrome.alarms.onAlarm.addListener(showState);
chrome.alarms.create({periodInMinutes: 0.5});
lookForRunners();
