// Runs the playbooks of cases/, a group to one callsheet process. tests/README.md says how to add one.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import test from 'node:test';

import { readResults, repository, runCallsheet, serve, temporaryFolder } from './support/index.mjs';

const cases = join(repository, 'tests/e2e/cases');
const wanted = process.env.CASES ?? '';

function playbooksOf(group) {
  return readdirSync(join(cases, group))
    .filter((name) => /^[^_.].*\.yaml$/.test(name) && name !== 'callsheet.yaml')
    .filter((name) => `${group}/${name}`.startsWith(wanted));
}

async function runGroup(t, folder, playbooks) {
  const site = await serve(t, {}, folder);
  const out = temporaryFolder();
  const addresses = ['--base-url', site.a, '--var', `site_a=${site.a}`, '--var', `site_b=${site.b}`];
  const run = await runCallsheet(t, ['run', ...playbooks, ...addresses, '--out', out], {
    cwd: folder,
    env: { CASE_PASSWORD: 'correct horse battery' },
  });

  assert.ok([0, 1].includes(run.status), `callsheet ended with ${run.signal ?? run.status}:\n${run.stderr}`);
  return readResults(out).tests;
}

function judge(result, expectedFile) {
  const { name, status, failure } = result;
  const outcome = `"${name}" ${status}${failure ? ` at line ${failure.line}: ${failure.message}` : ''}`;

  assert.ok(status === (existsSync(expectedFile) ? 'failed' : 'passed'), outcome);
  if (status === 'passed') return;
  for (const line of readFileSync(expectedFile, 'utf8').split('\n')) {
    assert.ok(
      failure.message.includes(line) || line === `at line ${failure.line}`,
      `${outcome}\nlacks: ${line}`,
    );
  }
}

const groups = readdirSync(cases).filter((group) => playbooksOf(group).length > 0);
assert.ok(groups.length > 0, `no case begins with "${wanted}"`);

for (const group of groups) {
  test(`cases/${group}`, async (t) => {
    const playbooks = playbooksOf(group);
    const results = await runGroup(t, join(cases, group), playbooks);

    for (const playbook of playbooks) {
      await t.test(playbook, () => {
        const own = results.filter((result) => basename(result.file) === playbook);
        assert.ok(own.length > 0, 'results.json has no test from this playbook');
        own.forEach((result) => judge(result, join(cases, group, playbook.replace(/yaml$/, 'expected'))));
      });
    }
  });
}
