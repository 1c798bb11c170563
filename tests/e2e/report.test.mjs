// report.html as a reader uses it, driven by a playbook.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { play, runCallsheet, serve, temporaryFolder } from './support/index.mjs';
import { failed, passed, resultsText } from './support/results.mjs';

const PIXEL = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==', 'base64');

const TESTS = [
  ...Array.from({ length: 1998 }, (_, index) => passed(`Order ${index}x`, { tags: index % 500 ? [] : ['smoke'] })),
  passed('Shaky basket', {
    flaky: true,
    steps: [{ title: 'log: total', status: 'passed', printed: 'The total is 12', waited_for: [{ what: `GET /load?${'a'.repeat(600)}`, milliseconds: 125 }] }],
    earlier_tries: [{ failure: { message: 'the server was busy' } }],
  }),
  failed('Broken banner', 'the banner differs', {
    more_failures: [{ message: 'the footer is gone' }],
    steps: [
      { title: 'open: /', status: 'passed', picture: 'p.png' },
      { title: 'compare', status: 'failed', picture: 'p.png', comparison: { expected: 'p.png', actual: 'p.png', difference: 'p.png' } },
    ],
  }),
];

const PLAYBOOK = `
tests:
  - name: filters
    steps:
      - open: /
      - see: 1 of 2,000 tests failed, 1 flaky
      - click: Flaky 1
      - see: 1 of 2,000 tests match
      - not_see: Broken banner
      - click: All 2,000
      - {select: Tag, option: smoke}
      - see: 4 of 2,000 tests match
  - name: search
    steps:
      - open: /
      - {fill: Search, with: ORDER 1997x}
      - see: Order 1997x
      - see: 1 of 2,000 tests match
      - {fill: Search, with: busy server}
      - see: Shaky basket
      - not_see: Order 1997x
  - name: tries
    steps:
      - open: "/#Shaky%20basket"
      - see: the server was busy
      - not_see: The total is 12
      - click: css=.tries button:last-child
      - see: The total is 12
      - {expect: contains=Waited 125ms, matches: 'GET /load.a{74}…$'}
  - name: pictures
    steps:
      - open: /
      - see: the footer is gone
      - {expect: "css=.comparison img[src]", count: 3}
      - click: css=.film li:first-child button
      - press: ArrowRight
      - see: compare · 2 of 2
`;

test('a report of 2,000 tests can be filtered, searched and looked through', async (t) => {
  const cwd = temporaryFolder({ 'run/results.json': resultsText(TESTS), 'run/p.png': PIXEL });
  await runCallsheet(t, ['merge', 'run', '--out', 'all'], { cwd });
  const site = await serve(t, { '/': readFileSync(join(cwd, 'all/report.html'), 'utf8') });
  const run = await play(t, site, PLAYBOOK);

  assert.equal(run.status, 0, run.stdout + run.stderr);
});

// Returns what is wrong: text that is too faint to read by WCAG AA, a page that scrolls sideways, the wrong scheme.
const FAULTS = `
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
    .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const ground = element => /^rgb\\(/.test(getComputedStyle(element).backgroundColor) ? getComputedStyle(element).backgroundColor : ground(element.parentElement);
  const faults = [...document.body.querySelectorAll('*')]
    .filter(element => element.checkVisibility() && [...element.childNodes].some(node => node.data?.trim()))
    .filter(element => Math.abs(Math.log(light(getComputedStyle(element).color) / light(ground(element)))) < Math.log(4.5))
    .map(element => 'faint: ' + element.textContent);
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push('too wide');
  if (light(ground(document.body)) < 0.5 !== (vars.scheme === 'dark')) faults.push('not ' + vars.scheme);
  return faults.join() || 'none';`;

const BY_KEYBOARD = [
  { press: 'j' }, { press: 'Enter' }, { not_see: 'the footer is gone' },
  { press: 'j' }, { press: 'k' }, { press: 'Enter' }, { see: 'the footer is gone' },
  { repeat: 20, until: { expect: 'css=.film li:first-child button', is: 'focused' }, steps: [{ press: 'Tab' }] },
  { press: 'Enter' }, { press: 'ArrowRight' }, { see: 'compare · 2 of 2' },
  { press: 'Escape' }, { expect: 'css=.film li:first-child button', is: 'focused' },
  { press: '/' }, { type: 'busy' }, { see: '1 of 3 tests match' },
];

test('the report is readable and works by keyboard, in light and dark and on a phone', async (t) => {
  const long = passed(`Order ${'x'.repeat(200)}`);
  const cwd = temporaryFolder({ 'run/results.json': resultsText([long, ...TESTS.slice(-2)]), 'run/p.png': PIXEL });
  await runCallsheet(t, ['merge', 'run', '--out', 'all'], { cwd });
  const site = await serve(t, { '/': readFileSync(join(cwd, 'all/report.html'), 'utf8') });
  const steps = [{ open: '/' }, { script: FAULTS, as: 'faults' }, { expect_value: '${faults}', equals: 'none' }, ...BY_KEYBOARD];

  for (const [scheme, viewport] of [['light', '1280x720'], ['dark', '360x740']]) {
    const run = await play(t, site, JSON.stringify({ vars: { scheme }, browser: { viewport, color_scheme: scheme }, steps }));

    assert.equal(run.status, 0, run.stdout + run.stderr);
  }
});
