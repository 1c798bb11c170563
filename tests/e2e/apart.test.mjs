// A browser that has not this machine's loopback, or not its files.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { anotherMachine, cannotBeApart, startBrowserOn, startBrowserWithOwnFiles } from './support/apart.mjs';
import { checkFilesCross } from './support/crossing.mjs';
import { outcomes, program, project, serve, startExec, temporaryFolder } from './support/index.mjs';

test('a browser on another machine', { skip: cannotBeApart }, async (t) => {
  const machine = await anotherMachine(t);
  const browser = await startBrowserOn(t, machine);
  const site = await serve(t, { '/': '<label>File <input type=file></label> Home', '/in': '<script>document.cookie = "in=1"</script>' }, undefined, machine.here);
  const connect = ['--connect', browser.origin];
  const runOf = (t, files, ...more) => project(t, files).run('.', ...connect, ...more);

  await t.test('is reached by its name, which Chromium itself would refuse', () => {
    const hosts = join(temporaryFolder({ hosts: `${machine.there} chrome\n` }), 'hosts');
    const named = ['--mount', 'sh', '-c', 'mount --bind "$0" /etc/hosts && exec "$@"', hosts];
    const exec = [program, 'exec', '--connect', browser.origin.replace(machine.there, 'chrome')];

    assert.match(execFileSync('unshare', [...named, ...exec], { cwd: temporaryFolder(), input: '{"command_type": "status"}' }).toString(), /"applied"/);
  });

  await t.test('takes uploads, gives downloads, and keeps none', async (t) => {
    await checkFilesCross(t, browser.origin, machine.here);
    const sizes = execFileSync('env', [...machine.enter, 'find', '/tmp', '-path', '/tmp/callsheet-*/*', '-printf', '%s ']);
    assert.equal(sizes.toString(), '0 0 ');
  });

  await t.test('refuses an upload that is too large for it', async (t) => {
    const { folder, run } = project(t, { 'a.yaml': 'steps: [open: /, {upload: File, file: huge}]', huge: '' });

    truncateSync(join(folder, 'huge'), 2 ** 30 + 1);
    assert.match((await run('.', ...connect, '--base-url', site.url)).said, /at most 1024 MB in one upload/);
  });

  await t.test('is not sent to its own loopback for the `server`', async (t) => {
    const files = { 'callsheet.yaml': 'server: {folder: site}', 'site/index.html': 'Home', 'a.yaml': 'steps: [open: /, see: Home]' };
    const refused = await runOf(t, files);

    assert.match(refused.stderr, /cannot reach the `server` at http:\/\/127\.0\.0\.1/);
    assert.deepEqual([refused.status, refused.tests], [3, []]);
    assert.equal((await runOf(t, files, '--base-url', site.url)).status, 0);
  });

  await t.test('has logins, mocks and requests', async (t) => {
    const steps = '[{mock: "**/stock", body: Plenty}, open: /stock, see: Plenty, request: /answer?last]';
    const run = await runOf(t, { '_in.yaml': 'steps: [open: /in]', 'a.yaml': `login: _in.yaml\nsteps: ${steps}` }, '--base-url', site.url);

    assert.equal(run.status, 0, run.said);
    assert.equal(site.requests.find(({ url }) => url === '/answer?last').headers.cookie, 'in=1');
  });

  await t.test('is refused what needs the gate, before the first step', async (t) => {
    const before = site.requests.length;
    const run = await runOf(t, {
      'a.yaml': 'steps: [open: /, {set_policy: , block: ads.example}]',
      'b.yaml': 'steps: [open: /, offline: true]',
      'c.yaml': `browser: {proxy: "${site.url}"}\nsteps: [open: /]`,
    }, '--base-url', site.url);

    assert.deepEqual(outcomes(run), { a: 'unsupported', b: 'unsupported', c: 'unsupported' });
    assert.equal(site.requests.length, before);
  });

  await t.test('serves exec, but for policies', async (t) => {
    const exec = startExec(t, connect);
    const tab = await exec.open(`${site.url}/`);

    await exec.does('see', { target: 'Home' }, tab);
    for (const [command, params] of [['set_policy', { block: 'a.example' }], ['set_policy', { block: 'a.example', playbook: true }], ['offline', { offline: true }]])
      assert.equal((await exec.refuses(command, params, tab)).code, 'unsupported');
    await exec.end();
  });
});

test('files cross to a browser that shares all else', { skip: cannotBeApart }, async (t) => {
  await checkFilesCross(t, (await startBrowserWithOwnFiles(t)).address, '127.0.0.1');
});
