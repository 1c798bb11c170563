// A browser, a page or a server that fails takes its own test with it, and no other.
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { descendantsOf, eventually, outcomes, play, serve, startPlay, temporaryFolder } from './support/index.mjs';

const THREE = `
tests:
  - {name: before, steps: [open: /]}
  - {name: struck, steps: [open: /hold, wait: 1m]}
  - {name: after, steps: [open: /, see: Home]}`;

async function strike(t, pick) {
  const site = await serve(t, { '/': 'Home', '/hold': '<script>setTimeout(fetch, 1100, "/held")</script>' });
  const run = startPlay(t, site, THREE, { args: ['--jobs', '1'] });

  await eventually(() => site.requests.some(({ path }) => path === '/held'));
  for (const { pid } of pick(descendantsOf(run.child.pid))) process.kill(pid, 'SIGKILL');
  return run.finished;
}

test('a killed renderer fails its test', async (t) => {
  const run = await strike(t, (family) => family.filter(({ command }) => command.includes('--type=renderer')));

  assert.deepEqual(outcomes(run), { before: 'passed', struck: 'tab_crashed', after: 'passed' });
});

test('a killed browser is replaced', async (t) => {
  const run = await strike(t, (family) =>
    family.filter(({ command }) => command.includes('--remote-debugging-pipe') && !/--type=|^\/bin\/sh/.test(command)),
  );

  assert.deepEqual(outcomes(run), { before: 'passed', struck: 'browser_lost', after: 'passed' });
});

test('a server that hangs up or stays silent fails open, which names it', async (t) => {
  const site = await serve(t, { '/rude': (request) => request.socket.destroy(), '/silent': () => {} });
  const run = await play(t, site, 'tests: [{name: rude, steps: [open: /rude]}, {name: silent, steps: [{open: /silent, timeout: 1s}]}]');

  assert.deepEqual(outcomes(run), { rude: 'navigation_failed', silent: 'timeout' });
  assert.match(run.tests[1].failure.message, /\/silent to answer/);
});

test('a browser that will not start is status 3, with what it said', async (t) => {
  const broken = join(temporaryFolder({ broken: '#!/bin/sh\necho no libfoo >&2' }), 'broken');

  chmodSync(broken, 0o755);
  const run = await play(t, await serve(t), 'steps: [open: /]', { args: ['--browser', broken] });
  assert.equal(run.status, 3);
  assert.match(run.stderr, /broken ended as soon as it started\n {2}it said: no libfoo/);
});

test('a flood of errors and odd characters is kept within bounds', async (t) => {
  const site = await serve(t, {
    '/': `<p id=odd></p><script>odd.textContent = 'a\\0b\\ud800c';
      for (let i = 0; i < 500; i++) console.error(i, odd.textContent.repeat(999)); fetch('/missing');</script>`,
  });
  const [result] = (await play(t, site, 'steps: [open: /, {expect: css=p, contains: c}]')).tests;

  assert.equal(result.status, 'passed');
  assert.deepEqual([result.console.length, result.console_left_out], [100, 400]);
  assert.deepEqual(result.failed_requests, [{ method: 'GET', url: `${site.a}/missing`, status: 404 }]);
});
