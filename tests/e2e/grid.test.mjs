// What can go wrong with a Grid, against a stand-in. tests/grid/ has the real one.
import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { anotherMachine, cannotBeApart, startBrowserOn } from './support/apart.mjs';
import { answerWith, certificateFor, standInGrid } from './support/grid.mjs';
import {
  eventually, everythingWritten, play, runCallsheet, serve, startBrowser, startCallsheet, startExec, startPlay, temporaryFolder,
} from './support/index.mjs';

const browser = await startBrowser(test, ['about:blank'], {}, ['chromium-headless-shell']);
const site = await serve({ after: test.after }, { '/': 'Home' });
const HOME = 'steps: [open: /, see: Home]';
const on = (grid, ...more) => ({ args: ['--connect', grid.url ?? grid, ...more] });
const passes = (run) => assert.equal(run.status, 0, run.stdout + run.stderr);
const refuse = ({ response }, message) => answerWith(response, 500, { error: 'session not created', message });

/** A site whose page comes once `count` tests have asked for it. */
function meetingOf(t, count, onMeeting = () => {}) {
  const waiting = [];

  return serve(t, {
    '/': (request, response) => {
      if (waiting.push(response) === count) onMeeting();
      if (waiting.length >= count) waiting.forEach((each) => each.end('Home'));
    },
  });
}

test('a debugging port is taken by its http address, whatever proxy is set', async (t) => {
  const proxy = await serve(t);

  passes(await play(t, site, HOME, { ...on(`${browser.origin}/`), env: { http_proxy: proxy.url } }));
  assert.equal(proxy.connections.length, 0);
});

test('each job has a browser, and jobs that get none hold nothing up', async (t) => {
  const grid = await standInGrid(t, browser, { slots: 2 });
  const run = await play(t, await meetingOf(t, 2), HOME, on(grid, '--repeat', '6', '-j4'));

  passes(run);
  assert.deepEqual([run.tests.length, grid.asked.length, grid.sessions.size, grid.queue.size], [6, 4, 0, 0]);
});

test('a job queues again while another has a slot, and leaves if it is refused', async (t) => {
  const refusals = [undefined, 'New session request timed out', 'No such browser'];
  const onAsk = (waiter, { asked }) => refusals[asked.length - 1] && refuse(waiter, refusals[asked.length - 1]);
  const grid = await standInGrid(t, browser, { onAsk });
  const run = await play(t, await meetingOf(t, 2), HOME, on(grid, '--repeat', '3', '--jobs', '3'));

  passes(run);
  assert.match(run.stderr, /one job fewer runs: .*No such browser/);
  assert.deepEqual([grid.asked.length, grid.sessions.size], [4, 0]);
});

test('a browser that is lost is given back and replaced', async (t) => {
  const grid = await standInGrid(t, browser, { slots: 1 });
  const failing = await meetingOf(t, 1, () => grid.sessions.get('s1').socket.destroy());
  const run = await play(t, failing, HOME, on(grid, '--retries', '1'));

  passes(run);
  assert.deepEqual([run.tests[0].earlier_tries[0].failure.code, grid.asked.length, grid.sessions.size], ['browser_lost', 2, 0]);
});

test('a browser that is dead by the time it is given is asked for again, but not for ever', async (t) => {
  for (const [dead, status] of [[2, 0], [Infinity, 3]]) {
    const grid = await standInGrid(t, browser, { onSocket: ({ socket }) => grid.asked.length <= dead && socket.destroy() });
    const run = await play(t, site, HOME, on(grid));

    assert.deepEqual([run.status, grid.asked.length, grid.sessions.size], [status, 3, 0], run.stderr);
  }
});

/** Its first context is the one in which callsheet finds out what the browser shares. */
function dieAtSecondContext({ socket }) {
  const write = socket.write.bind(socket);
  let contexts = 0;

  socket.write = (bytes) => (bytes.includes('"result":{"browserContextId"') && ++contexts === 2 ? socket.destroy() : write(bytes));
}

test('a browser that dies before or during a login, on a full Grid, stalls and fails no test', async (t) => {
  for (const diesBefore of [true, false]) {
    const grid = await standInGrid(t, browser, { slots: 1, onSocket: (session) => diesBefore && session.sessionId === 's1' && dieAtSecondContext(session) });
    const door = await serve(t, { '/': 'Home', '/in': (request, response) => grid.sessions.get('s1')?.socket.destroy() ?? response.end('In') });
    const run = await play(t, door, `login: _in.yaml\n${HOME}`, { ...on(grid, '--repeat', '3', '-j2'), files: { '_in.yaml': 'steps: [open: /in]' } });

    passes(run);
    assert.deepEqual([run.tests.length, grid.sessions.size], [3, 0]);
  }
});

test('a test that reads the clipboard gets a session of its own, even where the Grid has one slot', async (t) => {
  const grid = await standInGrid(t, browser, { slots: 1 }), sessions = [];
  const door = await serve(t, { '/': (request, response) => sessions.push(...grid.sessions.keys()) && response.end('Home') });

  passes(await play(t, door, `browser: {permissions: clipboard}\n${HOME}`, on(grid, '--repeat', '3', '-j2')));
  assert.deepEqual([new Set(sessions).size, grid.sessions.size, grid.queue.size], [3, 0, 0]);
});

