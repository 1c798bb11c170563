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

test('check misses no file that a step reads, unless a step saves it', async (t) => {
  const reads = 'steps:\n  - {mock: /api, file: stock.json}\n  - {upload: Receipt, file: bills/1.pdf}\n  - {for_each: rows.csv, steps: [reload]}\n';
  const saves = `steps:
  - {extract: rows, table: Plants, save_as: "\${today}.csv"}
  - {download: /bill, folder: bills}\n`;

  assert.deepEqual((await call(t, 2, ['check', '.'], { 'a.yaml': reads })).match(/\d+(?=:\d+: error: there is no such file)/g), ['2', '3', '4']);
  await call(t, 0, ['check', '.'], { 'a.yaml': reads, 'b.yaml': saves, 'stock.json': '{}' });
});

test('a mistyped data file is no list of one item', async (t) => {
  const loop = (items) => ({ 'a.yaml': `steps:\n  - for_each: ${items}\n    steps: [reload]\n` });

  for (const [name, meant] of [['plants.cvs', 'csv'], ['plants.jsno', 'json'], ['plants.xlsx', 'csv']]) {
    assert.match(await call(t, 2, ['run', 'a.yaml'], loop(name)), new RegExp(`did you mean a .${meant} file`));
  }
  for (const item of ['"[plants.cvs]"', '[plants.cvs]', 'ada@example.com', 'sitemap.xml', 'news.tv', '1.50']) await call(t, 0, ['check', '.'], loop(item));
});

test('a password that is written after its field is not quoted', async (t) => {
  for (const step of ['fill: Password hunter7', 'fill Password hunter7', 'fil: Password=hunter7', 'Enter password hunter7',
    'fill_form: Password hunter7', 'fill: Password\n      with hunter7', 'fill: Password\n      hunter7']) {
    assert.doesNotMatch(await call(t, 2, ['check', '.'], { 'a.yaml': `steps:\n  - ${step}\n` }), /hunter/);
  }
});

test('a stray line does not join the value above, but a long text may go on', async (t) => {
  const playbook = (step) => ({ 'a.yaml': `steps:\n  - ${step.replace('\n', '\n      ')}\n` });

  for (const [step, mend] of [['not_see: Error\nWarning', 'a list'], ['click: Delete\nnear March', 'an option'], ['log: Done\nreload', 'a step']]) {
    assert.match(await call(t, 2, ['check', '.'], playbook(step)), new RegExp(`a.yaml:3:7: error: this line would be joined[^]*for ${mend}`));
  }
  for (const step of ['see: Thank you for your order. To follow it on its way to you,\nclick the link below', 'log: Two\nlines', 'see: "Two\nlines"']) {
    await call(t, 0, ['check', '.'], playbook(step));
  }
});

test('a step with no value is titled by what it acts on', async (t) => {
  const steps = 'steps:\n  - {fill: , with: a}\n  - {fill: , role: textbox, near: Search, with: a}\n';

  assert.deepEqual((await call(t, 0, ['compile', 'a.yaml'], { 'a.yaml': steps })).match(/fill: [^"]*/g),
    ['fill: the field with focus', 'fill: role textbox, near Search']);
});
