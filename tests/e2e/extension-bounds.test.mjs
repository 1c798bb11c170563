// What the extension lets callsheet reach, who may use it, and what is left when a run ends. No screen is needed.
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import test from 'node:test';

import {
  acceptSocket, eventually, listenersOf, openSocket, outcomes, play, runCallsheet, serve, startExec, startPersonsBrowser, temporaryFolder,
  writeExtension,
} from './support/index.mjs';

const AS_EXTENSION = { Origin: 'chrome-extension://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' };
const TENURE = 'a'.repeat(64);
const OWN = `<title>Mine</title><button onclick="setTimeout(() => this.after('Pressed'), 200)">Press</button>
  <iframe src="/answer?body=Near"></iframe><iframe src="{{site_b}}/answer?body=Far"></iframe>`;

const keyOf = ({ folder }) => JSON.parse(readFileSync(join(folder, 'pairing.json'), 'utf8')).key;
const proofOf = (key, ...words) => createHmac('sha256', key).update(words.join(' ')).digest('hex');
const inWorker = (browser, expression) => browser.inPage('/worker.js', expression);

/** Opens the popup's page in a tab, and runs what the person does there once it is drawn. */
async function inPopup(browser, act) {
  const { id } = await inWorker(browser, `chrome.tabs.create({url: '${browser.popup}', active: false})`);
  await eventually(() => browser.inPage('/popup.html', "document.getElementById('state')?.textContent"));
  const seen = await browser.inPage('/popup.html', `(async () => { ${act}; await chrome.runtime.sendMessage({}); return document.body.innerText; })()`);
  await inWorker(browser, `chrome.tabs.remove(${id})`);
  return seen;
}
const toggleSharing = (browser) => inPopup(browser, "[...document.querySelectorAll('label')].find(label => /Mine/.test(label.textContent)).click()");
const pressButton = (browser) => inPopup(browser, "document.getElementById('stop').click()");

async function isAsItWas({ site, browser }) {
  await eventually(async () => (await browser.pages()).length === 1);
  assert.deepEqual(await browser.pages(), [`${site.a}/own`]);
  await eventually(async () => !(await inWorker(browser, 'chrome.declarativeNetRequest.getSessionRules()')).length);
  const probe = "chrome.tabs.query({}).then(([{id}]) => chrome.debugger.sendCommand({tabId: id}, 'Page.enable')).catch(String)";
  assert.match(await inWorker(browser, probe), /not attached/);
}

async function sharing(scene) {
  const { t, site, browser } = scene;
  const exec = browser.exec(t);
  const [mine] = (await exec.does('list_tabs')).tabs;

  assert.deepEqual([mine.title, mine.shared, mine.active], ['Mine', false, true]);
  for (const [command, params] of [['screenshot'], ['close_tab'], ['navigate', { url: site.b }], ['script', { source: 'return 1' }]])
    assert.equal((await exec.refuses(command, params, mine.id)).code, 'tab_not_shared');
  assert.equal((await exec.refuses('set_worker_window', { worker_owned: true }, { window_id: mine.windowId })).code, 'user_content_window');
  assert.doesNotMatch((await exec.refuses('switch_tab', { tab: 'Mine', timeout_ms: 1 })).message, /own/);
  const beside = await exec.does('create_tab', {}, { window_id: mine.windowId });
  assert.deepEqual((await exec.does('list_tabs')).tabs.map(({ id, windowId, index }) => [id, windowId, index]),
    [[beside.tab_id, mine.windowId, 1], [mine.id, mine.windowId, 0]]);

  assert.match(await toggleSharing(browser), new RegExp(`Connected\\s+callsheet \\(process ${exec.child.pid}`));
  await exec.does('click', { target: 'Press' }, mine.id);
  for (const target of ['Pressed', 'Near', 'Far']) await exec.does('see', { target }, mine.id);
  await exec.end();
  await isAsItWas(scene);

  const run = await play(t, site, 'steps: [switch_tab: Mine, expect_url: /own, click: Press, {see: PressedPressed}]', browser);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  const again = browser.exec(t);
  await again.does('see', { target: 'Press' }, (await again.does('list_tabs')).tabs[0].id);
  await again.does('set_policy', { block: 'b.localhost' }, 1);
  await browser.inPage('/own', "void open('/answer?body=Child')");
  await eventually(async () => (await again.does('list_tabs')).tabs.filter(({ shared }) => shared).length === 2);
  assert.match(await inPopup(browser, "document.body.append('Ticks: ' + document.querySelectorAll(':checked').length)"), /Ticks: 2/);
  await toggleSharing(browser);
  assert.equal((await again.refuses('see', { target: 'Press' }, 1)).code, 'tab_not_shared');
  await eventually(() => browser.inPage('/own', `fetch('${site.b}/answer', {mode: 'no-cors'}).then(Boolean, () => false)`));
  await inWorker(browser, "chrome.tabs.query({url: '*://*/*Child'}).then(([{id}]) => chrome.tabs.remove(id))");
  await again.end();
}

