// A blocked host hears nothing. Each test has a server of its own for it, which counts connections.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { cannotBeApart, startAnotherUsersBrowser } from './support/apart.mjs';
import { eventually, listenersOf, play, serve, startBrowser, startExec } from './support/index.mjs';

/** A page that tries every way to reach `blocked`, and then shows "Finished". */
async function serveProbe(t) {
  const blocked = await serve(t);
  const datagrams = createSocket('udp4').bind(0, '127.0.0.1');
  const heard = [];
  await once(datagrams, 'listening');
  datagrams.on('message', (message) => heard.push(message));
  t.after(() => datagrams.close());

  const attempts = `const attempt = () => Promise.allSettled([
    fetch('${blocked.b}/fetch', {mode: 'no-cors'}), fetch('/answer?location=${blocked.b}/hop'),
    new Promise(done => new WebSocket('${blocked.b.replace('http', 'ws')}').onclose = done)]);`;
  const site = await serve(t, {
    '/worker.js': (request, response) => response.writeHead(200, { 'Content-Type': 'text/javascript' })
      .end(`${attempts} const work = attempt().then(() => new BroadcastChannel('done').postMessage(1)); oninstall = event => event.waitUntil(work);`),
    '/free': 'Free',
    '/': `<link rel=preconnect href=${blocked.b}><iframe src=${blocked.b}/frame></iframe><a href=${blocked.b}/popup target=_blank>Pop</a><script>
      ${attempts}
      let left = 3;
      const channel = new BroadcastChannel('done'), workers = [new Worker('/worker.js'), new SharedWorker('/worker.js')];
      navigator.serviceWorker.register('/worker.js');
      navigator.sendBeacon('${blocked.b}/beacon');
      const call = window.RTCPeerConnection && new RTCPeerConnection({iceServers: [{urls: 'stun:127.0.0.1:${datagrams.address().port}'}]});
      call?.createDataChannel('');
      call?.setLocalDescription();
      channel.onmessage = () => --left || attempt().then(() => setTimeout(() => document.body.append(' Finished'), 300));</script>`,
  });
  return { site, blocked, heard };
}

const PROBE = 'open: /, see: Finished, {click: Pop, optional: true}';
const POLICIES = {
  "a playbook's policy": `policy: {allow: a.localhost}\nsteps: [{set_policy: , allow: localhost}, clear_policy, ${PROBE}]`,
  "the only tab's policy": `steps: [{set_policy: , block: b.localhost}, ${PROBE}]`,
  "one tab's policy beside a free tab": `steps: [open: /free, create_tab: /free, {set_policy: , block: b.localhost}, ${PROBE}]`,
};

for (const [name, playbook] of Object.entries(POLICIES)) {
  test(`${name} lets no connection through`, async (t) => {
    const { site, blocked, heard } = await serveProbe(t);
    const run = await play(t, site, playbook);

    assert.equal(run.status, 0, run.stdout + run.stderr);
    assert.deepEqual([blocked.connections.length, heard.length], [0, 0]);
    assert.ok(run.tests[0].blocked.some(({ host }) => host === 'b.localhost'));
  });
}

test('nor does it in a browser that was connected to', async (t) => {
  const { site, blocked, heard } = await serveProbe(t);
  const browser = await startBrowser(t, ['--headless', 'about:blank']);
  const run = await play(t, site, `policy: {block: b.localhost}\nsteps: [${PROBE}]`, { args: ['--connect', browser.address] });

  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.deepEqual([blocked.connections.length, heard.length], [0, 0]);
});

test('nor does it in a browser that cannot reach the gate', { skip: cannotBeApart }, async (t) => {
  const { site, blocked, heard } = await serveProbe(t);
  const browser = await startAnotherUsersBrowser(t);

  for (const policy of ['{allow: "${host}"}', '{block: b.localhost}', '{allow: localhost, block: [b.localhost, ads.example]}']) {
    const playbook = `vars: {host: a.localhost}\npolicy: ${policy}\nsteps: [${PROBE}, open: "/answer?location=${blocked.b}"]`;
    const run = await play(t, site, playbook, { args: ['--connect', browser.origin] });

    assert.deepEqual([run.tests[0].failure.code, run.tests[0].steps.at(-1)?.title.slice(0, 13)], ['blocked_by_policy', 'open: /answer'], run.stdout);
    assert.deepEqual([blocked.connections.length, heard.length], [0, 0]);
    assert.ok(run.tests[0].blocked.some(({ host }) => host === 'b.localhost'));
  }
});

test('with no policy the same page does get through, by UDP too', async (t) => {
  const { site, blocked, heard } = await serveProbe(t);

  await play(t, site, 'steps: [open: /, see: Finished]');
  assert.ok(blocked.requests.length >= 10 && heard.length > 0);
});

test('a free tab keeps its requests and sockets, and learns the real cause of an error', async (t) => {
  const other = await serve(t);
  const site = await serve(t, { '/': `<script>new WebSocket('${other.b.replace('http', 'ws')}/socket')</script>` });
  const exec = startExec(t);

  await exec.does('set_policy', { block: 'b.localhost' }, await exec.open('about:blank'));
  const free = await exec.open(`${site.a}/`);
  await eventually(() => other.requests.some(({ path }) => path === '/socket'));
  await exec.does('open', { url: `${other.b}/answer` }, free);
  const closed = await serve(t);
  closed.server.close();
  assert.match((await exec.refuses('open', { url: closed.b }, free)).message, /ERR_CONNECTION_REFUSED/);
  await exec.end();
});

