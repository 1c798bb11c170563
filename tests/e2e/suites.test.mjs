// What surrounds a test: before and after, its time limit, its rows, variables and environments.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { marksAt, namesOf, outcomes, project, repository, runCallsheet, serve, temporaryFolder } from './support/index.mjs';

const PAGES = { '/mark': 'Marked', '/form': '<label>Password <input type=password></label>' };

test('after runs however a test ends, and can fail it', async (t) => {
  const site = await serve(t, PAGES);
  const files = {
    'a.yaml': `
before: [open: /mark?before]
after: [open: /mark?after]
steps: [{see: Nothing, timeout: 100ms}, open: /mark?never]`,
    'b.yaml': `
test_timeout: 300ms
after: [open: /mark?late]
steps: [{retry: 3, optional: true, steps: [{wait: 1m, timeout: 2m, soft: true}]}]`,
    'c.yaml': 'after: [{see: Nothing, timeout: 100ms}]\nsteps: [open: /mark?c]',
    'd.yaml': 'before: [{see: Nothing, timeout: 100ms}]\nafter: [open: /mark?d]\nsteps: [open: /mark?never]',
  };
  const run = await project(t, files, { site }).run('.', '--jobs', '1');

  assert.deepEqual(run.tests.map(({ status }) => status), ['failed', 'failed', 'failed', 'failed']);
  assert.equal(outcomes(run).b, 'test_timeout');
  assert.deepEqual(marksAt(site), ['before', 'after', 'late', 'c', 'd']);
});

test('an environment wins over the playbook, and the command line over both', async (t) => {
  const site = await serve(t, PAGES);
  const { run } = project(t, {
    'callsheet.yaml': `
server: {command: exit 1, url: "${site.url}"}
vars: {a: project, b: project, c: project, d: project}
environments: {staging: {base_url: "${site.a}", vars: {c: staging, d: staging}}}`,
    'a.yaml': 'vars: {b: own, c: own, d: own}\nsteps:\n  - open: /mark?${a},${b},${c},${d}',
  });

  assert.equal((await run('.', '--env', 'staging', '--var', 'd=given')).status, 0);
  assert.deepEqual(marksAt(site), ['project,own,staging,given']);
  assert.match((await run('.', '--env', 'stage')).stderr, /no environment `stage`\n.*staging/);
});

test('a --var that nothing uses is told', async (t) => {
  const { run } = project(t, {
    'a.yaml': 'vars: {customer: Ada}\nsecrets: [TOKEN]\nsteps: [run: _b.yaml, script: "const {town} = vars"]',
    '_b.yaml': 'steps:\n  - log: ${customer}',
  });
  const misspelt = await run('.', '--var', 'TOKEN=t0ken', '--var', 'custmer=Bob');
  const spare = await run('.', ...['TOKEN=t0ken', 'customer=Bob', 'town=Ely', 'build=7'].flatMap((each) => ['--var', each]));

  assert.equal(misspelt.status, 2);
  assert.match(misspelt.stderr, /--var custmer: no playbook uses this name\n.*did you mean `customer`/);
  assert.equal(spare.status, 0);
  assert.equal(spare.stderr, 'callsheet: warning: --var build: no playbook uses this name\n');
});

test('a row is not named by what is typed as a password', async (t) => {
  const site = await serve(t, PAGES);
  const files = {
    'rows.csv': 'Tried,Who\nhunter2,Ada\nopen-sesame-9,Bob\n',
    'a.yaml': 'data: rows.csv\nsteps:\n  - open: /form\n  - fill: Password\n    with: ${row.Tried}',
  };
  const { run, out } = project(t, files, { site });
  const ended = await run('.', '--trace');

  assert.deepEqual(namesOf(ended), ['a [row 1: Ada]', 'a [row 2: Bob]']);
  assert.doesNotMatch(ended.said + readFileSync(join(out, 'results.json')), /hunter2|sesame/);
  assert.ok(ended.tests[0].steps.every(({ picture }) => readFileSync(join(out, picture)).length));
});

test('a row is explained where there is none', async (t) => {
  const run = await project(t, { 'a.yaml': 'data: [{a: 1}]\nvars: {b: "${row.a}"}\nsteps: [log: b]' }).run('.');

  assert.match(run.stderr, /comes from `data`, and only a test's own steps/);
});

function examplesOf(page, language) {
  const markdown = readFileSync(join(repository, 'docs', page), 'utf8');

  return [...markdown.matchAll(new RegExp(`^\`{3}${language}\\n(.*?)^\`{3}`, 'gms'))].map((match) => match[1]);
}

test('the examples of docs/data.md pass', async (t) => {
  const site = await serve(t, { '/search': '<p>12.50<p>3.00<p><button>Add to cart</button>' });
  const playbooks = Object.fromEntries(examplesOf('data.md', 'yaml').map((text, index) => [`${index}.yaml`, text]));
  const run = await project(t, { ...playbooks, 'plants.csv': examplesOf('data.md', 'csv')[0] }, { site }).run('.');

  assert.equal(run.status, 0, run.said);
  assert.equal(site.requests.filter(({ url }) => url === '/search?q=Moss').length, 3);
});

test('the examples of docs/suites.md have no mistakes', async (t) => {
  for (const text of examplesOf('suites.md', 'yaml')) {
    const files = { 'a.yaml': 'steps: [open: /]', '_sign-in.yaml': 'steps: [open: /]' };
    const cwd = temporaryFolder({ ...files, [/^tests:/m.test(text) ? 'a.yaml' : 'callsheet.yaml']: text });
    const run = await runCallsheet(t, ['check', '.'], { cwd });

    assert.equal(run.status, 0, run.stderr);
  }
});