async function policies(scene) {
  const { t, browser } = scene;
  const blocked = await serve(t);
  const attempts = `const attempt = () => Promise.allSettled([
    fetch('${blocked.b}/fetch', {mode: 'no-cors'}), fetch('/answer?location=${blocked.b}/hop'),
    ...['b.localhost.', '127.0.0.1', 'bücher.localhost'].map(host => new Promise(done => new WebSocket('ws://' + host + ':${blocked.port}/socket').onclose = done))]);`;
  const site = await serve(t, {
    '/work.js': (request, response) => response.writeHead(200, { 'Content-Type': 'text/javascript; charset=utf-8' })
      .end(`${attempts} const work = attempt().then(() => new BroadcastChannel('done').postMessage(1)); oninstall = event => event.waitUntil(work);`),
    '/popup': `<img src=${blocked.b}/in-popup>Popped`,
    '/': `<iframe src=${blocked.b}/frame></iframe><a href=${blocked.b}/popup target=_blank>Pop</a> <a href=/popup target=_blank>Own</a>
      <link rel=prefetch href=${blocked.b}/prefetch><script>
      ${attempts}
      const channel = new BroadcastChannel('done'), script = '/work.js';
      const workers = [new Worker(script), window.SharedWorker && new SharedWorker(script), navigator.serviceWorker?.register(script)];
      let left = workers.filter(Boolean).length;
      onpagehide = () => navigator.sendBeacon('${blocked.b}/beacon') && fetch('${blocked.b}/last', {keepalive: true});
      channel.onmessage = () => --left || attempt().then(() => document.body.append(' Finished, with calls ' + !!window.RTCPeerConnection));</script>`,
  });
  const probe = 'open: /, see: "Finished, with calls false", click: Own, see: Popped, close_tab, click: Pop, see: Never';
  const run = await play(t, site, `tests:
    - {name: allow, steps: [{set_policy: , allow: a.localhost}, ${probe}]}
    - {name: block, steps: [{set_policy: , block: [b.localhost, 127.0.0.1, '::1', bücher.localhost]}, ${probe}]}
    - {name: download, steps: [{set_policy: , block: b.localhost}, download: "/answer?location=${blocked.b}/file"]}`, browser);

  assert.deepEqual(outcomes(run), { allow: 'blocked_by_policy', block: 'blocked_by_policy', download: 'blocked_by_policy' }, run.stdout);
  assert.ok(run.tests.every((each) => each.blocked.some(({ host }) => host === 'b.localhost')));
  assert.deepEqual(blocked.requests.map(({ path }) => path), []);
  await play(t, site, 'steps: [open: /, see: "Finished, with calls true"]', browser);
  // With no policy, each way does get through.
  for (const way of ['/fetch', '/hop', '/socket', '/frame', '/prefetch', '/beacon', '/last'])
    await eventually(() => blocked.requests.some(({ path }) => path === way));
}

