// No form of a secret gets into the output, the reports or a picture.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { everythingWritten, play, serve } from './support/index.mjs';

const ECHO = `<label>Code <input type=password
  oninput="document.title = echo.textContent = value + ' ' + encodeURIComponent(value); console.error(btoa(value))"></label>
  <p id=echo style="font: 20px monospace"></p>`;

test('what is typed into a password field is hidden, whatever its label', async (t) => {
  const site = await serve(t, { '/': ECHO });
  const run = await play(t, site, 'steps: [open: /, {fill: Code, with: tulip&harbour}, {expect_title: x, timeout: 300ms}]');

  assert.match(run.stdout, /the title is "\*\*\* \*\*\*"/);
  assert.doesNotMatch(everythingWritten(run), new RegExp(`tulip|${btoa('tulip&harbour').slice(0, 12)}`));
});

test('a short password is hidden in its own step', async (t) => {
  const site = await serve(t, { '/': '<label>Code <input type=password maxlength=2></label>' });
  const run = await play(t, site, 'steps:\n  - open: /\n  - {type: zq9x, into: Code}\n  - {fill: Code, with: zq9x}');

  assert.equal(run.status, 1);
  assert.doesNotMatch(everythingWritten(run), /zq/);
});

test('a picture is the same whichever secret the page shows', async (t) => {
  const site = await serve(t, { '/': ECHO });
  const playbook = 'secrets: [KEY]\nsteps: [open: /, {fill: Code, with: "${KEY}"}, click: "css=#echo", screenshot: page]';
  const pictures = [];

  for (const KEY of ['aaaaaaaaaa', 'WxWxWxWxWx']) {
    const run = await play(t, site, playbook, { env: { KEY } });
    pictures.push(readFileSync(join(run.out, run.tests[0].steps[3].files[0].path)));
  }
  assert.ok(pictures[0].equals(pictures[1]));
});

test("a soft failure's picture is not kept if it shows what is later marked as a secret", async (t) => {
  const site = await serve(t, { '/': '<p style="font: 40px monospace"><script>document.write(location.hash.slice(1))</script>' });
  const pictures = [];

  for (const key of ['first-key-1234', 'other-key-9876']) {
    const run = await play(t, site, `steps: [open: "/#${key}", {expect_title: Keys, soft: true, timeout: 200ms}, {remember: key, from: css=p, secret: true}]`);
    pictures.push(readFileSync(join(run.out, run.tests[0].picture), 'base64'));
  }
  assert.equal(pictures[0], pictures[1]);
});
