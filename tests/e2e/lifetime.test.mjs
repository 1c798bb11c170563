// What a run holds while it lasts, and what it leaves behind.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import {
  descendantsOf,
  eventually,
  isRunning,
  listenersOf,
  readResults,
  serve,
  startCallsheet,
  temporaryFolder,
} from './support/index.mjs';

/** Gives a run that is in the middle of a test, with its folder server and policy at work. */
async function startLongRun(t) {
  const site = await serve(t, { '/': '<h1>Waiting</h1>' });
  const cwd = temporaryFolder({
    'callsheet.yaml': 'server: {folder: _site}',
    '_site/index.html': '',
    'long.yaml': `policy: {allow: [127.0.0.1]}\nsteps:\n  - open: ${site.url}/\n  - wait: 2m`,
  });
  const run = startCallsheet(t, ['run', 'long.yaml', '--out', 'out'], { cwd });

  await eventually(() => site.requests.length > 0 || run.child.exitCode !== null);
  assert.equal(run.child.exitCode, null, run.output.stderr);
  return { ...run, out: join(cwd, 'out'), browser: descendantsOf(run.child.pid) };
}

test('whatever listens is bound to loopback alone', async (t) => {
  const run = await startLongRun(t);
  const listeners = [run.child, ...run.browser].flatMap(({ pid }) => listenersOf(pid));

  assert.ok(listeners.length > 0);
  assert.ok(
    listeners.every(({ isLoopback }) => isLoopback),
    JSON.stringify(listeners),
  );
});

test('SIGTERM leaves a report, and no browser or profile', async (t) => {
  const run = await startLongRun(t);

  run.child.kill('SIGTERM');
  assert.equal((await run.finished).status, 143);
  assert.notEqual(readResults(run.out).tests[0].status, 'passed');
  await eventually(() => !run.browser.some(({ pid }) => isRunning(pid)));
  assert.deepEqual(readdirSync(run.temporary), []);
});

test('no browser outlives SIGKILL', async (t) => {
  const run = await startLongRun(t);

  assert.ok(run.browser.length > 0);
  run.child.kill('SIGKILL');
  await eventually(() => !run.browser.some(({ pid }) => isRunning(pid)));
});
