// Tests side by side, and a browser that someone else has started.
import assert from 'node:assert/strict';
import test from 'node:test';

import { outcomes, play, serve, startBrowser } from './support/index.mjs';

test('tests run side by side, and share nothing', async (t) => {
  const waiting = [];
  const site = await serve(t, {
    '/': '<script>document.write(document.cookie + localStorage.length); document.cookie = localStorage.seen = "a=1"</script>',
    '/meet': (request, response) => waiting.push(response) === 2 && waiting.forEach((each) => each.end('Met')),
  });
  const steps = '[open: /, {expect: css=body, text: "0"}, open: "/meet?${unique}", see: Met]';
  const playbook = `tests: [{name: a, steps: ${steps}}, {name: b, steps: ${steps}}]`;

  assert.deepEqual(outcomes(await play(t, site, playbook, { args: ['--jobs', '2'] })), { a: 'passed', b: 'passed' });
});

test('--connect leaves the browser as it was', async (t) => {
  const site = await serve(t, { '/': '<button onclick="textContent = `Done`">Go</button>', '/own': '<title>Own</title>' });
  const browser = await startBrowser(t, ['--headless', `${site.a}/own`]);
  const run = await play(t, site, 'steps: [open: /, click: Go, see: Done]', { args: ['--connect', browser.address] });

  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.deepEqual(await browser.pages(), [`${site.a}/own`]);
});

test('--connect to nothing is status 3', async (t) => {
  const site = await serve(t);
  const run = await play(t, site, 'steps: [open: /]', { args: ['--connect', `ws://127.0.0.1:${site.port}/none`] });

  assert.equal(run.status, 3);
  assert.match(run.stderr, /no browser answers at/);
});

test('what one test copies, no other pastes or reads', async (t) => {
  const site = await serve(t, { '/': '<input aria-label=From value=Fern><input aria-label=To>' });
  const copy = 'open: /, {press: [Control+A, Control+C], into: From}';
  const paste = (value) => `{repeat: 1, steps: [{press: Control+V, into: To}]}, {expect: To, value: "${value}", timeout: 1s}`;
  const pasting = await play(t, site, `tests:
  - {name: copies, steps: [${copy}]}
  - {name: pastes, steps: [open: /, ${paste('')}]}
  - {name: both, steps: [${copy}, ${paste('Fern')}]}`, { args: ['--jobs', '1'] });
  const reading = await play(t, site, `browser: {permissions: clipboard}
tests:
  - {name: copies, steps: [${copy}]}
  - {name: reads, steps: [open: /, {script: return navigator.clipboard.readText(), as: text}, {expect_value: "<\${text}>", equals: <>}]}`, { args: ['--jobs', '1'] });

  assert.deepEqual([pasting.status, reading.status], [0, 0], pasting.stdout + reading.stdout + reading.stderr);
});
