// Shows what is connected, and lets the person share tabs and stop the work.

/** @typedef {import('./worker.js').State} State */

const REFRESH_MS = 500;

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(wish: import('./worker.js').Wish) => Promise<State>} */
const ask = wish => chrome.runtime.sendMessage(wish);

/** @param {State} state */
function wordsFor({stopped, runner, own, port}) {
  if (stopped) return ['Stopped', 'callsheet cannot use this browser until you resume.'];
  if (!runner) return ['Not connected', `Waiting for callsheet --connect extension, at port ${port}.`];
  return ['Connected', `callsheet (process ${runner.pid}, in ${runner.folder}) has ${own.length} tab${own.length === 1 ? '' : 's'} of its own.`];
}

/** @param {State} state */
function show(state) {
  [byId('state').textContent, byId('detail').textContent] = wordsFor(state);
  document.body.classList.toggle('stopped', state.stopped);
  byId('stop').textContent = state.stopped ? 'Resume' : 'Stop';
  byId('stop').onclick = () => ask({stopped: !state.stopped}).then(show);
  byId('version').textContent = `Version ${state.version}`;
}

/** @type {(tab: chrome.tabs.Tab, shared: boolean) => HTMLElement} */
function rowFor({id, title, url}, shared) {
  const row = document.createElement('li'), label = row.appendChild(document.createElement('label'));
  const box = Object.assign(document.createElement('input'), {type: 'checkbox', checked: shared});

  box.onchange = () => ask({tabId: id, shared: box.checked});
  label.append(box, Object.assign(document.createElement('span'), {textContent: title}), Object.assign(document.createElement('small'), {textContent: url}));
  return row;
}

const state = await ask({});
const tabs = (await chrome.tabs.query({})).filter(({id, url = ''}) => state.shared.includes(Number(id)) || (/^https?:/.test(url) && !state.own.includes(Number(id))));

// The tab that the person is looking at comes first.
tabs.sort((one, other) => (other.lastAccessed ?? 0) - (one.lastAccessed ?? 0));
byId('tabs').append(...tabs.map(tab => rowFor(tab, state.shared.includes(Number(tab.id)))));
show(state);
setInterval(() => ask({}).then(show), REFRESH_MS);

export {};
