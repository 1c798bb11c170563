// The stream of commands, and tabs, windows and downloads through it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { eventually, program, runCallsheet, serve, startBrowser, startExec, temporaryFolder } from './support/index.mjs';

test('every line is answered, and the stream goes on', async (t) => {
  const lines = ['\ufeff{"id": "a", "command_type": "list_tabs"}\r', '', '{"password": hunter2222}', 'x'.repeat(65 << 20),
    '{"id": 4, "command_type": "clik"}', '{"command_type": "status", "url": 1}', '{"command_type": "see", "params": {"target": "x"}}',
    '{"command_type": "create_tab", "params": {"timeout_ms": "soon"}}', '{"command_type": "status"}'];
  const run = await runCallsheet(t, ['exec'], { input: lines.join('\n') });
  const answers = run.stdout.trim().split('\n').map((line) => JSON.parse(line));

  assert.deepEqual(
    answers.map(({ status, error }) => error?.code ?? status),
    ['applied', 'invalid_command', 'invalid_command', 'unknown_command', 'invalid_command', 'missing_target', 'invalid_command', 'applied'],
  );
  assert.deepEqual([answers[0].id, answers[3].id, run.status], ['a', 4, 0]);
  assert.doesNotMatch(run.stdout, /hunter/);
});

test('verbs are commands, nothing is filled in, and pages go on between lines', async (t) => {
  const site = await serve(t, { '/': `<input aria-label=Name oninput="setTimeout(() => { alert(value); fetch('/later') }, 1100)">` });
  const exec = startExec(t);
  const { tab_id: tab } = await exec.does('create_tab');

  assert.equal((await exec.does('open', { url: `${site.a}/` }, tab)).status, 200);
  await exec.does('fill', { target: 'Name', with: '${x}' }, tab);
  await eventually(() => site.requests.some(({ path }) => path === '/later'));
  assert.deepEqual((await exec.does('expect', { target: 'Name', value: '${x}' }, tab)).notes, ['accepted the alert "${x}"']);
  await exec.does('navigate', { url: `${site.a}/answer?delay=600000` }, tab);
  assert.deepEqual((await exec.does('wait_settled', { timeout_ms: 100 }, tab)).pending, [`${site.a}/answer?delay=600000`]);
  await exec.end();
});

test('a pause in input that is non-blocking is not its end', () => {
  // dd leaves the flag on the pipe, which callsheet then shares. The second line waits for the first answer.
  const script = `line='{"command_type": "status"}'
    (echo $line; until [ -s answers ]; do sleep 0.05; done; echo $line) | (dd iflag=nonblock count=0; "$0" exec >answers)`;
  const cwd = temporaryFolder();

  execFileSync('sh', ['-c', script, program], { cwd, stdio: 'ignore', timeout: 60_000 });
  assert.equal(readFileSync(join(cwd, 'answers'), 'utf8').match(/applied/g).length, 2);
});

test('SIGTERM ends an exec that is waiting for input', async (t) => {
  const exec = startExec(t);

  await exec.does('status');
  exec.child.kill('SIGTERM');
  assert.equal((await exec.finished).status, 143);
});

test('worker batches are all or nothing, and ordinary ones keep their tabs', async (t) => {
  const site = await serve(t, { '/': 'Home' });
  const exec = startExec(t, ['--max-tabs-per-window', '3']);
  const count = async () => (await exec.does('list_tabs')).tabs.length;
  const { window_id } = await exec.does('create_worker_window');
  const urls = [`${site.a}/`, 'ftp://a.localhost/'];

  assert.equal((await exec.refuses('create_tab', { urls, worker: true })).code, 'invalid_url_scheme');
  assert.equal((await exec.refuses('create_tab', { urls: Array(3).fill(urls[0]), worker: true })).code, 'worker_tab_capacity_exceeded');
  assert.equal(await count(), 1);
  const [kept] = (await exec.refuses('create_tab', { urls }, { window_id })).details.tabs;
  assert.equal(await count(), 2);
  assert.equal((await exec.refuses('set_worker_window', { worker_owned: false }, { window_id })).code, 'worker_tabs_present');
  await exec.does('close_tab', {}, 1);
  await exec.does('set_worker_window', { worker_owned: false }, { window_id });
  await exec.does('close_tab', {}, kept.tab_id);
  assert.equal((await exec.refuses('set_worker_window', { worker_owned: true }, { window_id })).code, 'window_not_found');
  await exec.end();
});

