// A page that never stops cannot use up callsheet's memory, threads or descriptors.
// FLOOD_SECONDS in the environment lets each flood go on for longer.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { acceptSocket, eventually, isSanitized, outcomes, play, serve, startExec, startPersonsBrowser } from './support/index.mjs';

const FLOOD_MS = 1000 * (process.env.FLOOD_SECONDS ?? 0.5);
const MOST = { megabytes: isSanitized ? Infinity : 100, threads: 30, descriptors: 50 };
// The gate takes 512 connections, each with a thread and two descriptors.
const MOST_WITH_CONNECTIONS = { megabytes: MOST.megabytes * 2, threads: MOST.threads + 512, descriptors: MOST.descriptors + 1024 };

const FLOODS = {
  'console lines': 'console.log(n, long); console.error(n, long); reportError(n + long)',
  requests: 'fetch(`/beat?${n}`, { method: "POST", body: long }); new Image().src = `http://h${n}.localhost:${location.port}/gone`',
  'requests that a mock keeps waiting': 'for (let i = 0; i < 40; i++) fetch("/late", { signal: AbortSignal.timeout(200) })',
  popups: 'const popup = open(); if (n % 2) popup?.close()',
  dialogs: 'alert(n + long)',
  frames: 'document.body.innerHTML = `<iframe src="/calm?${n}"></iframe>`',
};

const pageOf = (script) => `<body><script>let n = 0; const long = 'x'.repeat(20000);
  function flood() { setInterval(() => { if (++n === 10) fetch('/begun'); ${script} }); }</script>`;

function usageOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const figure = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]);

  return { megabytes: figure('VmHWM') >> 10, threads: figure('Threads'), descriptors: readdirSync(`/proc/${pid}/fd`).length };
}

function assertModest(t, pid, bounds = MOST) {
  const usage = usageOf(pid);

  t.diagnostic(JSON.stringify(usage));
  for (const [what, most] of Object.entries(bounds)) assert.ok(usage[what] <= most, `${usage[what]} ${what}`);
}

for (const [name, script] of Object.entries(FLOODS)) {
  test(`exec outlasts endless ${name}`, async (t) => {
    const site = await serve(t, { '/': pageOf(script), '/calm': 'Calm' });
    const exec = startExec(t);
    const tab = await exec.open(site.a);

    await exec.does('mock', { glob: '**/late', body: 'Late', delay_ms: 3_600_000 }, tab);
    exec.say(JSON.stringify({ command_type: 'script', target: { tab_id: tab }, params: { source: 'flood()', timeout_ms: 1000 } }));
    await eventually(() => site.requests.some(({ path }) => path === '/begun'));
    await sleep(FLOOD_MS);
    assertModest(t, exec.child.pid, name === 'requests' ? MOST_WITH_CONNECTIONS : MOST);
    await exec.does('close_tab', { timeout_ms: 60_000 }, tab);
    await exec.does('see', { target: 'Calm' }, await exec.open(`${site.b}/calm`, { timeout_ms: 60_000 }));
    await exec.end();
  });
}

const EXECS = {
  Chromium: (t) => startExec(t),
  Firefox: (t) => startExec(t, ['--browser', 'firefox']),
  'the extension': async (t) => (await startPersonsBrowser(t)).exec(t),
};

for (const [name, start] of Object.entries(EXECS)) {
  test(`a huge console line, address or body from ${name} is not held whole, and passes no check unseen`, async (t) => {
    const site = await serve(t, { '/': 'Calm' });
    const exec = await start(t);
    const tab = await exec.open(site.a);

    await exec.does('script', { source: 'console.error("Huge", "é-x".repeat(1e7), "end")', timeout_ms: 120_000 }, tab);
    assert.match((await exec.refuses('expect_no_errors', { timeout_ms: 120_000 }, tab)).message, /Huge é-xé/);
    await exec.does('script', { source: 'console.error(...Array(20_000).fill("many".repeat(600)))', timeout_ms: 120_000 }, tab);
    assert.match((await exec.refuses('expect_no_errors', { timeout_ms: 120_000 }, tab)).message, /manymany/);
    const source = 'const long = "x".repeat(34e6); await fetch("data:," + long); await fetch("/", {method: "POST", body: long})';
    await exec.does('script', { source, timeout_ms: 120_000 }, tab);
    assert.equal((await exec.refuses('expect_request', { url: '/', method: 'POST', contains: 'xx', count: 0 }, tab)).code, 'unsupported');
    assertModest(t, exec.child.pid);
    await exec.end();
  });
}

test('many WebSockets through the gate fit in a low limit on descriptors', async (t) => {
  const site = await serve(t, {
    '/': `<body><script>let open = 0;
      for (let i = 0; i < 120; i++) new WebSocket('ws://' + location.host).onopen = () => (document.body.textContent = ++open + ' open');</script>`,
  });
  const playbook = 'policy: {allow: a.localhost}\nsteps: [open: /, {see: 120 open, timeout: 1m}, request: /, screenshot: page]';

  site.server.on('upgrade', acceptSocket);
  const run = await play(t, site, playbook, { before: 'ulimit -S -n 128; ulimit -H -n 450' });
  assert.deepEqual(Object.values(outcomes(run)), ['passed'], run.stdout + run.stderr);
});
