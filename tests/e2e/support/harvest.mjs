// A project for runs that go wrong from outside, and what must be true once one has ended, however it did.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { readResults } from './callsheet.mjs';
import { eventually, processesNaming } from './processes.mjs';
import { paged, upTo } from './recipes.mjs';
import { serve } from './server.mjs';

const PAGES = 4, ROWS = 200;
const namesUpTo = (last, word) => upTo(last).map((number) => `${word} ${number}`);
const FORMATS = {
  'rows.csv': (names) => ['name', ...names, ''].join('\n'),
  'rows.jsonl': (names) => names.map((name) => `${JSON.stringify({ name })}\n`).join(''),
};
const OLD = namesUpTo(PAGES * ROWS - 1, 'Old'), FRESH = namesUpTo(PAGES * ROWS, 'Item');
const recipe = (file, options) => ({
  name: file,
  steps: [{ open: '/list' }, { extract: 'rows', each: 'li', fields: { name: '.' }, next: 'Next', save_as: file, ...options }],
});

/** The test `untrue` can only fail. */
export const HARVEST = {
  'harvest.yaml': JSON.stringify({
    policy: { allow: 'a.localhost' },
    tests: [
      recipe('rows.csv'),
      { name: 'untrue', steps: [{ open: '/list' }, { not_see: 'Item 1', timeout: '700ms' }] },
      recipe('rows.jsonl', { save_mode: 'append' }),
    ],
  }),
  ...Object.fromEntries(Object.entries(FORMATS).map(([file, write]) => [file, write(OLD)])),
};

export function serveHarvest(t) {
  const items = (page) => FRESH.slice((page - 1) * ROWS, page * ROWS).map((name) => `<li>${name}</li>`).join('');

  return serve(t, { '/list': paged((page) => `${items(page)}${page < PAGES ? `<a href="?p=${page + 1}">Next</a>` : ''}`) });
}

/** Gives whether the file has changed, which it may do only whole. */
function isRenewed(folder, file) {
  const text = readFileSync(join(folder, file), 'utf8').replaceAll('": "', '":"');
  const renewed = text === FORMATS[file](file === 'rows.csv' ? FRESH : [...OLD, ...FRESH]);

  assert.ok(renewed || text === FORMATS[file](OLD), `${file} is spoilt, with ${text.split('\n').length} lines`);
  return renewed;
}

/** `run` is what startCallsheet gave. Gives how each test ended, in words. */
export async function assertSound(run, folder, out = join(folder, 'callsheet-report')) {
  const ended = await run.finished;
  const tests = existsSync(join(out, 'results.json')) ? readResults(out).tests : [];
  const hasPassed = (name) => tests.some((one) => one.name === name && one.status === 'passed');

  assert.notEqual(ended.status, 0, ended.stdout);
  assert.ok(!hasPassed('untrue'), ended.stdout);
  for (const file of Object.keys(FORMATS)) assert.ok(isRenewed(folder, file) || !hasPassed(file), `${file} passed unsaved`);
  if (existsSync(join(out, 'junit.xml'))) execFileSync('xmllint', ['--noout', join(out, 'junit.xml')]);
  if (existsSync(join(out, 'report.html'))) assert.ok(readFileSync(join(out, 'report.html'), 'utf8').trimEnd().endsWith('</script>'));
  await eventually(() => processesNaming(run.temporary).length === 0);
  assert.deepEqual(readdirSync(run.temporary), []);
  return tests.map(({ status, failure }) => failure?.code ?? status);
}
