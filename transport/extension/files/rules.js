// The runner's blocking rules. One with `excludedTabIds` is for tabs that do not exist yet, such as a page's popup,
// so each of the person's tabs is added to those as soon as it is known to be theirs.
import {held} from './tabs.js';

/** A popup is told of as one within this time of its tab's creation, and before it begins to load. */
const POPUP_NEWS_MS = 250;

/** @type {chrome.declarativeNetRequest.Rule[]} */
let wanted = [];
/** @type {Set<number>} */
const newcomers = new Set();
/** @type {Promise<unknown>} */
let latest = Promise.resolve();

async function install() {
  const [installed, tabs] = await Promise.all([chrome.declarativeNetRequest.getSessionRules(), chrome.tabs.query({})]);
  const persons = tabs.map(({id}) => Number(id)).filter(id => !held.has(id) && !newcomers.has(id));
  const addRules = wanted.map(({condition, ...rule}) => ({
    ...rule,
    condition: {...condition, excludedTabIds: condition.excludedTabIds?.concat(persons)},
  }));
  await chrome.declarativeNetRequest.updateSessionRules({removeRuleIds: installed.map(({id}) => id), addRules});
}

/** @param {chrome.declarativeNetRequest.Rule[]} rules */
export function setRules(rules) {
  wanted = rules;
  return (latest = latest.then(install, install));
}

/** @param {number} tabId */
export function settleNewcomer(tabId) {
  if (newcomers.delete(tabId) && wanted.length && !held.has(tabId)) setRules(wanted);
}

/** @param {number} tabId */
export function noteNewcomer(tabId) {
  newcomers.add(tabId);
  setTimeout(settleNewcomer, POPUP_NEWS_MS, tabId);
}