test('with no browser left to be had, the remaining tests fail', async (t) => {
  const grid = await standInGrid(t, browser, { onAsk: (waiter, { asked }) => asked.length > 1 && refuse(waiter, 'Closed') });
  const failing = await meetingOf(t, 1, () => grid.sessions.get('s1').socket.destroy());
  const run = await play(t, failing, HOME, on(grid, '--repeat', '3', '--jobs', '2'));

  assert.deepEqual(run.tests.map(({ failure }) => failure.code), ['browser_lost', 'no_browser', 'no_browser']);
  assert.deepEqual([run.status, grid.sessions.size], [1, 0]);
});

test('a signal in the queue frees a slot that was granted at that moment', async (t) => {
  const unheard = { writeHead: () => ({ end() {} }) };
  const grid = await standInGrid(t, browser, { onAsk: (waiter) => grid.grant({ ...waiter, response: unheard }) ?? true });
  const run = startPlay(t, site, HOME, on(grid));

  grid.sessions.set('theirs', { sessionId: 'theirs', capabilities: {} });
  await eventually(() => grid.sessions.size === 2);
  run.child.kill('SIGINT');
  assert.equal((await run.finished).status, 130);
  assert.deepEqual([...grid.sessions.keys()], ['theirs']);
});

test('a second signal frees the slot too', async (t) => {
  const grid = await standInGrid(t, browser);
  const exec = startExec(t, on(grid).args);

  await exec.does('status');
  // With nobody reading, it cannot finish the answer, and so cannot end in good order.
  exec.child.stdout.once('data', () => exec.child.stdout.pause());
  exec.child.stdin.write(`${JSON.stringify({ id: 'x'.repeat(2_000_000), command_type: 'status' })}\n`);
  await eventually(() => exec.child.stdout.isPaused());
  await eventually(() => !exec.child.kill('SIGTERM') || sleep(100));
  exec.child.stdout.resume();
  assert.deepEqual([(await exec.finished).status, grid.sessions.size], [143, 0]);
});

test('exec frees the slot of a browser that is lost, though its input stays open', async (t) => {
  const grid = await standInGrid(t, browser);
  const exec = startExec(t, on(grid).args);

  await exec.does('status');
  grid.sessions.get('s1').socket.destroy();
  await eventually(() => grid.sessions.size === 0);
  exec.child.stdin.end();
  assert.equal((await exec.finished).status, 3);
});

test('--watch holds no slot after a round whose server is out of reach', { skip: cannotBeApart }, async (t) => {
  const { origin } = await startBrowserOn(t, await anotherMachine(t));
  const address = (await (await fetch(`${origin}/json/version`)).json()).webSocketDebuggerUrl;
  const grid = await standInGrid(t, { address });
  const cwd = temporaryFolder({ 'callsheet.yaml': 'server: {folder: _site}', '_site/index.html': 'Home', 'a.yaml': HOME });
  const { output } = startCallsheet(t, ['run', '.', '--watch', ...on(grid).args], { cwd });

  await eventually(() => output.stderr.includes('Watching'));
  assert.match(output.stderr, /cannot reach the `server`/);
  assert.deepEqual([grid.asked.length, grid.sessions.size], [1, 0]);
});

test('an upload fails if the page replaces the field while the file crosses', async (t) => {
  const fickle = await serve(t, {
    '/': `<input id=field type=file hidden> <button onclick="field.click()">Pick</button>
      <script>const decode = atob; atob = (text) => (field.replaceWith(field.cloneNode()), decode(text))</script>`,
  });
  const options = { ...on(await standInGrid(t, browser)), files: { 'a.txt': 'a' } };
  const run = await play(t, fickle, 'steps: [open: /, {upload: Pick, file: a.txt}]', options);

  assert.equal(run.tests[0].failure?.code, 'target_not_usable');
});

test('an upload of more than 1024 MB in all is refused before any of it crosses', async (t) => {
  const form = await serve(t, { '/': '<input type=file multiple aria-label=Files>' });
  const cwd = temporaryFolder({ 'playbook.yaml': 'steps: [open: /, {upload: Files, file: [large.bin, a.txt]}]', 'large.bin': '', 'a.txt': 'a' });
  let socket;

  truncateSync(join(cwd, 'large.bin'), 2 ** 30);
  const run = await play(t, form, undefined, { ...on(await standInGrid(t, browser, { onSocket: (session) => ({ socket } = session) })), cwd });
  assert.equal(run.tests[0].failure?.code, 'unsupported');
  assert.match(run.tests[0].failure.message, /at most 1024 MB/);
  assert.ok(socket.bytesRead < 2 ** 20);
});

