// The headless shell makes no pixels until a picture is wanted. Neither pages nor pictures may show that.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { play, serve } from './support/index.mjs';
import { decodePng } from './support/png.mjs';

const WATCHFUL = `<!doctype html>
  <style>@keyframes slide { to { translate: 50px } } h1 { animation: slide 50ms }</style>
  <h1>Ferns</h1>
  <button onclick="document.startViewTransition(() => this.remove()).finished.then(() => tell('transition'))">Turn</button>
  <p id=told></p><div style="height: 3000px"></div>
  <script>
    const heard = new Set(), tell = (word) => told.textContent = [...heard.add(word)].sort().join(' ');
    new PerformanceObserver(() => tell('paint')).observe({ type: 'largest-contentful-paint', buffered: true });
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && tell('sight')).observe(document.querySelector('h1'));
    onanimationend = () => tell('animation');
    onscrollend = () => tell('scroll');
    onresize = () => tell('RESIZE');
  </script>`;

test('a page is told of its painting, and not of its first picture', async (t) => {
  const run = await play(t, await serve(t, { '/': WATCHFUL }), `
steps:
  - open: /
  - see: animation paint sight
  - click: Turn
  - press: PageDown
  - see: animation paint scroll sight transition
  - screenshot: first
  - expect: css=#told
    text: animation paint scroll sight transition`);

  assert.equal(run.status, 0, run.stdout);
});

test('the first picture shows the page as it then is, after scrolling and a change of size', async (t) => {
  const site = await serve(t, { '/': `<body style="margin: 0"><div style="height: 3000px"></div>
    <div style="height: 100vh; background: blue; will-change: transform" onclick="style.background = 'lime'">Paint</div>` });
  const run = await play(t, site, 'steps: [open: /, viewport: 200x100, click: Paint, {screenshot: first, format: png, save_as: first.png}]');

  assert.equal(run.status, 0, run.stdout);
  const { width, height, at } = decodePng(readFileSync(join(run.cwd, 'first.png')));
  assert.deepEqual([width, height, at(150, 50)], [200, 100, '0,255,0']);
});
