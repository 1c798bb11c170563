// Pictures, prints and downloads, as playbooks ask for them.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { outcomes, play, serve } from './support/index.mjs';
import { decodePng } from './support/png.mjs';

const saved = (run, name) => readFileSync(join(run.cwd, name));

test('a tall page is whole, with what loads late and its masks', async (t) => {
  const site = await serve(t, {
    '/': `<!doctype html><body style="margin: 0"><div style="height: 9000px; background: red"></div>
      <div id=late style="height: 100px"></div><p style="margin: 0; height: 100px; background: blue">Private</p>
      <iframe src="{{site_b}}/frame" style="display: block; margin-left: 17px; border: 5px solid; width: 90px"></iframe><script>
      new IntersectionObserver(([{isIntersecting}]) => isIntersecting && (late.style.background = 'lime')).observe(late)</script>`,
    '/frame': '<!doctype html><div id=box style="width: 30px; height: 20px; background: yellow"></div>',
  });
  const run = await play(t, site, `browser: {viewport: 120x900}
steps:
  - open: /
  - {screenshot: all, full_page: true, mask: [Private, Absent], save_as: all.png}
  - {screenshot: photo, full_page: true, save_as: all.jpg}
  - {screenshot: part, of: "css=#box", save_as: part.png}
  - {screenshot: small, full_page: true, max_tokens: 20, save_as: small.png}
  - {screenshot: light, max_bytes: 1}`);
  const [all, part, small] = ['all.png', 'part.png', 'small.png'].map((name) => decodePng(saved(run, name)));
  const notes = run.tests[0].steps.flatMap((step) => step.notes ?? []);

  assert.equal(all.height, 9360);
  assert.deepEqual([10, 8500, 9050, 9150].map((y) => all.at(100, y)), ['255,0,0', '255,0,0', '0,255,0', '60,64,67']);
  assert.equal(saved(run, 'all.jpg').toString('hex', 0, 2), 'ffd8');
  assert.deepEqual([part.width, part.height, part.at(0, 0), part.at(29, 19)], [30, 20, '255,255,0', '255,255,0']);
  assert.ok(small.height > 500 && Math.ceil(small.width / 28) * Math.ceil(small.height / 28) <= 20);
  assert.match(notes.join('\n'), /"Absent" matched nothing\n.*over max_bytes/);
});

test('a picture of the window waits for an image that is still coming', async (t) => {
  const green = encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="lime"/></svg>');
  const site = await serve(t, {
    '/': `<body style="margin: 0"><img id=late width=50 height=50>
      <button onclick="late.src = '/answer?delay=600&type=image/svg%2Bxml&body=${green}'">Show</button>`,
  });
  const run = await play(t, site, 'steps: [open: /, click: Show, {screenshot: page, save_as: page.png}]');

  assert.equal(decodePng(saved(run, 'page.png')).at(25, 25), '0,255,0');
});

test('a PDF has its paper', async (t) => {
  const run = await play(t, await serve(t), 'steps: [open: /answer, {pdf: a, format: letter, landscape: yes, save_as: deep/a.pdf}]');

  assert.match(saved(run, 'deep/a.pdf').toString('latin1'), /^%PDF[^]*MediaBox \[0 0 792 612\]/);
});

test('downloads have the cookies, and replace only what they are told to', async (t) => {
  const site = await serve(t, {
    '/': (request, response) => response.writeHead(200, { 'Set-Cookie': 'user=ada; HttpOnly; SameSite=Strict' }).end('Home'),
    '/who.txt': (request, response) => response.end(request.headers.cookie),
  });
  const playbook = `tests:
  - {name: first, steps: [open: /, {download: /who.txt, folder: kept}, {download: /who.txt, save_as: who.txt}, see: Home]}
  - {name: same file, steps: [{download: /answer, save_as: who.txt}]}
  - {name: error, steps: [{download: "/answer?status=403", save_as: kept/who.txt}]}`;
  const run = await play(t, site, playbook, { args: ['--jobs', '1'], files: { 'kept/who.txt': 'mine' } });

  assert.deepEqual(outcomes(run), { first: 'passed', 'same file': 'output_error', error: 'download_failed' });
  assert.deepEqual(readdirSync(join(run.cwd, 'kept')), ['who (2).txt', 'who.txt']);
  assert.deepEqual(['kept/who.txt', 'kept/who (2).txt', 'who.txt'].map((name) => String(saved(run, name))), ['mine', 'user=ada', 'user=ada']);
});
