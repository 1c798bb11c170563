// `run --watch`: what each save runs again.
import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { descendantsOf, eventually, startCallsheet, temporaryFolder } from './support/index.mjs';

const FILES = {
  'callsheet.yaml': 'server: {folder: _site}\n',
  '_site/index.html': '<p>Hello</p>',
  '.env': 'TOKEN=first-token\n',
  '_parts/greet.yaml': 'steps:\n  - see: Hello\n',
  '_login.yaml': 'steps:\n  - open: /\n',
  'rows.csv': 'word\nfern\nivy\n',
  'items.csv': 'word\nfern\n',
  'includer.yaml': 'steps:\n  - open: /\n  - run: _parts/greet.yaml\n',
  'member.yaml': 'login: _login.yaml\nsecrets: [TOKEN]\nsteps:\n  - open: /\n',
  'rows.yaml': 'data: rows.csv\nsteps:\n  - log: ${row.word}\n',
  'looper.yaml': 'steps:\n  - for_each: items.csv\n    steps:\n      - log: ${item.word}\n',
};

test('a save runs what it affects, in the same browser, until Ctrl-C', async (t) => {
  const cwd = temporaryFolder(FILES);
  const { child, output, finished } = startCallsheet(t, ['run', '.', '--watch', '--jobs', '1'], { cwd });
  const count = (text, pattern) => text.split(pattern).length - 1;
  const browser = () => descendantsOf(child.pid).find(({ command }) => command.includes('--remote-debugging-pipe')).pid;
  let rounds = 0;

  /** Saves as editors do, by renaming, and gives the first word of each test that then runs. */
  async function save(name, text, { inPlace = false, isValid = true } = {}) {
    const from = output.stdout.length, reports = count(output.stdout, 'Report: ');
    if (name) writeFileSync(join(cwd, inPlace ? name : '.draft'), text);
    if (name && !inPlace) renameSync(join(cwd, '.draft'), join(cwd, name));
    rounds++;
    await eventually(() => count(output.stderr, 'Watching') >= rounds && (!isValid || count(output.stdout, 'Report: ') > reports), 60_000);
    return output.stdout.slice(from).match(/(?<=^pass )\w+|^FAIL.*/gm)?.join(' ');
  }

  assert.equal(await save(), 'includer looper member rows rows');
  const first = browser();
  assert.equal(await save('includer.yaml', FILES['includer.yaml'], { inPlace: true }), 'includer');
  assert.equal(await save('_parts/greet.yaml', 'steps:\n  - not_see: Bye\n'), 'includer');
  assert.equal(await save('_login.yaml', 'steps:\n  - open: /?again\n'), 'member');
  assert.equal(await save('.env', 'TOKEN=second-token\n'), 'member');
  assert.equal(await save('rows.csv', 'word\nfern\nmoss\n'), 'rows');
  assert.equal(await save('items.csv', 'word\nmoss\n'), 'looper');
  assert.equal(await save('fresh.yaml', 'steps:\n  - opn: /\n', { isValid: false }), undefined);
  assert.match(output.stderr, /fresh\.yaml:2:5: error/);
  assert.equal(await save('fresh.yaml', 'policy: {block: [ads.example]}\nsteps:\n  - open: /\n'), 'fresh');
  assert.equal(await save('callsheet.yaml', `${FILES['callsheet.yaml']}timeout: 20s\n`), 'fresh includer looper member rows rows');
  assert.equal(browser(), first);
  child.kill('SIGINT');
  assert.equal((await finished).status, 130);
});
