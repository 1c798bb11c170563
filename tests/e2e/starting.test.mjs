// `init` and `doctor`.
import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { runCallsheet, serve, temporaryFolder } from './support/index.mjs';

const read = (...path) => readFileSync(join(...path), 'utf8');

test('the starter project passes, and names schemas that are there', async (t) => {
  const cwd = temporaryFolder();

  assert.match((await runCallsheet(t, ['init'], { cwd })).stdout, /Next: callsheet run first-test.yaml/);
  const run = await runCallsheet(t, ['run', '.'], { cwd });

  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.equal(read(cwd, '.gitignore'), '.env\ncallsheet-report/\n');
  for (const [file, flags] of [['first-test.yaml', []], ['callsheet.yaml', ['--project']]]) {
    const [, schema] = /^# yaml-language-server: \$schema=(.*)/.exec(read(cwd, file));

    assert.equal(`${read(cwd, schema)}\n`, (await runCallsheet(t, ['schema', ...flags])).stdout);
  }
});

test('init overwrites nothing, and says what a .gitignore lacks', async (t) => {
  const files = { 'first-test.yaml': 'mine', '.gitignore': '/callsheet-report/\n' };
  const cwd = temporaryFolder(files);
  const { status, stdout } = await runCallsheet(t, ['init'], { cwd });

  assert.equal(status, 0);
  for (const [name, text] of Object.entries(files)) assert.equal(read(cwd, name), text);
  assert.deepEqual(stdout.match(/Add this line.*/g), ['Add this line to .gitignore: .env']);
});

test('init adds no example to a project that has its own settings', async (t) => {
  const cwd = temporaryFolder({ 'callsheet.yaml': 'retries: 1' });

  assert.equal((await runCallsheet(t, ['init'], { cwd })).status, 0);
  assert.ok(!existsSync(join(cwd, 'first-test.yaml')) && existsSync(join(cwd, '.callsheet/playbook.schema.json')));
});

test('init URL writes a starter that passes on that site, and fails where it does not answer', async (t) => {
  const site = await serve(t, { '/shop': '<h1>Shop</h1>' });
  const [cwd, other] = [temporaryFolder(), temporaryFolder({ 'callsheet.yaml': 'base_url: https://other.example' })];
  const { stderr } = await runCallsheet(t, ['init', `${site.a.replace('//', '//ada:hunter@')}/shop`], { cwd });

  assert.match(stderr, /basic_auth/);
  assert.ok(read(cwd, 'callsheet.yaml').endsWith(`\nbase_url: ${site.a}\n`));
  assert.doesNotMatch(read(cwd, 'first-test.yaml'), /base_url|hunter/);
  assert.equal((await runCallsheet(t, ['run', '.'], { cwd })).status, 0);
  assert.match((await runCallsheet(t, ['init', site.a], { cwd })).stderr, /first-test.yaml is here already/);
  assert.equal((await runCallsheet(t, ['init', './folder'], { cwd: other })).status, 2);
  await runCallsheet(t, ['init', `${site.a}/gone`], { cwd: other });
  assert.match((await runCallsheet(t, ['run', '.'], { cwd: other })).stdout, /404/);
});

test('init says what it cannot write', async (t) => {
  const { status, stderr } = await runCallsheet(t, ['init'], { cwd: temporaryFolder({ _example: 'a file' }) });

  assert.equal(status, 3);
  assert.match(stderr, /_example\/index.html cannot be written/);
});

test('doctor takes a real screenshot', async (t) => {
  const { status, stdout } = await runCallsheet(t, ['doctor']);

  assert.equal(status, 0, stdout);
  for (const subject of ['browser', 'sandbox', 'fonts', 'shared memory']) assert.match(stdout, new RegExp(`^(ok|note) +${subject}`, 'm'));
  assert.equal(readFileSync(/^ok +screenshot +(.*)/m.exec(stdout)[1]).toString('latin1', 1, 4), 'PNG');
});

test('doctor tells every problem at once, each with its mend', async (t) => {
  const cwd = temporaryFolder({ taken: 'a file' });
  const env = { CALLSHEET_BROWSER: '/nonexistent/browser', TMPDIR: '/nonexistent' };
  const { status, stdout } = await runCallsheet(t, ['doctor', '--out', 'taken'], { cwd, env });

  assert.equal(status, 3);
  assert.match(stdout, /PROBLEM temporary[^]*TMPDIR=[^]*PROBLEM reports[^]*--out[^]*PROBLEM browser[^]*apt-get[^]*3 problems/);
});

test('doctor knows a browser that cannot make its sandbox', async (t) => {
  const cwd = temporaryFolder({ browser: '#!/bin/sh\necho "No usable sandbox!" >&2\nexit 1\n' });

  chmodSync(join(cwd, 'browser'), 0o755);
  assert.match((await runCallsheet(t, ['doctor', '--browser', join(cwd, 'browser')])).stdout, /PROBLEM sandbox[^]*chromium-sandbox/);
});

test('doctor knows a computer with no fonts', async (t) => {
  const folder = temporaryFolder({ 'fonts.conf': '<fontconfig></fontconfig>' });
  const { status, stdout } = await runCallsheet(t, ['doctor'], { env: { FONTCONFIG_FILE: join(folder, 'fonts.conf') } });

  assert.equal(status, 3, stdout);
  assert.match(stdout, /PROBLEM[^]*fonts-liberation/);
});
