// What the repository shows a newcomer has to match the program.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { repository, runCallsheet } from './support/index.mjs';

for (const [page, flag] of [['docs/reference.md', '--markdown'], ['docs/command-reference.md', '--commands']]) {
  test(`${page} is up to date`, async (t) => {
    const run = await runCallsheet(t, ['actions', flag]);

    assert.equal(run.status, 0, run.stderr);
    assert.ok(run.stdout === readFileSync(join(repository, page), 'utf8'), 'run `make docs`');
  });
}

test('the demo passes', async (t) => {
  const env = { SHOP_PASSWORD: 'fiddle-leaf-42' };
  const run = await runCallsheet(t, ['run', join(repository, 'playbooks')], { env });

  assert.equal(run.status, 0, run.stdout + run.stderr);
});
