// The commands that need no browser, and what stops a run before it starts one.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import test from 'node:test';

import { program, runCallsheet, temporaryFolder } from './support/index.mjs';

const env = { CALLSHEET_BROWSER: '/nonexistent/browser', LC_ALL: 'C' };

async function call(t, status, args, files = {}) {
  const run = await runCallsheet(t, args, { cwd: temporaryFolder(files), env });

  assert.equal(run.status, status, run.stdout + run.stderr);
  return status === 0 ? run.stdout : run.stderr;
}

test('help and the version are printed', async (t) => {
  assert.match(await call(t, 0, ['--help']), /check PATH\.\.\./);
  assert.match(await call(t, 0, ['--version']), /^callsheet \d/);
  assert.equal(await call(t, 0, ['help', 'check']), await call(t, 0, ['check', '--help']));
  assert.match(await call(t, 0, ['actions', 'fill']), /with .*required[^]*Example/);
});

test('a wrong call says what was meant', async (t) => {
  assert.match(await call(t, 2, ['chekc']), /did you mean `check`/);
  assert.match(await call(t, 2, ['check', '--baseurl=x', 'a.yaml']), /did you mean `--base-url`/);
  assert.match(await call(t, 2, ['actions', 'clik']), /did you mean `click`/);
  assert.match(await call(t, 2, ['check']), /needs PATH/);
  assert.match(await call(t, 2, ['check', '--var', 'name', '.']), /NAME=VALUE/);
  assert.match(await call(t, 2, ['check', '.']), /no playbook was found/);
});

test('output that cannot be written is a failure', () => {
  const full = openSync('/dev/full', 'w');

  assert.equal(spawnSync(program, ['schema'], { stdio: ['ignore', full, 'ignore'] }).status, 3);
  closeSync(full);
});

test('a playbook compiles alike however it was saved, in any locale', async (t) => {
  const text = 'steps:\n  - fill: ${prénom}\n    with: |\n      Zoë\n      東京\n';
  const windows = `\ufeff${text}`.replaceAll('\n', '\r\n');
  const forms = [windows, text.replaceAll('\n', '\r'), Buffer.from(windows, 'utf16le').swap16()];
  const compile = (saved) => call(t, 0, ['compile', '--var', 'prénom=é', 'é.yaml'], { 'é.yaml': saved });
  const wanted = await compile(text);

  assert.equal(JSON.parse(wanted).params.with, 'Zoë\n東京\n');
  for (const saved of forms) assert.equal(await compile(saved), wanted);
  assert.match(await call(t, 2, ['check', '.'], { 'a.yaml': Buffer.from(text, 'latin1') }), /UTF-8/);
});

test('only a test that will run needs its secrets, environment and base_url', async (t) => {
  const files = { 'a.yaml': 'secrets: NO_SUCH_SECRET\nsteps:\n  - open: /\n  - see: ${env.NO_SUCH_NAME}\n' };

  await call(t, 0, ['check', '.'], files);
  assert.match(await call(t, 2, ['run', '.'], files), /:1:10: .*NO_SUCH_SECRET[^]*:3:11: .*base_url[^]*:4:10: /);
});

test('mistakes quote no secret', async (t) => {
  const files = {
    '.env': 'TOKEN=correct-horse\n',
    'a.yaml': 'secrets: TOKEN\nsteps:\n  - clik: correct-horse\n',
    'b.yaml': 'secrets:\n  OTHER: correct-staple\nsteps: back\n',
  };

  assert.doesNotMatch(await call(t, 2, ['check', '.'], files), /correct-/);
});

test('a list of targets needs its dashes', async (t) => {
  const playbook = (quote) => ({ 'a.yaml': `steps:\n  - not_see:\n      ${quote}Error\n      Warning${quote}\n` });

  assert.match(await call(t, 2, ['check', '.'], playbook('')), /a.yaml:3:7: .* joined to one target/);
  await call(t, 0, ['check', '.'], playbook('"'));
});

test('the schema is draft-07, and each of its references leads somewhere', async (t) => {
  const text = await call(t, 0, ['schema']);
  const schema = JSON.parse(text);

  assert.match(schema.$schema, /draft-07/);
  for (const [, name] of text.matchAll(/"#\/definitions\/(\w+)"/g)) assert.ok(schema.definitions[name], name);
});

test('a slip in a name given to `run` does not fall back on the default', async (t) => {
  const cwd = temporaryFolder({
    '_greet.yaml': 'vars: {customer: Ada}\nsteps: [log: "${customer}"]',
    'slip.yaml': 'steps: [{run: _greet.yaml, vars: {custmer: Bob}}]',
  });
  const { status, stderr } = await runCallsheet(t, ['check', 'slip.yaml'], { cwd });

  assert.equal(status, 2);
  assert.match(stderr, /no use for `custmer`[^]*did you mean `customer`/);
});
