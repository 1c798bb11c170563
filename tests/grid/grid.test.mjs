// Against Selenium's own server. tests/e2e/grid.test.mjs has the failures, against a stand-in.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { anotherMachine, cannotBeApart } from '../e2e/support/apart.mjs';
import { checkFilesCross } from '../e2e/support/crossing.mjs';
import {
  eventually, readResults, repository, runCallsheet, serve, startExec, startPlay, temporaryFolder,
} from '../e2e/support/index.mjs';
import { jarFolder, startGrid } from './selenium.mjs';

const sum = (numbers) => numbers.reduce((one, other) => one + other, 0);

test('a hub with two nodes', async (t) => {
  const grid = await startGrid(t, { nodes: 2 });
  const connect = ['--connect', grid.url];
  const allFree = () => eventually(async () => sum(await grid.taken()) + await grid.queued() === 0, 60_000);

  await t.test('runs the demo, and gives one report', async (t) => {
    const out = temporaryFolder(), env = { SHOP_PASSWORD: 'fiddle-leaf-42' };
    const run = await runCallsheet(t, ['run', join(repository, 'playbooks'), ...connect, '--jobs', '4', '--out', out], { env });

    assert.equal(run.status, 0, run.stdout + run.stderr);
    assert.ok(readResults(out).tests.length > 4);
    await allFree();
  });

  await t.test('loses no slot to a signal, in a test or in the queue', async (t) => {
    const site = await serve(t, { '/': 'Home' });
    const run = startPlay(t, site, 'timeout: 5m\nsteps: [open: /, see: Never]', { args: [...connect, '--repeat', '6', '--jobs', '6'] });

    await eventually(async () => site.requests.filter(({ path }) => path === '/').length === 4 && await grid.queued() === 2, 60_000);
    run.child.kill('SIGTERM');
    assert.equal((await run.finished).status, 143);
    await allFree();
  });

  await t.test('goes on when a node is killed', async (t) => {
    const waiting = [];
    const site = await serve(t, {
      '/': (request, response) => {
        if (waiting.push(response) === 4) grid.kill(0);
        if (waiting.length >= 4) waiting.forEach((each) => each.end('Home'));
      },
    });
    const args = [...connect, '--repeat', '8', '--jobs', '4', '--retries', '1'];
    const run = await startPlay(t, site, 'timeout: 60s\nsteps: [open: /, see: Home]', { args }).finished;

    assert.equal(run.status, 0, run.stdout + run.stderr);
    assert.deepEqual(run.tests.filter(({ flaky }) => flaky).map((each) => each.earlier_tries[0].failure.code), ['browser_lost', 'browser_lost']);
    await allFree();
  });
});

test('a node on another machine', { skip: cannotBeApart }, async (t) => {
  const machine = await anotherMachine(t, jarFolder);
  const grid = await startGrid(t, { nodes: 1, machine, nodeFlags: ['--session-timeout', 10] });
  const idle = startExec(t, ['--connect', `${grid.url}/wd/hub`]);

  await idle.does('status');
  const sessionTimeoutPassed = sleep(12_000);
  await t.test('takes uploads and gives downloads', (t) => checkFilesCross(t, grid.url, machine.here));
  await t.test('keeps the session of an idle exec', async () => {
    await sessionTimeoutPassed;
    await idle.open('about:blank');
    await idle.end();
  });
  await eventually(async () => sum(await grid.taken()) === 0);
});
