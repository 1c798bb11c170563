// Through the real extension, in a Chromium on a screen, with a person at work in another window.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import {
  eventually, outcomes, play, readResults, repository, runCallsheet, serve, startDesktop, startPersonsBrowser, temporaryFolder,
} from './support/index.mjs';

const ROUTES = {
  '/own': (request, response) => response.writeHead(200, { 'Content-Type': 'text/html', 'Set-Cookie': 'user=ada; SameSite=Strict; HttpOnly' })
    .end(`<title>Mine</title><button onclick="this.after('Pressed')">Press</button><iframe src="/answer?body=Inside"></iframe>
      <a href="/answer?attachment=private.txt">Private</a><script>localStorage.note ??= 'kept'</script>`),
  '/': `<title>Work</title><button onclick="document.body.style.background = 'teal'">Paint</button> <label>Name <input></label>
    <label>Receipt <input type=file onchange="files[0].text().then(text => this.after(text))"></label>
    <a href="/answer?attachment=a.txt&body=First">Export</a> <a href="/answer?attachment=b.txt&body=Second" target=_blank>Aside</a>
    <a href="/answer?body=Popup" target=_blank>Pop</a> <a href="/answer?status=500&delay=2200" target=_blank>Broken</a>
    <button onclick="fetch('/stock').then(answer => answer.text()).then(text => this.after(text))">Stock</button>
    <iframe src="{{site_b}}/answer?body=Framed"></iframe>`,
};

async function everyCommand({ t, site, browser }) {
  const exec = browser.exec(t);
  const made = await exec.does('create_worker_window', { url: `${site.a}/`, check_page: true });
  const [tab, window] = [made.initial_tab.id, { window_id: made.window_id }];
  const second = (await exec.does('create_tab', { worker: true }, window)).tab_id;
  const windows = await browser.inPage('/worker.js', 'chrome.windows.getAll({populate: true})');
  assert.deepEqual(windows.map(({ tabs }) => tabs.length), [1, 3]);
  assert.deepEqual((await exec.does('set_worker_window', { worker_owned: true }, window)).worker_tab_ids, [tab, second]);
  await exec.does('navigate', { url: `${site.a}/answer?status=404` }, second);
  assert.equal((await exec.does('wait_settled', {}, second)).status, 404);
  assert.equal(site.requests.find(({ url }) => url === '/').headers.cookie, 'user=ada');

  const picture = async () => readFileSync((await exec.does('screenshot', {}, tab)).path);
  const before = await picture();
  await exec.does('set_worker_overlay', { active: true }, tab);
  assert.ok(before.equals(await picture()), 'the picture shows the overlay');
  await exec.does('click', { target: 'Paint' }, tab);
  assert.ok(!before.equals(await picture()), 'the picture is stale');
  assert.match(readFileSync((await exec.does('pdf', {}, tab)).path, 'latin1'), /^%PDF/);
  assert.deepEqual(Object.keys((await exec.does('script', { source: 'return {z: 1, a: null}' }, tab)).value), ['z', 'a']);

  await exec.does('set_policy', { block: 'b.localhost' }, second);
  assert.deepEqual((await exec.does('policy_status', {}, second)).block, ['b.localhost']);
  assert.equal((await exec.refuses('open', { url: `${site.a}/answer?location=${site.b}/answer` }, second)).code, 'blocked_by_policy');
  await exec.does('clear_policy', {}, second);
  await exec.does('open', { url: `${site.b}/answer` }, second);
  await exec.does('script', { source: 'onbeforeunload = event => event.preventDefault()' }, second);
  await exec.does('close_tab', {}, second);
  for (const value of ['some', 'all']) await exec.does('set_cookie', { cookie: 'consent', value }, tab);
  await exec.does('set_cookie', { cookie: 'user', value: 'ada' }, tab);
  assert.equal(await browser.inPage('/own', 'document.cookie'), 'consent=all', "the person's cookie is no longer HttpOnly");
  assert.equal((await exec.refuses('set_cookie', { cookie: 'user', value: 'test' }, tab)).code, 'unsupported');
  assert.equal((await exec.refuses('offline', { offline: true })).code, 'unsupported');
  assert.equal((await exec.does('status')).capacity.tabs.used, 1);
  await exec.end();
}

