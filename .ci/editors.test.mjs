// What an editor makes of `callsheet schema`. It stands here because it needs the tools of `make lint`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';

import Ajv from 'ajv';
import { parse } from 'yaml';

import { examples } from '../tests/e2e/support/examples.mjs';
import { repository, runCallsheet, temporaryFolder } from '../tests/e2e/support/index.mjs';
import { startLanguageServer } from './language-server.mjs';

const MISTAKES = [
  'step: [reload]',
  'steps: [clik: Save]',
  'steps: [{click: Save, naer: Fern}]',
  'steps: [{click: Save, see: Saved}]',
  'steps: [fill: Email]',
  'steps: [click]',
  'steps: [{click: Save, timeout: 5}]',
  'steps: [{click: Save, dialog: maybe}]',
  'steps: [{click: Save, optional: perhaps}]',
  'steps: [{expect: Row, count: -1}]',
  'steps: [{group: Inner, steps: [clik: Save]}]',
  'browser: {viewprt: 800x600}\nsteps: [reload]',
].map((text) => ({ place: text, file: 'example.yaml', text }));

const schemaOf = (file) => `.callsheet/${file === 'callsheet.yaml' ? 'project' : 'playbook'}.schema.json`;

/** A starter project, and all that should be accepted. */
async function prepare(t) {
  const cwd = temporaryFolder();
  const found = execFileSync('find', [join(repository, 'playbooks'), '-name', '*.yaml'], { encoding: 'utf8' });

  await runCallsheet(t, ['init'], { cwd });
  const paths = [...found.trim().split('\n'), join(cwd, 'first-test.yaml'), join(cwd, 'callsheet.yaml')];
  const playbooks = paths.map((place) => ({ place, file: basename(place), text: readFileSync(place, 'utf8') }));

  return { cwd, good: [...await examples(t), ...playbooks] };
}

test('ajv accepts every example, and rejects mistakes', async (t) => {
  const { cwd, good } = await prepare(t);
  const ajv = new Ajv({ strictTypes: false, inlineRefs: false, code: { optimize: false } });
  const accepts = ({ file, text }) => ajv.validate(schemaOf(file), parse(text, { merge: true }));

  for (const name of ['callsheet.yaml', 'example.yaml'].map(schemaOf)) ajv.addSchema(JSON.parse(readFileSync(join(cwd, name))), name);
  assert.deepEqual(good.filter((one) => !accepts(one)), []);
  assert.deepEqual(MISTAKES.filter(accepts), []);
});

test('yaml-language-server', { timeout: 300_000 }, async (t) => {
  const { cwd, good } = await prepare(t);
  const server = await startLanguageServer();
  let opened = 0;

  t.after(server.stop);
  async function open({ file = 'example.yaml', text }) {
    const uri = pathToFileURL(join(cwd, `${++opened}.yaml`)).href;
    const line = text.startsWith('# yaml-language-server') ? '' : `# yaml-language-server: $schema=${schemaOf(file)}\n`;

    return { uri, messages: (await server.open(uri, line + text)).map(({ message }) => message) };
  }
  const judged = (files) => Promise.all(files.map(async (one) => ({ place: one.place, ...await open(one) })));

  /** Asks about the place that `|` marks. */
  async function askAt(method, marked) {
    const lines = marked.split('|')[0].split('\n');
    const { uri } = await open({ text: marked.replace('|', '') });

    return server.ask(`textDocument/${method}`, { textDocument: { uri }, position: { line: lines.length, character: lines.at(-1).length } });
  }
  const offered = async (marked) => (await askAt('completion', marked)).items.map(({ label }) => label);

  await t.test('accepts every example', async () => {
    assert.deepEqual((await judged(good)).filter(({ messages }) => messages.length), []);
  });
  await t.test('rejects mistakes', async () => {
    assert.deepEqual((await judged(MISTAKES)).filter(({ messages }) => !messages.length), []);
  });
  await t.test('names the word that is wrong', async () => {
    assert.match((await open({ text: 'steps:\n  - clik: Save\n' })).messages.join(), /clik/);
    assert.match((await open({ text: 'steps:\n  - click: Save\n    naer: Fern\n' })).messages.join(), /naer/);
    assert.match((await open({ text: 'steps:\n  - fill: Email\n' })).messages.join(), /"with"/);
  });
  await t.test('completes keys, verbs, the options of a verb, and choices', async () => {
    const options = await offered('steps:\n  - fill: Email\n    |');

    assert.ok((await offered('|')).includes('base_url'));
    assert.ok((await offered('steps:\n  - |')).includes('click'));
    assert.ok(options.includes('with') && !options.includes('full_page'), options.join());
    assert.ok((await offered('steps:\n  - click: Delete\n    dialog: |')).includes('accept'));
  });
  await t.test('explains a verb and an option', async () => {
    assert.match((await askAt('hover', 'steps:\n  - cl|ick: Save\n')).contents.value, /Click something/);
    assert.match((await askAt('hover', 'steps:\n  - click: Save\n    ne|ar: Fern\n')).contents.value, /closest/);
  });
});
