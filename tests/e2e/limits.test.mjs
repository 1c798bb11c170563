// Each limit that the manual states is refused by name, and before it has taken much memory.
import assert from 'node:assert/strict';
import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { gzipSync } from 'node:zlib';

import { isSanitized, runCallsheet, serve, temporaryFolder } from './support/index.mjs';

const MB = 1 << 20;
const before = isSanitized ? undefined : `ulimit -S -v ${768 * 1024}`;
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const withData = (file, text) => ({ 'a.yaml': `data: ${file}\nsteps: [log: hello]`, [file]: text });
const doubled = (first, times) => `vars:\n  v0: &v0 ${first}\n${numbered(times, (n) => `  v${n + 1}: &v${n + 1} [*v${n}, *v${n}]\n`).join('')}steps: [log: hello]`;
const columns = (count) => numbered(count, (n) => `c${n}`).join();

// A browser reserves far more addresses than that, so it is let off.
function unlimitedBrowser() {
  const script = `#!/bin/sh\nulimit -S -v unlimited\nexec ${process.env.CALLSHEET_BROWSER ?? 'chromium-headless-shell'} "$@"`;
  const browser = join(temporaryFolder({ browser: script }), 'browser');

  chmodSync(browser, 0o755);
  return ['--browser', browser];
}

const grown = (file) => (cwd) => truncateSync(join(cwd, file), 4096 * MB);
const CHECKED = {
  'the size of a playbook': [/limit of 8 MB/, () => ({ 'a.yaml': '' }), grown('a.yaml')],
  'nested brackets': [/64 levels/, () => ({ 'a.yaml': '['.repeat(7 * MB) })],
  'nested dashes': [/64 levels/, () => ({ 'a.yaml': '- '.repeat(3 * MB) })],
  'values written out': [/a million/, () => ({ 'a.yaml': `[${'a,'.repeat(3 * MB)}]` })],
  'empty lists written out': [/a million/, () => ({ 'a.yaml': `[${'[],'.repeat(2 * MB)}]` })],
  'repeated values': [/a million/, () => ({ 'a.yaml': doubled('a', 50) })],
  'repeated text': [/limit of 64 MB/, () => ({ 'a.yaml': doubled('a'.repeat(MB), 12) })],
  'directives': [/%TAG/, () => ({ 'a.yaml': `${numbered(300_000, (n) => `%TAG !t${n}! a\n`).join('')}---\n` })],
  'playbooks that include others many times': [/100,?000/, () => Object.fromEntries(
    numbered(30, (n) => [n ? `${n}.yaml` : 'a.yaml', n < 29 ? `steps: [run: ${n + 1}.yaml, run: ${n + 1}.yaml]` : 'steps: [log: hello]']))],
  'the size of a data file': [/limit of 256 MB/, () => withData('rows.csv', ''), grown('rows.csv')],
  'a data file with no end': [/limit of 256 MB/, () => ({ 'a.yaml': 'data: rows.csv\nsteps: [log: hello]' }), (cwd) => symlinkSync('/dev/zero', join(cwd, 'rows.csv'))],
  'cells of short rows': [/50 million cells/, () => withData('rows.csv', `${columns(10_000)}\n${'1,2\n'.repeat(10_000)}`)],
  'cells written out': [/50 million cells/, () => withData('rows.csv', `${columns(1000)}\n${`${'1,'.repeat(999)}1\n`.repeat(50_001)}`)],
  'rows that are mostly left out': [/200 times/, () => withData('rows.csv', `${columns(5000)}\n${'1,2\n'.repeat(5000)}`)],
  'a long column name over many rows': [/200 times/, () => withData('rows.csv', `${'a'.repeat(100_000)},b\n${'1,2\n'.repeat(100_000)}`)],
  'values in JSON': [/50 million values/, () => withData('rows.json', `[${'{},'.repeat(26_000_000)}{}]`)],
  'values in a YAML data file': [/a million/, () => withData('rows.yaml', '- a\n'.repeat(10 * MB))],
};

for (const [name, [message, files, prepare]] of Object.entries(CHECKED)) {
  test(`check refuses too much: ${name}`, async (t) => {
    const cwd = temporaryFolder(files());

    prepare?.(cwd);
    const run = await runCallsheet(t, ['check', 'a.yaml'], { cwd, before });
    assert.equal(run.status, 2, run.stderr.slice(0, 1000));
    assert.match(run.stderr, message);
  });
}

test('run refuses too large a .env', async (t) => {
  const cwd = temporaryFolder({ 'a.yaml': 'secrets: [KEY]\nsteps: [log: hello]', '.env': '' });

  grown('.env')(cwd);
  assert.match((await runCallsheet(t, ['run', 'a.yaml'], { cwd, before })).stderr, /limit of 8 MB/);
});

test('run refuses too large a value or answer, and goes on', async (t) => {
  const block = Buffer.alloc(MB, 'a');
  const endless = (request, response) => response.on('drain', () => response.write(block)).write(block);
  const site = await serve(t, {
    '/': 'Home',
    '/endless': endless,
    '/packed': (request, response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(Buffer.alloc(80 * MB), { level: 1 })),
  });
  const cwd = temporaryFolder({ 'a.yaml': `
base_url: ${site.url}
timeout: 2m
vars: {large: ${block}}
tests:
  - {name: value, steps: [{expect_value: "${'${large}'.repeat(2000)}", equals: a}]}
  - {name: endless, steps: [request: /endless]}
  - {name: packed, steps: [request: /packed]}
  - {name: after, steps: [open: /, see: Home]}` });
  const run = await runCallsheet(t, ['run', 'a.yaml', '--jobs', '1', ...unlimitedBrowser()], { cwd, before });

  assert.equal(run.stdout.match(/limit of 64 MB/g)?.length, 3, run.stdout.slice(0, 3000) + run.stderr);
  assert.match(run.stdout, /1 passed/);
});

test('exec refuses too long or too deep a line, and goes on', async (t) => {
  const input = `${'a'.repeat(200 * MB)}\n${'['.repeat(MB)}\n{"command_type": "list_tabs"}\n`;
  const run = await runCallsheet(t, ['exec', ...unlimitedBrowser()], { input, before });
  const [long, deep, next] = run.stdout.trim().split('\n').map((line) => JSON.parse(line));

  assert.match(long.error.message, /limit of 64 MB/);
  assert.match(deep.error.message, /depth/);
  assert.equal(next.status, 'applied');
});
