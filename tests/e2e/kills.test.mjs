// The browser, its renderers or callsheet itself is killed at a random moment. KILLS in the environment says
// how many runs to make; each has a seed of its own, counting from SEED.
import assert from 'node:assert/strict';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { HARVEST, assertSound, serveHarvest } from './support/harvest.mjs';
import { SEED, descendantsOf, isRunning, randomFrom, startCallsheet, temporaryFolder } from './support/index.mjs';

const KILLS = Number(process.env.KILLS ?? 3);
const HUNG_AFTER_MS = 90_000;

const VICTIMS = Object.entries({
  'the browser': (pid) => descendantsOf(pid).filter(({ command }) => /--remote-debugging-pipe/.test(command) && !/--type=/.test(command)),
  'the renderers': (pid) => descendantsOf(pid).filter(({ command }) => command.includes('--type=renderer')),
  callsheet: (pid) => [{ pid }],
});

async function start(t, jobs) {
  const site = await serveHarvest(t), cwd = temporaryFolder(HARVEST);

  return { cwd, ...startCallsheet(t, ['run', 'harvest.yaml', '--base-url', site.a, '--jobs', `${jobs}`], { cwd }) };
}

function kill({ pid }) {
  try {
    return isRunning(pid) && process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

let wholeRunMs;

test('a run that is left alone saves both files', async (t) => {
  const began = Date.now(), run = await start(t, 2);

  await run.finished;
  wholeRunMs = Date.now() - began;
  assert.deepEqual((await assertSound(run, run.cwd)).map((outcome) => outcome === 'passed'), [true, false, true]);
});

for (let seed = SEED; seed < SEED + KILLS; seed++) {
  const [victim, find] = VICTIMS[seed % VICTIMS.length];

  test(`killing ${victim} does no harm, with seed ${seed}`, { timeout: HUNG_AFTER_MS }, async (t) => {
    const { below } = randomFrom(seed), run = await start(t, 1 + below(3));

    await sleep((wholeRunMs * below(1000)) / 1000);
    const killed = run.child.exitCode === null ? find(run.child.pid).filter(kill) : [];
    t.diagnostic(`killed ${killed.length}: ${await assertSound(run, run.cwd)}`);
  });
}