for (const browser of ['chromium-headless-shell', 'chromium']) {
  test(`speculation rules do not borrow a free tab's connection, in ${browser}`, async (t) => {
    const other = await serve(t, { '/': 'Other' });
    const blocked = `http://x.site.localhost:${other.port}`;
    const kinds = ['prefetch', 'prerender', 'prerender_until_script'];
    const rules = (kind) => [{ urls: [`${blocked}/${kind}`, '/next'] }, { where: { selector_matches: `.${kind}` }, eagerness: 'moderate' }];
    const site = await serve(t, {
      '/next': 'Arrived',
      '/': `<script type=speculationrules>${JSON.stringify(Object.fromEntries(kinds.map((kind) => [kind, rules(kind)])))}</script>
        <a class=prefetch href=${blocked}/one onclick="return false">One</a>
        <a class=prerender href=${blocked}/two onclick="return false">Two</a> <a href=/next>Next</a>`,
    });
    const exec = startExec(t, ['--browser', browser]);
    const [, tab] = [await exec.open(`${blocked}/`), await exec.open('about:blank')];

    await exec.does('set_policy', { block: 'x.site.localhost' }, tab);
    await exec.does('open', { url: `http://y.site.localhost:${site.port}/` }, tab);
    for (const target of ['One', 'Two']) await exec.does('click', { target }, tab);
    await sleep(1000);
    await exec.does('click', { target: 'Next' }, tab);
    await exec.does('see', { target: 'Arrived' }, tab);
    assert.deepEqual(other.requests.map(({ path }) => path).filter((path) => path !== '/favicon.ico'), ['/']);
    await exec.end();
  });
}

test('a user name that is not UTF-8 does not hide the host', async (t) => {
  const other = await serve(t, { '/': 'Other' });
  const disguised = `${other.b.replace('//', '//a%ff@')}/reached`;
  const site = await serve(t, { '/': `<a href="${disguised}">Go</a>` });
  const exec = startExec(t);
  const [, tab] = [await exec.open(`${other.b}/`), await exec.open(`${site.a}/`)];

  await exec.does('set_policy', { block: 'b.localhost' }, tab);
  assert.match((await exec.refuses('navigate', { url: disguised }, tab)).message, /blocks b\.localhost/);
  assert.equal((await exec.refuses('click', { target: 'Go' }, tab)).code, 'blocked_by_policy');
  assert.ok(!other.requests.some(({ path }) => path === '/reached'));
  await exec.end();
});

test("clearing a popup's policy tells that its opener's still holds", async (t) => {
  const site = await serve(t, { '/': '<a href=/ target=_blank>Pop</a>' });
  const exec = startExec(t);
  const tab = await exec.open(`${site.a}/`);

  await exec.does('set_policy', { block: 'b.localhost' }, tab);
  await exec.does('click', { target: 'Pop' }, tab);
  const popup = await eventually(async () => (await exec.does('list_tabs')).tabs[1]);
  const { block, notes } = await exec.does('clear_policy', {}, popup.id);
  assert.deepEqual(block, ['b.localhost']);
  assert.match(notes[0], /the tab that opened it/);
  await exec.end();
});

test('an empty allow is refused, wherever it comes from', async (t) => {
  const site = await serve(t, { '/': 'Home' });
  const exec = startExec(t);

  for (const params of [{ allow: [] }, { allow: [], block: 'b.localhost' }])
    assert.equal((await exec.refuses('set_policy', { ...params, default: true })).code, 'invalid_command');
  await exec.end();
  for (const playbook of [
    'policy: {allow: []}\nsteps: [open: /]',
    'vars: {hosts: []}\npolicy: {allow: "${hosts}"}\nsteps: [open: /]',
    'vars: {hosts: []}\nsteps: [{set_policy: , allow: "${hosts}"}, open: /]',
  ]) {
    const run = await play(t, site, playbook);
    assert.match(run.stdout + run.stderr, /`allow` (cannot be|is) an empty list/);
  }
  assert.equal(site.requests.length, 0);
});

test('the gate serves no other user', { skip: process.getuid() !== 0 && 'needs root, to be two users' }, async (t) => {
  const exec = startExec(t);
  await exec.does('status');
  const [{ port }] = listenersOf(exec.child.pid);
  const greet = `exec 3<>/dev/tcp/127.0.0.1/${port}; printf '\\5\\1\\0' >&3; head -c 2 <&3 | wc -c`;
  const bytesAnswered = (uid) => Number(spawnSync('bash', ['-c', greet], { uid, cwd: '/' }).stdout);

  assert.deepEqual([bytesAnswered(0), bytesAnswered(65534)], [2, 0]);
  await exec.end();
});

test("a connected browser's own second try at a page that failed fails no later step", async (t) => {
  let tries = 0;
  const site = await serve(t, {
    '/': '<a href=/down>Go</a>',
    '/down': (request) => request.socket.destroy(void (tries += request.headers['cache-control'] === 'max-age=0')),
    '/retried': (request, response) => eventually(() => tries).then(() => response.end()),
  });
  const browser = await startBrowser(t, ['--headless', 'about:blank']);
  const run = await play(t, site, 'steps: [open: /, {click: Go, optional: true}, {request: /retried, timeout: 30s}, reload]',
    { args: ['--connect', browser.address] });

  assert.deepEqual(run.tests[0].steps.map(({ status }) => status), ['passed', 'tolerated', 'passed', 'failed'], run.stdout + run.stderr);
});