async function killing(scene) {
  const { t, site, browser } = scene;
  const exec = browser.exec(t);

  await exec.does('set_policy', { allow: 'a.localhost', default: true });
  await exec.does('create_worker_window', { url: `${site.a}/answer`, check_page: true });
  await browser.inPage('/own', `fetch('${site.b}/answer?theirs')`);
  const { id } = await inWorker(browser, `chrome.tabs.create({url: '${site.b}/elsewhere'})`);
  await eventually(() => site.requests.some(({ url }) => url === '/answer?their-picture'));
  await inWorker(browser, `chrome.tabs.remove(${id})`);
  assert.ok((await inWorker(browser, 'chrome.declarativeNetRequest.getSessionRules()')).length);
  exec.child.kill('SIGKILL');
  await isAsItWas(scene);
}

async function interfering(scene) {
  const { t, site, browser } = scene;
  const closeTab = (query) => inWorker(browser, `chrome.tabs.query({url: '*://*/*${query}'}).then(([{id}]) => chrome.tabs.remove(id))`);
  const closer = await serve(t, { '/': (request, response) => closeTab('between').then(() => response.end()) });
  const run = await play(t, site, `steps: [open: /answer?between, {request: ${closer.a}/, soft: true}, see: answer]`, browser);
  assert.match(run.tests[0].more_failures?.[0].message ?? run.tests[0].failure.message, /the tab was closed in the browser/);

  const exec = browser.exec(t);
  const waitIn = async (query) => {
    const tab = await exec.open(`${site.a}/answer?${query}`);
    return { failure: exec.refuses('see', { target: 'Never', timeout_ms: 200_000 }, tab) };
  };

  let { failure } = await waitIn('closed');
  await closeTab('closed');
  assert.equal((await failure).code, 'missing_target');
  ({ failure } = await waitIn('taken'));
  await inWorker(browser, "chrome.tabs.query({url: '*://*/*taken'}).then(([{id}]) => chrome.tabs.update(id, {url: 'chrome://version'}))");
  assert.match((await failure).message, /the browser has taken the tab/);
  ({ failure } = await waitIn('stopped'));
  await pressButton(browser);
  assert.match((await failure).message, /Stop was pressed/);
  exec.child.stdin.end();
  assert.equal((await exec.finished).status, 3);
  await isAsItWas(scene);

  assert.match((await browser.exec(t).finished).stderr, /has been stopped in the browser\s+to go on, press Resume/);
  await pressButton(browser);
  const doctor = await runCallsheet(t, ['doctor', ...browser.args], browser);
  assert.match(doctor.stdout, /^ok +extension +version \d+\.\d+\.\d+\+\w{8} is running$/m);
}

/** Stands at the port in a runner's place. Gives a function that waits for the extension's next connection. */
function takePort(t, browser) {
  const server = createServer((request, response) => response.end(TENURE)).listen(browser.port, '127.0.0.1');

  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return async () => acceptSocket(...(await once(server, 'upgrade', { signal: AbortSignal.timeout(20_000) })));
}

/** A program that has taken the port gets the extension's proof, which is good for nothing else, and no more. */
async function impostor({ t, browser }) {
  const nextSocket = takePort(t, browser);
  const between = await nextSocket();

  // The challenge of a runner that has got the port since is not answered, so no proofs can be passed on.
  between.send({ challenge: 'b'.repeat(128) });
  assert.equal(await between.next(), undefined);
  between.close();
  const socket = await nextSocket();
  socket.send({ challenge: TENURE });
  const { challenge, proof, ...more } = await socket.next();
  assert.deepEqual([proof, more], [proofOf(keyOf(browser), 'extension', browser.port, TENURE, challenge), {}]);
  socket.send({ proof });
  socket.send({ id: 1, method: 'Relay.listTabs' });
  assert.equal(await socket.next(), undefined);
  socket.close();
}

async function stoppingSuspended(scene) {
  const { t, site, browser } = scene;
  const exec = browser.exec(t);

  await exec.open(`${site.a}/answer`);
  exec.child.kill('SIGSTOP');
  await pressButton(browser);
  await eventually(async () => (await browser.pages()).length === 1, 10_000).finally(() => exec.child.kill('SIGKILL'));
  await pressButton(browser);
}

