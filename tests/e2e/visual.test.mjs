// expect_screenshot: its baselines, what counts as a difference, and what a failure leaves to look at.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { outcomes, play, serve } from './support/index.mjs';
import { decodePng } from './support/png.mjs';

const UPDATE = ['--update-screenshots'];

const page = ({ price = '3.00', colour = 'green', advert = 'Moss', height = 40, rule = '#ccc' }) => `
  <style>@keyframes spin { to { rotate: 1turn } } div { width: 40px; height: 40px }</style>
  <body style="margin: 0; font: 13px sans-serif">
  <div id=box style="background: ${colour}; height: ${height}px"></div>
  <p id=price>Fern ${price}</p>
  <div id=advert>${advert}</div>
  <p id=rule style="border-top: 1px solid ${rule}">Total</p>
  <section><div style="background: red; animation: spin 1s infinite"></div><input autofocus></section>`;

test('a baseline is offered, written, matched and differed from', async (t) => {
  let look = {};
  const site = await serve(t, { '/': (request, response) => response.setHeader('Content-Type', 'text/html').end(page(look)) });
  // An optional step does not wait out its timeout for a picture that differs.
  const playbook = `
browser: {viewport: 400x300}
before: [open: /]
tests:
  - {name: moving, steps: [{expect_screenshot: moving, of: css=section}]}
  - {name: masked, steps: [{expect_screenshot: masked, of: "css=#advert", mask: "css=#advert"}]}
  - {name: tolerant, steps: [{expect_screenshot: tolerant, tolerance: 5%}]}
  - {name: digit, steps: [{expect_screenshot: digit, of: "css=#price", optional: true}]}
  - {name: rule, steps: [{expect_screenshot: rule, of: "css=#rule", optional: true}]}
  - {name: colour, steps: [{expect_screenshot: colour, of: "css=#box", optional: true}]}`;

  const missing = await play(t, site, playbook, { args: ['--grep', 'moving'] });
  const { cwd } = missing;
  assert.match(missing.tests[0].failure.message, /no baseline[^]*--update-screenshots/);
  assert.deepEqual(Object.keys(missing.tests[0].steps[1].comparison), ['actual']);
  assert.ok(!existsSync(join(cwd, '_screenshots')));

  const written = await play(t, site, playbook, { cwd, args: UPDATE });
  assert.equal(written.status, 0, written.stdout);
  assert.ok(existsSync(join(cwd, '_screenshots/playbook/digit.png')));

  look = { price: '8.00', colour: 'blue', advert: 'Ivy', rule: '#ddd' };
  const changed = await play(t, site, playbook, { cwd });
  const differing = changed.tests.filter(({ steps }) => /differ from its baseline/.test(steps[1].message));
  assert.equal(changed.status, 0, changed.stdout);
  assert.deepEqual(differing.map(({ name }) => name), ['digit', 'rule', 'colour']);
  const { comparison } = changed.tests.at(-1).steps[1];
  const colours = ['expected', 'actual', 'difference'].map((role) => decodePng(readFileSync(join(changed.out, comparison[role]))).at(5, 5));
  assert.deepEqual(colours, ['0,128,0', '0,0,255', '230,0,40']);

  look = { height: 41 };
  const grown = await play(t, site, playbook, { cwd, args: ['--grep', 'colour'] });
  assert.match(grown.tests[0].steps[1].message, /40 by 41 pixels, and its baseline 40 by 40/);
});

test('an update refuses two looks under one name, and a page that keeps changing', async (t) => {
  const site = await serve(t, {
    '/green': page({}),
    '/blue': page({ colour: 'blue' }),
    '/busy': '<p id=count>0</p><script>(function next() { count.textContent++; requestAnimationFrame(next); })()</script>',
  });
  const run = await play(t, site, `
browser: {viewport: 400x300}
settle_timeout: 100ms
tests:
  - {name: first, steps: [open: /green, expect_screenshot: shared]}
  - {name: alike, steps: [open: /green, expect_screenshot: shared]}
  - {name: unlike, steps: [open: /blue, expect_screenshot: shared]}
  - {name: twice, steps: [open: /green, expect_screenshot: own, open: /blue, expect_screenshot: own]}
  - {name: busy, steps: [open: /busy, {expect_screenshot: busy, timeout: 3s}]}`, { args: [...UPDATE, '--jobs', '1'] });
  const [first, alike, unlike, twice, busy] = run.tests.map(({ failure }) => failure?.message);

  assert.deepEqual([first, alike], [undefined, undefined]);
  assert.match(unlike, /"first".*another look/);
  assert.match(twice ?? '', /"twice".*another look/);
  assert.match(busy, /keeps changing/);
});

test('a page whose shades waver too little to be seen gets its baseline', async (t) => {
  const site = await serve(t, {
    '/': `${'<p style="height: 2px; margin: 0"></p>'.repeat(40)}<script>(function next() {
      for (const line of document.querySelectorAll('p')) line.style.background = Math.random() < 0.5 ? '#a1a1a1' : '#a2a2a2';
      requestAnimationFrame(next);
    })()</script>`,
  });
  const run = await play(t, site, 'settle_timeout: 100ms\nsteps: [open: /, expect_screenshot: page]', { args: UPDATE });

  assert.equal(run.status, 0, run.stdout);
});

test('a baseline that is missing or damaged is no answer to a condition', async (t) => {
  const site = await serve(t, { '/': page({}) });
  const run = await play(t, site, `
before: [open: /]
tests:
  - {name: missing, steps: [{log: Same, when: {expect_screenshot: missing}}]}
  - {name: damaged, steps: [expect_screenshot: damaged]}`, { files: { '_screenshots/playbook/damaged.png': 'version https://git-lfs' } });

  assert.deepEqual(outcomes(run), { missing: 'no_baseline', damaged: 'invalid_picture' });
  assert.match(run.tests[1].failure.message, /damaged\.png/);
});
