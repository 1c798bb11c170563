// What a person sees of a run in a window: outlined targets, and the pause at a failure.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { eventually, marksAt, runCallsheet, serve, startCallsheet, startDesktop, temporaryFolder } from './support/index.mjs';
import { decodePng } from './support/png.mjs';

const PAGE = `<button onclick="clicks++">Add</button><p style="width: 300px; height: 100px">Basket</p>
<script>
  let clicks = 0, changes = 0;
  addEventListener('load', () => new MutationObserver(() => changes++).observe(document, {subtree: true, childList: true, attributes: true}));
</script>`;

const PLAYBOOK = `
steps:
  - open: /
  - click: Add
  - see: Basket
  - {script: "return window.eval('[clicks, changes, document.getAnimations().length].join()')", as: noticed}
  - {expect_value: "\${noticed}", equals: "1,0,0"}
  - see: Basket
  - request: /held
  - see: Basket
  - {screenshot: plain, save_as: plain.png}
  - {expect_value: a, equals: b}
after:
  - request: /mark?after
`;

const TINT = Buffer.from([226, 204, 247]); // the outline's colour over white, as blue, green and red

test('targets are outlined on the screen alone, and a failure pauses until Enter', async (t) => {
  const desktop = await startDesktop(t);
  let held;
  const site = await serve(t, { '/': PAGE, '/mark': '', '/held': (request, response) => { held = response; } });
  const cwd = temporaryFolder({ 'a.yaml': `timeout: 60s${PLAYBOOK}` });
  const run = startCallsheet(t, ['run', 'a.yaml', '--base-url', site.a, '--headed', '--pause-on-failure'], { cwd, env: desktop.env, input: null });

  await eventually(() => held && desktop.pixels().includes(TINT), 60_000);
  held.end();
  await eventually(() => run.output.stderr.includes('Paused'));
  assert.match(run.output.stderr, /a\.yaml:12:\d+: error/);
  assert.deepEqual(marksAt(site), []);
  assert.equal(decodePng(readFileSync(join(cwd, 'plain.png'))).at(200, 55), '255,255,255');
  run.child.stdin.write('\n');
  assert.equal((await run.finished).status, 1);
  assert.deepEqual(marksAt(site), ['after']);
});

test('a pause ends when the page is closed, and the next test runs', async (t) => {
  const desktop = await startDesktop(t);
  const site = await serve(t, { '/': '<title>Broken page</title>' });
  const cwd = temporaryFolder({ 'a.yaml': 'steps: [open: /, script: throw 1]', 'b.yaml': 'steps: [open: /]' });
  const run = startCallsheet(t, ['run', '.', '--base-url', site.a, '--headed', '--pause-on-failure'], { cwd, env: desktop.env });

  await eventually(() => run.output.stderr.includes('Paused'), 60_000);
  const window = await eventually(() => desktop.xdotool('search', '--onlyvisible', '--name', 'Broken page'));
  desktop.xdotool('windowactivate', '--sync', window, 'key', 'ctrl+w');
  assert.match((await run.finished).stdout, /1 failed, 1 passed/);
});

test('--pause-on-failure needs a window', async (t) => {
  const { status, stderr } = await runCallsheet(t, ['run', '.', '--pause-on-failure']);

  assert.equal(status, 2);
  assert.match(stderr, /add --headed/);
});

test('--headed runs one test at a time, whatever --jobs says', async (t) => {
  const [site, { env }] = await Promise.all([serve(t, { '/': 'Here' }), startDesktop(t)]);
  const tests = ['a', 'b'].map((name) => ({ name, steps: [{ open: `/?${name}` }, { wait: '300ms' }, { open: `/?${name}` }] }));
  const cwd = temporaryFolder({ 'a.yaml': JSON.stringify({ tests }) });
  const { stderr } = await runCallsheet(t, ['run', '.', '--base-url', site.a, '--headed', '--jobs', '2'], { cwd, env });

  assert.match(stderr, /one at a time/);
  assert.equal(site.requests.filter(({ path }) => path === '/').map(({ url }) => url.at(-1)).join(''), 'aabb');
});