test('downloads are private, whole and never overwritten, and cost no memory', async (t) => {
  const SIZE = 300 << 20;
  const site = await serve(t, {
    '/': 'Home',
    '/big': (request, response) => response.end(Buffer.alloc(SIZE)),
    '/stalled': (request, response) => response.writeHead(200, { 'Content-Length': SIZE }).write(Buffer.alloc(5000)),
  });
  const exec = startExec(t);
  const [tab, other] = [await exec.open(`${site.a}/`), await exec.open(`${site.a}/`)];
  const peak = () => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${exec.child.pid}/status`, 'utf8'))[1]) * 1024;
  const before = peak();
  const urls = ['/big', '/answer', '/answer?status=404', '/stalled'].map((path) => site.a + path);
  const started = await exec.does('download_files', { urls, filenames: ['../a.bin', 'a.bin', 'b', 'c'] }, tab);

  assert.deepEqual(started.results.map(({ success }) => success), [true, true, false, true]);
  assert.match(started.results[2].error, /404/);
  const big = await exec.does('wait_download', { take: true, timeout_ms: 120_000 }, tab);
  assert.equal(statSync(big.path).size, SIZE);
  assert.ok(peak() - before < SIZE / 4);
  await exec.does('wait_download', { take: true }, tab);
  assert.equal((await exec.refuses('wait_download', { take: true, timeout_ms: 100 }, tab)).code, 'timeout');
  assert.deepEqual((await exec.does('list_downloads', {}, other)).downloads, []);
  assert.equal((await exec.does('list_tabs')).tabs.length, 2);
  await exec.end();
  assert.deepEqual(readdirSync(join(exec.cwd, 'out/downloads')).sort(), ['a (2).bin', 'a.bin']);
});

test('worker tabs and windows whose pages fail are closed again', async (t) => {
  const site = await serve(t, { '/': 'Home' });
  const exec = startExec(t);
  const broken = `${site.a}/answer?status=500`;

  await exec.does('create_worker_window');
  await exec.refuses('create_worker_window', { url: broken, check_page: true });
  const { details } = await exec.refuses('create_tab', { urls: [site.a, broken], worker: true, check_page: true });
  const { windows, tabs } = (await exec.does('status')).capacity;
  assert.deepEqual([details.not_closed, windows.used, tabs.used], [[], 1, 1]);
  await exec.end();
});

test('wait_download knows a file by its saved name, and tells the truth about the others', async (t) => {
  const site = await serve(t, {
    '/': 'Home',
    '/stalled': (request, response) => response.writeHead(200, { 'Content-Length': 9999 }).write(Buffer.alloc(5000)),
  });
  const exec = startExec(t);
  const tab = await exec.open(`${site.a}/`);
  const url = `${site.a}/answer?attachment=report.csv`;

  await exec.does('download_files', { urls: [url, url, `${site.a}/stalled`] }, tab);
  assert.equal((await exec.does('wait_download', { glob: 'report (2).csv' }, tab)).filename, 'report (2).csv');
  assert.match((await exec.refuses('wait_download', { glob: 'other', timeout_ms: 50 }, tab)).message, /stalled is on its way/);
  assert.equal((await exec.refuses('download_files', { url, urls: [] }, tab)).code, 'invalid_command');

  await exec.does('download_files', { url, suggested_dir: 'report.csv', filename: 'inner' }, tab);
  assert.match((await exec.refuses('wait_download', { glob: 'inner' }, tab)).message, /could not be put in its folder/);
  await exec.end();
});

test('a part of a file does not pass for a download', async (t) => {
  const ranged = (range) => (request, response) => response.writeHead(206, { 'Content-Range': range }).end('abcd');
  const site = await serve(t, { '/': 'Home', '/start': ranged('bytes 0-3/100'), '/end': ranged('bytes 96-99/100'),
    '/unknown': ranged('bytes 0-3/*'), '/whole': ranged('bytes 0-3/4') });
  const exec = startExec(t);
  const tab = await exec.open(`${site.a}/`);

  for (const path of ['/start', '/end', '/unknown']) {
    const refusal = await exec.refuses('download_files', { url: site.a + path }, tab);
    assert.match(JSON.stringify(refusal), /download_failed.*only a part of the file/);
  }
  await exec.does('download_files', { url: `${site.a}/whole` }, tab);
  assert.equal((await exec.does('wait_download', {}, tab)).received_bytes, 4);
  await exec.end();
});

test('wait_download tells when its tab has closed', async (t) => {
  const site = await serve(t, { '/': '<button onclick="window.open(`/brief`)">Pop</button>', '/brief': 'Brief' });
  const exec = startExec(t);

  await exec.does('click', { target: 'Pop' }, await exec.open(`${site.a}/`));
  const popup = await eventually(async () => (await exec.does('list_tabs')).tabs[1]);
  await exec.does('script', { source: 'setTimeout(() => close(), 1500)' }, popup.id);
  const { code, message } = await exec.refuses('wait_download', { timeout_ms: 20000 }, popup.id);
  assert.equal(code, 'missing_target');
  assert.match(message, /no such download had begun/);
  await exec.end();
});

test('a tab that comes too late is closed', async (t) => {
  const browser = await startBrowser(t, ['--headless', 'about:blank']);
  const exec = startExec(t, ['--connect', browser.address]);

  await exec.open('about:blank');
  const before = (await browser.pages()).length;
  for (let turn = 0; turn < 3; turn++) await exec.say('{"command_type": "create_tab", "params": {"timeout_ms": 0}}');
  await exec.open('about:blank');
  const { tabs } = await exec.does('list_tabs');
  await eventually(async () => (await browser.pages()).length === before + tabs.length - 1);
  assert.ok(tabs.length < 5);
  await exec.end();
});

test('a command many times the size of the pipe reaches the browser', async (t) => {
  const exec = startExec(t);
  const tab = await exec.open(`${(await serve(t)).a}/answer`);

  for (let round = 0; round < 5; round++) {
    const result = await exec.does('script', { source: `return '${'x'.repeat(900_000)}'.length` }, tab);
    assert.match(JSON.stringify(result), /900000/);
  }
  await exec.end();
});

test('a number keeps all its digits in an answer, a request and a saved row', async (t) => {
  const numbers = [0.8401877171547095, 12345678901234.56, 0.1 + 0.2, 0.99];
  const site = await serve(t, { '/': numbers.map((number) => `<p>${number}</p>`).join('') });
  const exec = startExec(t), file = join(temporaryFolder(), 'numbers.csv');
  const { tab_id: tab } = await exec.does('create_tab');

  await exec.does('open', { url: `${site.a}/` }, tab);
  assert.deepEqual((await exec.does('script', { source: `return [${numbers}]` }, tab)).value, numbers);
  await exec.does('request', { url: `${site.a}/`, json: numbers });
  assert.deepEqual(JSON.parse(site.requests.findLast(({ method }) => method === 'POST').body), numbers);
  await exec.does('extract', { variable: 'rows', each: 'p', fields: { n: { convert: 'number' } }, save_as: file }, tab);
  assert.equal(readFileSync(file, 'utf8'), `n\n${numbers.join('\n')}\n`);
  await exec.end();
});