test('under /wd/hub, the socket is asked for where the Grid has it', async (t) => {
  for (const [given, socketPath] of [['/wd/hub', ''], ['/behind/wd/hub/', '/behind'], ['/wd/hub', '/wd/hub']]) {
    const onAsk = (waiter, grid) => grid.grant(waiter, { 'se:cdp': `ws://hub.invalid${socketPath.replace('/behind', '')}/session/s1/se/cdp` });
    const grid = await standInGrid(t, browser, { onAsk, socketPath });

    passes(await play(t, site, HOME, on(grid.url + given)));
  }
});

test('neither run nor doctor repeats a user or a key', async (t) => {
  const key = 'key-0123456789';
  const grid = await standInGrid(t, browser, { onAsk: (waiter) => refuse(waiter, `No checkout for ada with ${key} here`) });
  const capabilities = JSON.stringify({ 'x:options': { accessKey: key, sessionName: 'checkout' } });
  const { args } = on(grid.url.replace('//', '//ada:sesame@'), '--capabilities', capabilities);

  for (const { stdout, stderr } of [await play(t, site, HOME, { args }), await runCallsheet(t, ['doctor', ...args])])
    assert.match(stdout + stderr, /No checkout for \*\*\* with \*\*\* here/);
});

test('a refusal is status 3, with its reason and no credentials', async (t) => {
  const login = 'ada-the-user:pass/word@9';
  const refusals = [
    [(waiter) => refuse(waiter, `Not for pass/word@9 with ${waiter.wanted['x:options'].accessKey}\nHost info`), /gave no browser: Not for \*\*\* with \*\*\*$/m],
    [(waiter) => refuse(waiter, 'Timed out creating session'), /had no browser to give in time/],
    [({ response }) => response.writeHead(404).end('<h1>Not found'), /answered 404, as neither/],
    [({ response }) => response.destroy(), /gave no browser: it could not be reached/],
    [(waiter, grid) => grid.grant(waiter, { 'se:cdp': undefined }), /no DevTools connection/],
    [(waiter, grid) => grid.grant(waiter, { 'se:cdp': `ws://127.0.0.1:${site.port}/elsewhere` }), /does not answer: it has no WebSocket/],
    [undefined, /answered 401, and wants another user/, 'wrong-pass'],
    [undefined, /write %40 for @/, 'pass/word@9', 2],
  ];

  for (const [onAsk, expected, password = 'pass%2Fword%409', status = 3] of refusals) {
    const grid = await standInGrid(t, browser, { login, onAsk });
    const address = `${grid.url.replace('//', `//ada-the-user:${password}@`)}?team=of-ada`;
    const run = await play(t, site, HOME, on(address, '--capabilities', '{"x:options": {"accessKey": "key-of-ada"}}'));

    assert.match(run.stderr, expected);
    assert.doesNotMatch(run.stdout + run.stderr, /ada|pass[/%]|-pass/);
    assert.deepEqual([run.status, grid.sessions.size], [status, 0]);
  }
  assert.ok(!site.requests.some(({ headers }) => headers.authorization));
});

test('https and wss check the certificate and its name, and carry credentials', async (t) => {
  const certificate = certificateFor('localhost'), trusting = { SSL_CERT_FILE: certificate.file };
  const grid = await standInGrid(t, browser, { certificate, login: 'ada:open sesame' });

  grid.sessions.set('open', {});
  for (const [scheme, path] of [['https', ''], ['wss', '/session/open/se/cdp']]) {
    const at = (host, env) => play(t, site, HOME, { ...on(`${scheme}://ada:open%20sesame@${host}:${grid.port}${path}`), env });
    const run = await at('localhost', trusting);

    passes(run);
    assert.doesNotMatch(everythingWritten(run), /sesame/);
    for (const refused of [await at('localhost'), await at('127.0.0.1', trusting)]) {
      assert.match(refused.stderr, /certificate/);
      assert.equal(refused.status, 3);
    }
  }
  assert.equal(grid.asked.length, 1);
});

test('a secure Grid cannot send callsheet to a socket that is not', async (t) => {
  const certificate = certificateFor('localhost');
  const grid = await standInGrid(t, browser, { certificate, onAsk: (waiter) => grid.grant(waiter, { 'se:cdp': browser.address }) });
  const run = await play(t, site, HOME, { ...on(grid), env: { SSL_CERT_FILE: certificate.file } });

  assert.match(run.stderr, /no secure DevTools connection/);
  assert.deepEqual([run.status, grid.sessions.size], [3, 0]);
});

test("--capabilities adds to callsheet's own", async (t) => {
  const grid = await standInGrid(t, browser);

  for (const edge of ['MicrosoftEdge', 'msedge']) {
    passes(await play(t, site, HOME, on(grid, '--capabilities', `{"browserName": "${edge}", "ms:edgeOptions": {"args": ["--mine"]}}`)));
    const { browserName, 'ms:edgeOptions': { args } } = grid.asked.at(-1);
    assert.deepEqual([browserName, args.includes('--headless'), args.at(-1)], [edge, true, '--mine']);
  }
  for (const flags of [['--capabilities', '{}'], [...on(grid).args, '--capabilities', '[']])
    assert.equal((await runCallsheet(t, ['exec', ...flags])).status, 2);
});
