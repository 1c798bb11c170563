// Whatever a reader may copy has to pass `check`.
import assert from 'node:assert/strict';
import test from 'node:test';

import { examples } from './support/examples.mjs';
import { runCallsheet, temporaryFolder } from './support/index.mjs';

const NAMED_BY_EXAMPLES = {
  '_add-to-basket.yaml': 'steps: [click: "${plant}"]',
  '_sign-in.yaml': 'steps: [reload]',
  'plants.csv': 'Name,Unit price\nFern,12.50\n',
  'receipt.pdf': '',
  'example.yaml': 'steps: [reload]',
};

test('every example of the verbs, the README and docs/ has no mistakes', async (t) => {
  const all = await examples(t);
  const files = all.flatMap(({ place, file, text }) =>
    Object.entries({ ...NAMED_BY_EXAMPLES, [file]: text }).map(([name, content]) => [`${place}/${name}`, content]));
  const run = await runCallsheet(t, ['check', '.'], { cwd: temporaryFolder(Object.fromEntries(files)) });

  assert.equal(run.status, 0, run.stderr);
  assert.match(run.stdout, new RegExp(`in ${all.length} files`));
});

test('`actions VERB` shows an example that uses the verb, and is among those checked', async (t) => {
  const reference = (await runCallsheet(t, ['actions', '--markdown'])).stdout;
  const verbs = [...reference.matchAll(/^### (\w+)\n(?:(?!^#)[^])*?```yaml\n([^]*?)```/gm)];

  assert.ok(verbs.length > 50);
  for (const [, verb, example] of verbs) {
    const { stdout } = await runCallsheet(t, ['actions', verb]);

    assert.match(example, new RegExp(`^- ${verb}\\b`, 'm'));
    for (const line of example.split('\n')) assert.ok(stdout.includes(line), `${verb}: ${line}`);
  }
});
