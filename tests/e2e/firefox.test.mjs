// What is particular to Firefox. `make firefox` runs a selection of the other tests in it too.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

import {
  descendantsOf,
  eventually,
  isRunning,
  marksAt,
  outcomes,
  play,
  readResults,
  runCallsheet,
  serve,
  startDesktop,
  startPlay,
  temporaryFolder,
} from './support/index.mjs';

const FIREFOX = ['--browser', 'firefox'];
const ALONE = [...FIREFOX, '--jobs', '1'];

const FORM = `<label>One <input id=one></label><label>Two <input id=two></label><p id=told></p><script>
  for (const type of ['focus', 'change', 'blur']) addEventListener(type, ({target}) => {
    if (target.id) told.append(type + '-' + target.id + ' ');
  }, true);</script>`;

test('tests side by side each get their focus, change and blur events, and the reports name the browser', async (t) => {
  const waiting = [];
  // Neither test goes on until the other has come as far.
  const meet = (request, response) => waiting.push(response) === 2 && waiting.splice(0).forEach((held) => held.end());
  const site = await serve(t, { '/': FORM, '/meet': meet });
  const steps = `[open: /, {fill: One, with: a}, {request: /meet, timeout: 1m}, {fill: Two, with: b}, request: /meet,
    {expect: css=#told, text: focus-one change-one blur-one focus-two}]`;
  const run = await play(t, site, `tests: [{name: a, steps: ${steps}}, {name: b, steps: ${steps}}]`, { args: [...FIREFOX, '--jobs', '2'] });

  assert.deepEqual(outcomes(run), { a: 'passed', b: 'passed' }, run.stdout);
  assert.match(readResults(run.out).browser, /^Firefox\/\d+/);
  assert.match(readFileSync(join(run.out, 'junit.xml'), 'utf8'), /<property name="browser" value="Firefox\/\d+/);
});

function sendSlowly(request, response) {
  response.writeHead(200, { 'Content-Disposition': 'attachment; filename=late.txt', 'Content-Type': 'text/plain' }).write('x'.repeat(2000));
  return sleep(1200).then(() => response.end('end'));
}

const PARTICULARS = `
secrets: [HIDDEN]
tests:
  - name: a key that it lacks
    steps: [request: /mark?lacking, {repeat: 1, steps: [press: [a, CapsLock]]}]
  - name: a drag out of a frame
    steps: [open: /frames, {drag: Inner, to: Outer}]
  - name: a download that outlasts its tab
    steps: [open: /slow, click: Invoice, {wait_download: late.txt, save_as: late.txt}]
  - name: an error page that no failed request led to
    steps: [open: /garbled]
  - name: a challenge for a password
    steps: [{open: /locked, status: 401}]
  - name: pictures
    steps: [open: /frames, expect_screenshot: page, {screenshot: small, max_tokens: 100, save_as: small.png}]`;

test('what it cannot do is unsupported, what it does not tell is made up for, and it calls no vendor', async (t) => {
  const proxy = await serve(t);
  const site = await serve(t, {
    '/mark': '',
    '/frames': '<p>Outer</p><iframe srcdoc="<p draggable=true>Inner"></iframe>',
    '/slow': '<button onclick="window.open(\'/preparing\')">Invoice</button>',
    '/preparing': '<script>onload = () => { location = "/late"; setTimeout(close, 600); }</script>',
    '/late': sendSlowly,
    '/garbled': (request, response) => response.writeHead(200, { 'Content-Encoding': 'gzip', 'Content-Type': 'text/html' }).end('Plain'),
    '/locked': (request, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic realm=x' }).end('Locked'),
  });
  const env = { http_proxy: proxy.url, https_proxy: proxy.url, HOME: temporaryFolder(), HIDDEN: 'größtes Geheimnis' };
  const run = await play(t, site, PARTICULARS, { args: [...ALONE, '--update-screenshots'], env });

  assert.deepEqual(Object.values(outcomes(run)), ['unsupported', 'unsupported', 'passed', 'navigation_failed', 'passed', 'passed'], run.stdout + run.stderr);
  assert.deepEqual(marksAt(site), []);
  assert.match(readFileSync(join(run.cwd, 'late.txt'), 'utf8'), /^x{2000}end$/);
  assert.ok(existsSync(join(run.cwd, '_screenshots/playbook/firefox/page.png')));
  assert.equal(readFileSync(join(run.cwd, 'small.png')).readUInt32BE(16), 348);
  assert.equal(proxy.connections.length, 0);
});

function sendHalf(request, response) {
  const whole = gzipSync(Array.from({ length: 5000 }, (_, row) => `<p>${row}`).join(''));
  response.writeHead(200, { 'Content-Encoding': 'gzip', 'Content-Length': whole.length, 'Content-Type': 'text/html' });
  response.write(whole.subarray(0, whole.length / 2), () => response.socket.end());
}

const LENIENCIES = `
tests:
  - name: half a compressed file
    steps: [download: /half]
  - name: half a compressed page
    steps: [open: /half]
  - name: a mock that a service worker overrules
    steps: [{mock: /taken, body: Mocked}, open: /served, see: Served, click: Taken, see: Real]
  - name: a mock that a service worker leaves alone
    steps: [{mock: /left, body: Mocked}, open: /served, see: Served, click: Left, see: Mocked]
  - name: a mock that may have been for the worker
    steps: [{mock: /own, body: Mocked}, open: /served, see: Served]
  - name: a count that the worker may have added to
    steps: [open: /served, see: Served, {expect_request: /own, count: 0}]
  - name: a drag along the edge
    steps: [open: /edge, {drag: A, to: B}, see: Dropped on B]
  - name: a permission that was not given
    steps: [open: /place, see: Denied]
  - name: a name that looks like a copy's
    steps: [open: /names, click: One, click: Two, wait_download: b(1).csv]
  - name: an error with a deep object
    steps: [open: /deep, expect_no_errors]
  - name: a mock for a cached style sheet, with a space after a header
    steps: [open: /styled, not_see: Plain, {mock: /hiding.css, body: p, headers: {Content-Type: "text/css "}}, open: /styled?again, see: Plain]
  - name: a cookie with an accent
    steps: [{set_cookie: name, value: Zoë}, open: /cookies, see: name=Zoë]
  - name: a cookie that it would garble
    steps: [{set_cookie: price, value: 5€}]`;

test('what Firefox would let pass in silence is an error, or comes out as in Chromium', async (t) => {
  const site = await serve(t, {
    '/half': sendHalf,
    '/taken': 'Real',
    '/served': `<button id=taken>Taken</button><button id=left>Left</button><script>
      onclick = async ({target}) => document.body.append(' ', await (await fetch(target.id)).text());
      navigator.serviceWorker.oncontrollerchange = () => document.body.append(' Served');
      navigator.serviceWorker.register('/worker.js')</script>`,
    '/worker.js': (request, response) => response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(`onactivate = () => clients.claim();
      onfetch = event => { if (event.request.url.endsWith('taken')) event.respondWith(fetch(event.request)); }`),
    '/edge': `<body style="margin: 0; text-align: right; user-select: none"><p><b>A</b><p><b>B</b><p><script>
      onpointerup = ({target}) => document.body.append('Dropped on ' + target.textContent)</script>`,
    '/place': '<body><script>navigator.geolocation.getCurrentPosition(() => {}, () => document.body.append("Denied"))</script>',
    '/names': '<a href="/answer?attachment=b.csv">One</a> <a href="/answer?attachment=b(1).csv">Two</a>',
    '/deep': '<script>let chain = {}; for (let link = 0; link < 800; link++) chain = {chain}; console.error("Deep", chain)</script>',
    '/styled': '<link rel=stylesheet href=/hiding.css><p>Plain',
    '/hiding.css': (request, response) => response.writeHead(200, { 'Content-Type': 'text/css', 'Cache-Control': 'max-age=999' }).end('p {display: none}'),
    '/cookies': '<script>document.write(document.cookie)</script>',
  });
  const run = await play(t, site, LENIENCIES, { args: ALONE });

  assert.deepEqual(Object.values(outcomes(run)), ['download_failed', 'navigation_failed', 'unsupported', 'passed', 'unsupported', 'unsupported', 'passed', 'passed', 'passed',
    'check_failed', 'passed', 'passed', 'unsupported'], run.stdout + run.stderr);
});

const QUIRKS = `
browser: {timezone: Asia/Calcutta}
tests:
  - name: a zone's older name
    steps: [open: /zone, see: Offset -330]
  - name: another file of the same name and size
    steps: [open: /file, {upload: File, file: a/x.txt}, {upload: File, file: b/x.txt}, {upload: File, file: b/x.txt},
      {expect: css=#told, text: one two cancelled}]
  - name: characters that stand for keys
    steps: [open: /form, {type: "ab\\uE003\\uE008c", into: One}, {expect: One, value: "ab\\uE003\\uE008c"}]
  - name: an invalid date
    steps: [open: /date, expect_no_errors]
  - name: a getter that throws
    steps: [open: /getter, expect_no_errors]
  - name: an assertion that holds
    steps: [open: /holds, see: Untouched]`;

test('what Firefox takes otherwise than it is meant comes out as in Chromium', async (t) => {
  const site = await serve(t, {
    '/zone': '<script>document.write("Offset ", new Date().getTimezoneOffset())</script>',
    '/file': `<label>File <input type=file onchange="files[0].text().then(text => told.append(' ', text))"
      oncancel="told.append(' cancelled')"></label><p id=told>`,
    '/form': FORM,
    '/date': '<script src=/date.js></script>',
    '/date.js': (request, response) => response.writeHead(200, { 'Content-Type': 'text/javascript' }).end('console.error("Due", [new Date("soon")])'),
    '/holds': '<p id=told>Untouched</p><script>console.assert(true, {get price() { told.remove(); }})</script>',
    '/getter': '<script>console.assert(false, {get price() { throw 1; }})</script>',
  });
  const run = await play(t, site, QUIRKS, { args: ALONE, files: { 'a/x.txt': 'one', 'b/x.txt': 'two' } });

  assert.deepEqual(Object.values(outcomes(run)), ['passed', 'passed', 'passed', 'check_failed', 'check_failed', 'passed'], run.stdout + run.stderr);
  assert.deepEqual(run.tests[3].console, [{ text: 'Due (unreadable)', url: `${site.a}/date.js`, count: 1 }]);
});

const WORKER_STARTS = {
  'from a file': "new SharedWorker('/worker.js')",
  'from a blob': 'new SharedWorker(URL.createObjectURL(new Blob([await (await fetch("/worker.js")).text()])))',
  'a service worker': "navigator.serviceWorker.register('/worker.js')",
};

test('a shared or service worker does not get past its tab\'s policy by way of another tab', async (t) => {
  const site = await serve(t, {
    '/mark': '',
    '/free': '<script>setInterval(() => fetch("{{site_b}}/mark?free", {mode: "no-cors"}).catch(() => {}), 100)</script>',
    ...Object.fromEntries(Object.values(WORKER_STARTS).map((start, index) => [`/bound/${index}`, `<body><script type=module>
      new BroadcastChannel('outcome').onmessage = ({data}) => document.body.append(data); ${start}</script>`])),
    '/worker.js': (request, response) => response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(`
      fetch('${site.b}/mark?worker', {mode: 'no-cors'}).then(() => 'Through', () => 'Refused').then(word => new BroadcastChannel('outcome').postMessage(word))`),
  });
  const tests = Object.keys(WORKER_STARTS).map((name, index) => `{name: ${name}, steps: [open: /free, wait: 300ms, create_tab: /mark?second,
    {set_policy: , block: [b.localhost]}, open: /bound/${index}, see: Refused, expect_no_errors]}`);
  const run = await play(t, site, `tests: [${tests}]`, { args: ALONE });

  assert.deepEqual(new Set(marksAt(site)), new Set(['free', 'second']));
  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.deepEqual(site.requests.filter(({ path }) => path.includes('callsheet')), []);
});

test('a killed page fails its test, the next one runs, and nothing outlives SIGKILL', async (t) => {
  const site = await serve(t, { '/mark': '', '/': '<script>setTimeout(fetch, 1100, "/mark" + location.search)</script>' });
  const run = startPlay(t, site, 'tests: [{name: struck, steps: [open: /?1, wait: 2m]}, {name: after, steps: [open: /?2, wait: 2m]}]', { args: ALONE });

  await eventually(() => marksAt(site).includes('1'), 60_000);
  for (const { pid } of descendantsOf(run.child.pid).filter(({ command }) => / tab *$/.test(command))) process.kill(pid, 'SIGKILL');
  await eventually(() => marksAt(site).includes('2'), 60_000);
  const family = descendantsOf(run.child.pid);
  run.child.kill('SIGKILL');
  assert.match((await run.finished).stdout, /the page has crashed/);
  await eventually(() => !family.some(({ pid }) => isRunning(pid)) && readdirSync(run.temporary).length === 0);
});

for (const [signal, status] of [['SIGTERM', 143], ['SIGINT', 130]]) {
  test(`a killed Firefox fails its test, the next one runs, and ${signal} leaves a report and nothing else`, async (t) => {
    const site = await serve(t, { '/mark': '' });
    const run = startPlay(t, site, `tests:
  - {name: struck, steps: [open: /answer, request: /mark?1, wait: 2m]}
  - {name: after, steps: [open: /answer]}
  - {name: stopped, steps: [open: /answer, request: /mark?2, wait: 2m]}`, { args: ALONE });

    await eventually(() => marksAt(site).includes('1'), 60_000);
    const family = descendantsOf(run.child.pid);
    process.kill(family.find(({ command }) => /^\S*firefox\S* --no-remote/.test(command)).pid, 'SIGKILL');
    await eventually(() => marksAt(site).includes('2'), 60_000);
    family.push(...descendantsOf(run.child.pid));
    run.child.kill(signal);
    const ended = await run.finished;

    assert.deepEqual([ended.status, ...Object.values(outcomes(ended))], [status, 'browser_lost', 'passed', 'interrupted'], ended.stdout);
    await eventually(() => !family.some(({ pid }) => isRunning(pid)) && readdirSync(run.temporary).length === 0);
  });
}

test('Zen is found by its name and driven as Firefox, and record says that it cannot', async (t) => {
  const folder = temporaryFolder();
  const env = { PATH: `${folder}:${process.env.PATH}`, DISPLAY: ':none' };

  symlinkSync('/usr/bin/firefox-esr', join(folder, 'zen-browser'));
  const doctor = await runCallsheet(t, ['doctor', '--browser', 'zen'], { env });
  const record = await runCallsheet(t, ['record', 'http://a.localhost/', '--browser', 'zen'], { env });

  assert.equal(doctor.status, 0, doctor.stdout);
  assert.match(doctor.stdout, /Firefox\/\d+/);
  assert.equal(record.status, 3);
  assert.match(record.stderr, /Firefox and Zen cannot record/);
});

test('--headed works, but for the overlay, and a test gets the surroundings that are fixed at the start', async (t) => {
  const { env } = await startDesktop(t);
  const site = await serve(t, { '/mark': '', '/': `${FORM}<script>document.write('Dark ', matchMedia('(prefers-color-scheme: dark)').matches)</script>` });
  const run = await play(t, site, `browser: {color_scheme: dark}
tests:
  - {name: seen, steps: [open: /, see: Dark true, {fill: One, with: a}, click: Two, see: change-one blur-one focus-two]}
  - {name: reserved, steps: [request: /mark?reserved, {set_worker_overlay: , active: true}]}
  - {name: worker, steps: [create_worker_window: /, close_tab, open: /, see: Dark true]}`, { args: [...FIREFOX, '--headed'], env });

  assert.deepEqual(outcomes(run), { seen: 'passed', reserved: 'unsupported', worker: 'passed' }, run.stdout + run.stderr);
  assert.deepEqual(marksAt(site), []);
});