async function missing({ t, browser }) {
  const blocked = await serve(t);
  const site = await serve(t, {
    '/': `<a href=/answer?body=Real target=_blank>Pop</a> <a href=/asks target=_blank>Asks</a>
      <iframe sandbox="allow-popups" srcdoc="<a href=${blocked.b}/answer?body=Real target=_blank>Boxed</a>"></iframe>`,
    '/asks': "<script>fetch('/answer?body=Real&delay=500').then(answer => answer.text()).then(text => document.body.append('Got ' + text))</script><body>",
  });
  const run = await play(t, site, `tests:
    - {name: page, steps: [{mock: /answer, body: Made}, open: /, click: Pop]}
    - {name: fetch, steps: [{mock: /answer, body: Made}, open: /, click: Asks, see: Got Made]}
    - {name: other, steps: [{mock: /other, body: Made}, open: /, download: /other, click: Asks, see: Got Real]}
    - {name: refused, steps: [{mock: /other, status: 404}, download: /other]}
    - {name: policy, steps: [{set_policy: , block: b.localhost}, open: /, click: Boxed, see: Real]}`, browser);
  // A popup's script may or may not be quicker than the debugger.
  const { fetch: raced, ...others } = outcomes(run);

  assert.deepEqual(others, { page: 'unsupported', other: 'passed', refused: 'download_failed', policy: 'unsupported' }, run.stdout);
  assert.match(raced, /passed|unsupported/, run.stdout);
  assert.match(run.stdout, /a popup made a request before[^]*a popup reached a host that the policy blocks/);
  const headed = await play(t, site, 'browser: {headers: {X-Test: one}}\nsteps: [open: /, click: Pop, see: Real]', browser);
  assert.equal(headed.tests[0].failure?.code, 'unsupported', headed.stdout + headed.stderr);
}

async function straying({ t, browser }) {
  const site = await serve(t, { '/': `<button onclick="open('/', '', 'width=400')">Window</button> <a href=/answer?astray target=_blank>Tab</a>` });
  const exec = browser.exec(t);
  const theirs = () => inWorker(browser, 'chrome.windows.getAll({populate: true}).then(([{state, tabs}]) => [state, tabs.length])');
  const before = await theirs();

  await exec.does('click', { target: 'Window' }, await exec.open(`${site.a}/`));
  const popup = await eventually(async () => (await exec.does('list_tabs')).tabs.filter(({ url }) => url === `${site.a}/`)[1]);
  await exec.does('click', { target: 'Tab' }, popup.id);
  await eventually(() => site.requests.some(({ url }) => url === '/answer?astray'));
  await eventually(async () => (await theirs())[1] === 1);
  assert.deepEqual(await theirs(), before);
  await exec.end();
}

async function knockingPage({ t, browser }) {
  const other = await writeExtension(t);
  const exec = startExec(t, other.args, other.env);
  await eventually(() => listenersOf(exec.child.pid).length);

  assert.deepEqual(listenersOf(exec.child.pid), [{ port: other.port, isLoopback: true }]);
  const heard = await browser.inPage('/own', `Promise.all([
    new Promise(done => Object.assign(new WebSocket('ws://127.0.0.1:${other.port}'), {onopen: () => done('open'), onclose: () => done('refused')})),
    fetch('http://127.0.0.1:${other.port}/').then(() => 'read', () => 'refused')])`);
  assert.deepEqual(heard, ['refused', 'refused']);
}