async function downloads({ t, site, browser }) {
  const exec = browser.exec(t);
  const [tab, other] = [await exec.open(`${site.a}/`), await exec.open('about:blank')];
  const kept = () => readdirSync(join(browser.home, 'Downloads'));

  await browser.inPage('/own', 'document.links[0].click()');
  await exec.does('click', { target: 'Export' }, tab);
  const started = await exec.does('download_files', { urls: [`${site.a}/answer?body=Plain`, `${site.a}/missing`], filenames: ['c.txt', 'd.txt'] }, tab);
  assert.deepEqual([started.succeeded, started.failed], [1, 1]);
  for (const [glob, content] of [['a.txt', 'First'], ['c.txt', 'Plain']])
    assert.equal(readFileSync((await exec.does('wait_download', { glob }, tab)).path, 'utf8'), content);
  await eventually(() => kept().includes('private.txt'));
  assert.deepEqual((await exec.does('list_downloads', {}, tab)).downloads.map(({ filename }) => filename), ['a.txt', 'c.txt']);
  assert.deepEqual((await exec.does('list_downloads', {}, other)).downloads, []);
  await exec.end();
  assert.deepEqual(kept(), ['private.txt']);
}

async function playbooks({ t, site, browser }) {
  const demo = temporaryFolder();
  cpSync(join(repository, 'playbooks'), demo, { recursive: true });
  const paths = process.env.WHOLE_DEMO ? ['.'] : ['export-orders.yaml'];
  const shop = await runCallsheet(t, ['run', ...paths, ...browser.args], { cwd: demo, env: { ...browser.env, SHOP_PASSWORD: 'fiddle-leaf-42' } });
  assert.equal(shop.status, 0, shop.stdout + shop.stderr);
  assert.match(shop.stdout, /The tests shared your browser's profile/);
  assert.equal(readResults(join(demo, 'callsheet-report')).shared_profile, true);

  const run = await play(t, site, `tests:
    - name: works
      steps: [{mock: /stock, body: Plenty}, open: /, see: Framed, click: Stock, see: Plenty, {upload: Receipt, file: paid.txt}, see: Paid,
        {request: /answer?asked}, {script: return localStorage.note + sessionStorage.token, as: both}, {expect_value: "\${both}", equals: keptgiven}]
    - {name: offline, login: none, steps: [open: /never, offline: true]}\nlogin: _in.yaml\nlogin_lasts: 1h`,
  { ...browser, files: { 'paid.txt': 'Paid', '_in.yaml': "steps: [open: /answer, script: sessionStorage.token = 'given']" } });
  assert.deepEqual(outcomes(run), { works: 'passed', offline: 'unsupported' }, run.stdout + run.stderr);
  assert.equal(site.requests.find(({ url }) => url === '/answer?asked').headers.cookie.split('; ').sort().join(), 'consent=all,user=ada');
  assert.ok(!site.requests.some(({ path }) => path === '/never'));
  assert.ok(!existsSync(join(run.cwd, '.callsheet')), "the person's login was written to a file");
}

async function popups({ t, site, browser, desktop, person }) {
  const run = await play(t, site, `tests:
    - {name: opens, steps: [open: /, click: Pop, see: Popup, expect_url: /answer, close_tab, click: Aside, {wait_download: b.txt, contains: Second}]}
    - {name: breaks, steps: [open: /, click: Broken, not_see: answer]}`, browser);
  assert.deepEqual(outcomes(run), { opens: 'passed', breaks: 'error_status' }, run.stdout + run.stderr);

  const exec = browser.exec(t);
  const tab = await exec.open(`${site.a}/`);
  await exec.does('click', { target: 'Pop' }, tab);
  await eventually(() => desktop.xdotool('getactivewindow') === person);
  await exec.does('script', { source: 'onbeforeunload = event => event.preventDefault()' }, tab);
  await exec.does('reload', {}, tab);
  await eventually(() => desktop.xdotool('getactivewindow') === person);
  await exec.does('focus_tab', {}, tab);
  await eventually(() => desktop.xdotool('getactivewindow', 'getwindowname')?.startsWith('Work'));
  await exec.end();
}

async function savingAs({ t, site, browser, desktop }) {
  const exec = browser.exec(t);
  const tab = await exec.open(`${site.a}/`);
  const asked = exec.does('download_files', { url: `${site.a}/answer?body=Asked&type=text/plain&delay=1000`, filename: 'asked.txt', save_as: true }, tab);

  // The blank page of the tab that carries the download may be told of only now.
  await eventually(() => site.requests.some(({ url }) => url.includes('body=Asked')));
  await browser.send('about:blank', 'Page.navigate', { url: 'about:blank?again' });
  await asked;
  const dialog = () => desktop.xdotool('search', '--onlyvisible', '--name', '^Save File');
  await eventually(dialog);
  assert.equal((await exec.does('list_downloads', {}, tab)).downloads[0].state, 'in_progress');
  await eventually(() => !dialog() || void desktop.xdotool('key', 'alt+s', 'sleep', 0.2));
  assert.equal(readFileSync((await exec.does('wait_download', {}, tab)).path, 'utf8'), 'Asked');
  await exec.end();
  assert.equal(readFileSync(join(browser.home, 'Downloads/asked.txt'), 'utf8'), 'Asked');
}

async function dragging({ t, site, browser, desktop }) {
  const exec = browser.exec(t);
  const isHeld = () => browser.inPage('/worker.js', `chrome.tabs.query({url: '${site.a}/own'})
    .then(([{id}]) => chrome.tabs.move(id, {index: 0})).then(() => false, ({message}) => /dragging/.test(message))`);

  await exec.open(`${site.a}/answer`);
  await eventually(async () => {
    desktop.xdotool('mouseup', 1, 'search', '--name', '^Mine', 'windowactivate', 'mousemove', '--window', '%1', 130, 22, 'sleep', 0.3, 'mousedown', 1,
      ...[1, 2, 3].flatMap(() => ['sleep', 0.1, 'mousemove_relative', 15, 0]));
    return isHeld();
  });
  const opened = exec.open(`${site.a}/answer?body=Patient`);
  setTimeout(() => desktop.xdotool('mouseup', 1), 500);
  await exec.does('see', { target: 'Patient' }, await opened);
  await exec.end();
}

async function cancelling({ t, site, browser, desktop }) {
  const exec = browser.exec(t);
  let failure;

  exec.refuses('see', { target: 'Never', timeout_ms: 200_000 }, await exec.open(`${site.a}/`)).then((error) => (failure = error));
  // The bar lies just above the page, and has its close button at the right.
  await eventually(async () => {
    const corner = await browser.inPage('/own', '[screenX + outerWidth - 38, screenY + outerHeight - innerHeight - 32]');
    desktop.xdotool('mousemove', ...corner, 'click', 1, 'sleep', 0.3, 'key', 'Escape');
    return failure;
  });
  assert.match(failure.message, /debugging was cancelled in the browser's bar/);
}

test("in the person's browser", async (t) => {
  const site = await serve(t, ROUTES);
  const desktop = await startDesktop(t);
  const browser = await startPersonsBrowser(t, `${site.a}/own`, desktop);
  await eventually(() => site.requests.length && desktop.xdotool('getactivewindow'));
  const person = await desktop.occupy();
  const focused = await desktop.watchFocus();
  const scene = { site, desktop, browser, person };

  await t.test('every command works', (t) => everyCommand({ ...scene, t }));
  await t.test("downloads arrive, and the person's own stay private", (t) => downloads({ ...scene, t }));
  await t.test('playbooks run, with the logins that are there', (t) => playbooks({ ...scene, t }));
  await t.test('none of that has taken the focus', () => assert.deepEqual([...focused], [person]));
  await t.test('popups are followed, and give the focus back', (t) => popups({ ...scene, t }));
  await t.test('save_as asks the person', (t) => savingAs({ ...scene, t }));
  await t.test('a new tab waits while the person drags one of theirs', (t) => dragging({ ...scene, t }));
  await t.test('cancelling the debugging ends the run', (t) => cancelling({ ...scene, t }));
  await t.test('only their own tab is left, and it has been loaded once', async () => {
    await eventually(async () => (await browser.pages()).length === 1);
    assert.deepEqual(await browser.pages(), [`${site.a}/own`]);
    assert.equal(site.requests.filter(({ path }) => path === '/own').length, 1);
  });
});
