// The browser tells of every download, but not of its tab. So one is the runner's only if a tab that it holds has just
// been seen to ask for that address, and of the others it hears nothing.
import {tell, unlessGone} from './link.js';

/** @typedef {import('./tabs.js').Held} Held */
/**
 * @typedef {object} Download
 * @property {Held} tab
 * @property {string} url
 * @property {string} guid
 * @property {boolean} stays the person keeps the file
 * @property {string} [name] once the runner has been told of it
 * @property {boolean} [isOrdered] by the runner, so it comes whatever its tab does meanwhile
 * @property {string} [offer] the name that the person is offered
 * @property {number} [id] the browser's, once it is known
 * @property {string} [path] once it is whole
 */

/** A popup that only downloads is closed at about the moment at which the download begins. */
const LATE_START_MS = 1000;
const PROGRESS_MS = 250;

/** @type {Set<Download>} */
const downloads = new Set();

/** @type {(test: (download: Download) => boolean) => Download | undefined} */
const find = test => [...downloads].find(test);

/** @type {(tab: Held, url: string, stays?: boolean) => Download} */
export function expectDownload(tab, url, stays = tab.stays) {
  const download = {tab, url, stays, guid: crypto.randomUUID()};
  downloads.add(download);
  return download;
}

/** @param {number} tabId a popup that has turned out to show a page */
export function expectNone(tabId) {
  for (const download of downloads) {
    if (download.tab.tabId === tabId && !download.isOrdered && !download.id && !download.name) downloads.delete(download);
  }
}

/** @param {number} tabId */
export function expectNoneSoon(tabId) {
  setTimeout(expectNone, LATE_START_MS, tabId);
}

/** @type {(download: Download, name: string, frameId?: string) => void} */
function announce(download, name, frameId = download.tab.targetId ?? download.tab.opener?.targetId) {
  if (download.name) return;
  download.name = name.split('/').pop() || 'download';
  tell('Browser.downloadWillBegin', {frameId, guid: download.guid, url: download.url, suggestedFilename: download.name});
}

/** @type {(tab: Held, params: {guid: string, url: string, frameId: string, suggestedFilename: string}) => void} */
export function onPageDownload(tab, {guid, url, frameId, suggestedFilename}) {
  expectNone(tab.tabId);
  const download = Object.assign(expectDownload(tab, url), {guid});
  announce(download, suggestedFilename, frameId);
  // If it were left waiting, a later download of the person's could be taken for it.
  setTimeout(() => download.id || !downloads.has(download) || fail(download), 10 * LATE_START_MS);
}

/** @type {(tab: Held, url: string, filename?: string) => Promise<void>} */
export async function downloadAsking(tab, url, filename) {
  const download = Object.assign(expectDownload(tab, url, true), {isOrdered: true, offer: filename});

  // The answer comes only once the person has chosen.
  chrome.downloads.download({url, saveAs: true}).catch(() => (download.id ? undefined : fail(download)));
}

/** @param {Download} download */
function fail(download) {
  announce(download, '');
  tell('Browser.downloadProgress', {guid: download.guid, state: 'canceled'});
  return forget(download);
}

/** @param {Download} download */
async function forget(download) {
  const {id, stays} = download;

  downloads.delete(download);
  if (!id || stays) return;
  await chrome.downloads.cancel(id).catch(unlessGone);
  await chrome.downloads.removeFile(id).catch(unlessGone);
  await chrome.downloads.erase({id});
}

/** @param {(download: Download) => boolean} test */
export function forgetDownloads(test) {
  return Promise.all([...downloads].filter(test).map(forget));
}

/** @param {string} guid */
export function stopDownload(guid) {
  const download = find(each => each.guid === guid);
  return download && fail(download);
}

/**
 * No event tells of a download's progress once its tab has gone, or if it began before the debugger was attached.
 * @param {Download} download
 */
async function followProgress(download) {
  const [item] = await chrome.downloads.search({id: download.id});

  if (!downloads.has(download) || download.path || item?.state !== 'in_progress') return;
  const [receivedBytes, totalBytes] = [item.bytesReceived, Math.max(item.totalBytes, 0)];
  tell('Browser.downloadProgress', {guid: download.guid, state: 'inProgress', receivedBytes, totalBytes});
  setTimeout(followProgress, PROGRESS_MS, download);
}

/** @param {chrome.downloads.DownloadItem} item */
export function onDownloadCreated(item) {
  /** @type {(url: string) => string} */
  const bare = url => url.split('#')[0];
  const download = find(({id, url}) => !id && [item.url, item.finalUrl].map(bare).includes(bare(url)));

  if (!download) return;
  Object.assign(download, {id: item.id, url: item.finalUrl});
  if (item.state === 'interrupted' || !download.tab.context.takesDownloads) fail(download);
  else followProgress(download);
}

/** @type {(item: chrome.downloads.DownloadItem, suggest: (suggestion: {filename: string}) => void) => void} */
export function onDownloadNamed(item, suggest) {
  const download = find(({id}) => id === item.id);

  if (download) announce(download, item.filename);
  // Once this is listened to, the name that the download was begun with counts for nothing.
  if (download?.offer) suggest({filename: download.offer});
}

/** @param {chrome.downloads.DownloadDelta} change */
export async function onDownloadChanged({id, state}) {
  const download = state && find(each => each.id === id);
  const [item] = download ? await chrome.downloads.search({id}) : [];

  if (!download || item?.state === 'in_progress') return;
  if (item?.state !== 'complete') return fail(download);
  announce(download, item.filename);
  download.path = item.filename;
  tell('Browser.downloadProgress', {guid: download.guid, state: 'completed', receivedBytes: item.bytesReceived, totalBytes: item.bytesReceived});
}

/** @param {string} guid */
export function pathOfDownload(guid) {
  return find(download => download.guid === guid)?.path;
}
