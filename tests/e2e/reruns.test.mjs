// Running tests again, or only some: retries, --repeat, --fail-fast, --last-failed and --shard.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';

import { namesOf, outcomes, project, readResults, runCallsheet, serve } from './support/index.mjs';

const PASSES = '[log: fine]';
const FAILS = '[{expect_value: a, equals: b}]';
const playbookOf = (tests) =>
  `tests:\n${Object.entries(tests).map(([name, steps]) => `  - {name: ${name}, steps: ${steps}}\n`).join('')}`;

test('a test that passes on a retry is flaky, and --retries wins', async (t) => {
  let asked = 0;
  const site = await serve(t, { '/shaky': (request, response) => response.writeHead(++asked % 2 ? 500 : 200).end('Hello') });
  const { run } = project(t, { 'a.yaml': `retries: 2\n${playbookOf({ shaky: '[open: /shaky]', broken: FAILS })}` }, { site });
  const { tests } = await run('.');

  assert.deepEqual(
    tests.map(({ status, flaky, earlier_tries }) => [status, flaky, earlier_tries.length]),
    [['passed', true, 1], ['failed', undefined, 2]],
  );
  assert.equal((await run('.', '--grep', 'shaky', '--retries', '0')).status, 1);
});

test('--last-failed takes what failed or was not reached, repeats as one', async (t) => {
  const { run } = project(t, { 'a.yaml': playbookOf({ one: PASSES, two: FAILS, three: PASSES }) });
  const stopped = await run('.', '--fail-fast', '--jobs', '1', '--repeat', '2');

  assert.deepEqual(Object.values(outcomes(stopped)), ['passed', 'passed', 'check_failed', 'skipped', 'skipped', 'skipped']);
  assert.deepEqual(namesOf(await run('.', '--last-failed')), ['two', 'three']);
});

test('--last-failed finds a test whose name has changed or holds a secret', async (t) => {
  const files = {
    'a.yaml': playbookOf({ same: FAILS, gone: FAILS }),
    'b.yaml': playbookOf({ same: FAILS, other: PASSES }),
    'c.yaml': `
data: [code-one, code-two]
steps:
  - {script: return vars.row, as: shown}
  - {remember: code, value: "\${shown}", secret: true}
  - {expect_value: a, equals: b}`,
  };
  const { run } = project(t, files);

  await run('.');
  const again = await run('b.yaml', 'c.yaml', '--last-failed');
  assert.deepEqual(namesOf(again), ['same', 'c [row 1: ***]', 'c [row 2: ***]']);
  assert.match(again.stderr, /warning: --last-failed leaves out 2 that failed/);
});

test('each shard runs all its own failures again, and the shards still merge', async (t) => {
  const { run, folder } = project(t, { 'a.yaml': playbookOf({ a: FAILS, b: PASSES, c: FAILS, d: PASSES, e: PASSES }) });
  const shards = (...args) => Promise.all([1, 2].map((index) => run('.', '--shard', `${index}/2`, '--out', `s${index}`, ...args)));
  const merged = async () => {
    assert.equal((await runCallsheet(t, ['merge', 's2', 's1', '--out', 'all'], { cwd: folder })).status, 1);
    return namesOf(readResults(join(folder, 'all')));
  };

  await shards();
  assert.deepEqual(await merged(), ['a', 'b', 'c', 'd', 'e']);
  assert.deepEqual((await shards('--last-failed')).map(({ status }) => status), [1, 0]);
  assert.deepEqual(await merged(), ['a', 'c']);
  assert.match((await run('.', '--shard', '2/2', '--out', 's1', '--last-failed')).stderr, /was shard 1\/2/);
});
