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

/** Gives {test name: lines}. In the file, each name stands alone on a line, and its lines are indented. */
function readExpected(file) {
  const sections = existsSync(file) ? readFileSync(file, 'utf8').trim().split(/\n+(?=\S)/) : [];
  return new Map(sections.map((section) => section.split(/\n +/)).map(([name, ...lines]) => [name, lines]));
}

function notesOf(steps = []) {
  return steps.flatMap((step) => [
    ...(step.notes ?? []).map((note) => `note: ${note}`),
    ...(step.waited_for ?? []).map(({ what }) => `waited: ${what}`),
    ...notesOf(step.steps),
  ]);
}

function judge(result, lines = []) {
  const { status, failure, steps } = result;
  const told = [failure ? `${failure.step}\n${failure.message}` : '', ...notesOf(steps)].join('\n');
  const mustFail = lines.some((line) => !/^(note|waited):/.test(line));

  assert.ok(status === (mustFail ? 'failed' : 'passed'), `${status} at line ${failure?.line}: ${told}`);
  for (const line of lines) {
    assert.ok(line.split('...').every((part) => told.includes(part)), `${told}\nlacks: ${line}`);
  }
}

const groups = readdirSync(cases).filter((group) => playbooksOf(group).length > 0);
assert.ok(groups.length > 0, `no case begins with "${wanted}"`);

for (const group of groups) {
  test(`cases/${group}`, async (t) => {
    const playbooks = playbooksOf(group);
    const results = await runGroup(t, join(cases, group), playbooks);

    for (const playbook of playbooks) {
      const own = results.filter((result) => basename(result.file) === playbook);
      const expected = readExpected(join(cases, group, playbook.replace(/yaml$/, 'expected')));

      assert.ok(own.length > 0, `results.json has no test from ${playbook}`);
      for (const name of expected.keys()) {
        assert.ok(own.some((result) => result.name === name), `${playbook} has no test "${name}"`);
      }
      for (const result of own) {
        await t.test(`${playbook}: ${result.name}`, () => judge(result, expected.get(result.name)));
      }
    }
  });
}
