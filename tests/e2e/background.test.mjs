// On a real screen, with a person at work in another window.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';

import { eventually, play, serve, startBrowser, startDesktop, startExec } from './support/index.mjs';

const PAGE = `<body style="margin: 0; height: 3000px"><button onclick="document.body.style.background = 'teal'">Paint</button>
  <label>Name <input></label><script>
  for (const type of ['pointerdown', 'keydown', 'wheel']) addEventListener(type, () => fetch('/got?' + type));</script>`;

test('a connected browser keeps out of the way, and its hidden tabs work', async (t) => {
  const site = await serve(t, {
    '/': PAGE,
    '/own': (request, response) => response.writeHead(200, { 'Set-Cookie': 'user=ada' }).end('Own'),
  });
  const desktop = await startDesktop(t);
  const browser = await startBrowser(t, [`${site.a}/own`], desktop.env);
  await eventually(() => site.requests.length && desktop.xdotool('getactivewindow'));
  const person = await desktop.occupy();
  const focused = await desktop.watchFocus();

  const steps = 'steps: [open: /, click: Paint, {type: Ada, into: Name}, {expect: Name, value: Ada}, screenshot: one]';
  const run = await play(t, site, steps, { args: ['--connect', browser.address] });
  assert.equal(run.status, 0, run.stdout + run.stderr);

  const exec = startExec(t, ['--connect', browser.address]);
  await exec.does('create_worker_window');
  const tab = await exec.open(`${site.a}/?worker`, { worker: true });
  const picture = async () => readFileSync((await exec.does('screenshot', {}, tab)).path);
  const before = await picture();
  await exec.does('click', { target: 'Paint' }, tab);
  assert.ok(!before.equals(await picture()), 'the picture is stale');
  // At the one frame a second of a page that is not drawn, this would time out.
  await exec.does('open', { url: `${site.b}/` }, tab);
  await exec.does('script', { source: 'for (let left = 30; left--; await new Promise(requestAnimationFrame)) document.body.append(left)' }, tab);
  await exec.end();

  assert.deepEqual([...focused], [person]);
  assert.deepEqual(await browser.pages(), [`${site.a}/own`]);
  const cookies = ['/', '/?worker'].map((path) => site.requests.find(({ url }) => url === path).headers.cookie);
  assert.deepEqual(cookies, [undefined, 'user=ada']);
});

test("the overlay keeps a person's input out, and lets callsheet's through", async (t) => {
  const site = await serve(t, { '/': `<title>Worker</title>${PAGE}` });
  const desktop = await startDesktop(t);
  const exec = startExec(t, ['--headed'], desktop.env);
  const { id: tab } = (await exec.does('create_worker_window', { url: `${site.a}/`, focused: true, check_page: true })).initial_tab;
  const got = () => site.requests.filter(({ path }) => path === '/got').map(({ url }) => url.split('?')[1]);

  async function meddle() {
    const window = await eventually(() => desktop.xdotool('search', '--onlyvisible', '--name', '^Worker'));
    desktop.xdotool('mousemove', '--window', window, 300, 400, 'click', 1, 'click', 5, 'key', 'x', 'sleep', 0.5);
    await exec.does('wait_settled', {}, tab);
  }

  await exec.does('set_worker_overlay', { active: true, progress: 0.4, data: { Sent: 4 } }, tab);
  await meddle();
  await exec.does('reload', {}, tab);
  await exec.does('click', { target: 'Paint' }, tab);
  await exec.does('not_see', { target: 'Reserved' }, tab);
  await meddle();
  assert.deepEqual(got(), ['pointerdown']);

  await exec.does('set_worker_overlay', { active: false }, tab);
  await eventually(async () => {
    await meddle();
    return got().includes('keydown') && got().includes('wheel');
  });
  await exec.end();
});
