// What holds for any text, any secret and any selection of tests. SEED in the environment draws others.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { SEED, everythingWritten, namesOf, play, project, randomFrom, readResults, runCallsheet, serve } from './support/index.mjs';

const PIECES = [
  ...'aZ09 "\'`\\/<>&;,:#%+=-@*?|{}[]()$~éßİ€中אب😀', 'e\u0301', '👩‍👩‍👧', '\u00a0', '\u200b', '\u202e', '\u2028', '\ufeff', '\ufffd',
  '${name}', '$${', '\\u0041', '\\n', '%s%n', '%41', '&amp;', ']]>', '<!--', '</script>', '<img src=x onerror=alert(1)>', '::error::', 'null',
];

/** They begin and end with a letter, since space around a text is not kept everywhere. */
function textsFrom(seed, count, pieces = PIECES) {
  const { pick, several } = randomFrom(seed);

  return Array.from({ length: count }, (_, index) => `t${index}${several(8, () => pick(pieces)).join('')}z`);
}

test('any text reaches a page and comes back into each file unchanged', async (t) => {
  const texts = textsFrom(SEED, 25, [...PIECES, '\n']);
  const site = await serve(t, {
    '/': `<textarea id=filled></textarea><textarea id=typed></textarea><p id=row></p><script>function keep() {
      row.dataset.text = filled.value; return fetch('/got', { method: 'POST', body: JSON.stringify([filled.value, typed.value]) }); }</script>`,
  });
  const saves = ['json', 'jsonl', 'csv'].map((format) => (
    { extract: 'rows', fields: { text: { css: '#row', attribute: 'data-text' } }, save_as: `rows.${format}`, save_mode: 'append' }));
  const steps = [{ open: '/' }, {
    for_each: 'texts.json',
    steps: [{ fill: 'css=#filled', with: '${item}' }, { fill: 'css=#typed', with: '' }, { type: '${item}', into: 'css=#typed' },
      { script: 'await keep()' }, ...saves],
  }];
  const run = await play(t, site, JSON.stringify({ steps }), { files: { 'texts.json': JSON.stringify(texts) } });
  const saved = (format) => readFileSync(join(run.cwd, `rows.${format}`), 'utf8');
  const cells = saved('csv').matchAll(/(?:"((?:[^"]|"")*)"|([^"\n]+))\n/gy);

  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.deepEqual(site.requests.filter(({ path }) => path === '/got').map(({ body }) => JSON.parse(body)), texts.map((text) => [text, text]));
  assert.deepEqual(JSON.parse(saved('json')), texts.map((text) => ({ text })));
  assert.deepEqual(saved('jsonl').trim().split('\n').map((line) => JSON.parse(line).text), texts);
  assert.deepEqual([...cells].map(([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"')), ['text', ...texts]);
});

test('any text from a page reaches each report unchanged and inert', async (t) => {
  const texts = textsFrom(SEED + 1, 25);
  const site = await serve(t, { '/': 'Home' });
  const steps = [{ open: '/' }, { for_each: 'texts.json', steps: [{ script: 'throw new Error(vars.item)', soft: true }] }];
  const run = await play(t, site, JSON.stringify({ steps }), { files: { 'texts.json': JSON.stringify(texts) }, env: { GITHUB_ACTIONS: 'true' } });
  const inJunit = execFileSync('xmllint', ['--xpath', 'string(/)', join(run.out, 'junit.xml')], { encoding: 'utf8' });
  const reader = await play(t, await serve(t, {}, run.out), JSON.stringify({
    steps: [{ open: '/report.html' }, 'expect_no_errors', { expect: 'css=body', contains: 'threw Error: t0' }, { expect: 'css=img[src=x]', count: 0 }],
  }));

  assert.equal(reader.status, 0, reader.stdout + reader.stderr);
  for (const text of texts) {
    assert.ok(JSON.stringify(run.tests).includes(JSON.stringify(text).slice(1, -1)), `results.json lacks ${text}`);
    assert.ok(inJunit.includes(text.replaceAll('\u202e', '\ufffd').replaceAll('\u2028', ' ')), `junit.xml lacks ${text}`);
  }
  const commands = run.stdout.split('\n').filter((line) => line.trimStart().startsWith('::'));
  assert.equal(commands.filter((line) => line.startsWith('::error file=playbook.yaml')).length, 10);
  assert.equal(commands.length, 13, 'besides those: a notice, and the two that switch commands off and on');
});

const FORMS = `(text) => [text, encodeURIComponent(text), encodeURI(text), new URLSearchParams({ q: text }), JSON.stringify(text),
  Object.assign(document.createElement('p'), { textContent: text }).innerHTML, new URL('http://a/' + encodeURIComponent(text)).pathname,
  ...['', 'a', 'ab'].map((lead) => btoa(String.fromCharCode(...new TextEncoder().encode(lead + text))))]`;

test('no form that a page gives a secret gets out', async (t) => {
  const { pick, several } = randomFrom(SEED + 2);
  const noise = () => several(3, () => pick([...' "\'\\/<>&;:#%+=@?é€😀'])).join('');
  const env = Object.fromEntries([0, 1, 2, 3, 4, 5].map((number) => [`KEY${number}`, `qwx${noise()}zkvqjxwzkv${number}${noise()}jjq`]));
  const site = await serve(t, {
    '/': `<input><script>const forms = ${FORMS};
      document.querySelector('input').oninput = ({ target }) => forms(target.value).forEach((form) => {
        console.error(String(form)); fetch('/missing?' + (form[0] === '"' ? encodeURIComponent(form) : form)); alert(form); document.title += form + ' | '; });</script>`,
  });
  const tests = Object.keys(env).map((name) => ({
    name,
    steps: [{ open: '/' }, { fill: 'css=input', with: `\${${name}}` }, { log: `\${${name}}` }, { expect_title: 'other', timeout: '200ms', soft: true },
      { script: 'throw new Error(document.title)', soft: true }, { open: `/missing?\${${name}}` }],
  }));
  const run = await play(t, site, JSON.stringify({ secrets: Object.keys(env), tests }), { env: { ...env, GITHUB_ACTIONS: 'true' } });
  const written = everythingWritten(run);
  const encoded = ['zkvqjxwzk', 'kvqjxwzkv', 'vqjxwz'].map(btoa);

  assert.equal(run.tests.filter((one) => one.console?.some(({ text }) => text === '***')).length, 6, run.stdout + run.stderr);
  assert.deepEqual(written.match(new RegExp(`.{0,60}(zkvqjx|${encoded.join('|')}).{0,30}`, 'g')), null);
});

test('shards cover any selection exactly, and merge back into its order', async (t) => {
  const { below, pick, several } = randomFrom(SEED + 3);

  for (let round = 0; round < 8; round++) {
    // Skipped tests are dealt out as any others, and start no browser.
    const playbook = (file) => JSON.stringify({
      skip: true,
      ...below(2) && { data: several(3, (row) => ({ row })) },
      tests: several(5, (index) => ({ name: `test ${index}`, tags: file + index ? pick(['red', 'blue']) : 'red', steps: [{ log: 'hello' }] })),
    });
    const { folder, run } = project(t, Object.fromEntries(several(4, (file) => [`${pick(['', 'inner/'])}${file}.yaml`, playbook(file)])));
    const selection = ['.', ...pick([[], ['--tag', 'red']]), '--repeat', `${1 + below(3)}`];
    const whole = namesOf(await run(...selection)), count = 1 + below(7);
    const outs = Array.from({ length: count }, (_, index) => `.shard${index + 1}`);

    await Promise.all(outs.map((out, index) => run(...selection, '--shard', `${index + 1}/${count}`, '--out', out)));
    const parts = outs.map((out) => namesOf(readResults(join(folder, out))));
    const merged = await runCallsheet(t, ['merge', ...outs.reverse(), '--out', 'merged'], { cwd: folder });

    assert.ok(whole.length > 0 && new Set(whole).size === whole.length);
    assert.deepEqual(parts.flat().sort(), [...whole].sort());
    assert.ok(parts.every(({ length }) => Math.abs(length - whole.length / count) < 1));
    assert.equal(merged.status, 0, merged.stderr);
    assert.deepEqual(namesOf(readResults(join(folder, 'merged'))), whole);
  }
});