test('the extension', { concurrency: 2 }, async (t) => {
  // This has ten idle seconds in it, which the others use.
  const waiting = t.test('is waited for in vain by a runner with another key, or none', { concurrency: true }, async (t) => {
    const [wrong, absent] = [await writeExtension(t), await writeExtension(t)];
    const runs = [wrong, absent].map(({ args, env }) => startExec(t, args, env));
    const socket = await eventually(() => openSocket(`ws://127.0.0.1:${wrong.port}`, AS_EXTENSION).catch(() => {}));
    const { challenge, ...more } = await socket.next();

    socket.send({ challenge: 'c', proof: proofOf(keyOf(absent), 'extension', wrong.port, challenge, 'c') });
    assert.deepEqual([more, await socket.next()], [{}, undefined]);
    assert.match((await startExec(t, wrong.args, wrong.env).finished).stderr, /is taken/);
    const [refused, alone] = await Promise.all(runs.map(({ finished }) => finished));
    assert.match(refused.stderr, /has another pairing key\s+run `callsheet extension DIR` again/);
    assert.match(alone.stderr, /no extension has connected to port \d+\s+open the browser/);
    assert.deepEqual([refused.status, alone.status], [3, 3]);
  });
  const site = await serve(t, { '/own': OWN, '/elsewhere': '<img src=/answer?their-picture>' });
  const browser = await startPersonsBrowser(t, `${site.a}/own`);
  const parts = {
    'reaches a tab of the person\'s only while it is shared': sharing,
    'holds pages, workers and popups to a policy': policies,
    'fails a test whose popup has got past a mock, a header or the policy': missing,
    "takes a popup out of the person's window, and leaves that as it was": straying,
    "leaves the person's tabs free of it, and cleans up after a runner that is killed": killing,
    'fails clearly when the person closes a tab, takes one or presses Stop': interfering,
    'obeys Stop at once when the runner is suspended': stoppingSuspended,
    'tells nothing to a program without the key': impostor,
    "cannot be stood in for by a web page": knockingPage,
  };

  for (const [name, part] of Object.entries(parts)) await t.test(name, (t) => part({ t, site, browser }));
  await waiting;
});

test('a runner proves the key in turn, and refuses another version of the extension', async (t) => {
  const extension = await writeExtension(t);
  const exec = startExec(t, extension.args, extension.env);
  const socket = await eventually(() => openSocket(`ws://127.0.0.1:${extension.port}`, AS_EXTENSION).catch(() => {}));
  const claim = [extension.port, (await socket.next()).challenge, 'c'];

  assert.ok((await (await fetch(`http://127.0.0.1:${extension.port}/`)).text()).includes(claim[1].slice(0, TENURE.length)));
  socket.send({ challenge: 'c', proof: proofOf(keyOf(extension), 'extension', ...claim) });
  assert.deepEqual(await socket.next(), { proof: proofOf(keyOf(extension), 'runner', ...claim) });
  socket.send({ version: '0.0.1+old' });
  assert.match((await exec.finished).stderr, /runs version 0\.0\.1\+old of the extension.*\n.*press the extension's reload button/);
});

test('the key is its owner\'s alone, and lasts when the extension is written again', async (t) => {
  const extension = await writeExtension(t);
  const [key, keyFile] = [keyOf(extension), join(extension.home, '.config/callsheet/pairing-key')];
  const run = (...args) => runCallsheet(t, args, extension);

  assert.deepEqual([keyFile, join(extension.folder, 'pairing.json')].map((path) => statSync(path).mode & 0o777), [0o600, 0o600]);
  const again = await run('extension', extension.folder);
  assert.deepEqual([again.status, keyOf(extension), again.stdout.includes(key)], [0, key, false]);

  const used = temporaryFolder();
  writeFileSync(join(used, 'manifest.json'), 'theirs');
  assert.match((await run('extension', used)).stderr, /holds other files/);
  assert.equal(readFileSync(join(used, 'manifest.json'), 'utf8'), 'theirs');
  assert.equal((await run('exec', '--connect', 'extension:port')).status, 2);
  chmodSync(keyFile, 0o644);
  assert.match((await run('exec', ...extension.args)).stderr, /other users may have read the pairing key/);
  assert.match((await runCallsheet(t, ['exec', ...extension.args], { env: { ...extension.env, HOME: used } })).stderr, /has not been set up/);
});
