// A full disk, and output that nobody takes.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readlinkSync } from 'node:fs';
import test from 'node:test';

import { HARVEST, assertSound, serveHarvest } from './support/harvest.mjs';
import { eventually, play, serve, startCallsheet, startPersonsBrowser, temporaryFolder } from './support/index.mjs';

const cannotMount = spawnSync('unshare', ['--mount', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status !== 0 && 'needs root, to mount a disk';

/** Gives the `folder` as this process sees it, and a line that makes a shell `enter` it. Nothing else sees the disk. */
async function smallDisk(t, files, kilobytesLeft, size = '256k') {
  const place = temporaryFolder();
  const script = `mount -t tmpfs -o size=${size} none ${place}; cd ${place}; cp ${temporaryFolder(files)}/* .
    head -c ${kilobytesLeft}k /dev/zero >room; cat /dev/zero >filling || rm room; echo; exec cat`;
  const holder = spawn('unshare', ['--mount', 'sh', '-ec', script]);

  t.after(() => holder.kill('SIGKILL'));
  await once(holder.stdout, 'data');
  return { folder: `/proc/${holder.pid}/cwd`, enter: `set -- nsenter --target=${holder.pid} --mount --wd "$@"` };
}

async function harvest(t, cwd, before) {
  const site = await serveHarvest(t);

  return { site, ...startCallsheet(t, ['run', 'harvest.yaml', '--base-url', site.a], { before: `cd ${cwd}; ${before}` }) };
}

for (const kilobytes of [0, 16, 48]) {
  test(`a disk with ${kilobytes} kB left spoils nothing`, { skip: cannotMount }, async (t) => {
    const { folder, enter } = await smallDisk(t, HARVEST, kilobytes);
    const run = await harvest(t, '/', enter);

    await assertSound(run, folder);
    assert.match(run.output.stdout + run.output.stderr, /No space left|disk is full/);
  });
}

const DISK_BYTES = 20 << 20;

/** `/sent` answers once the download has been broken off, or has sent twice what the disk holds. */
async function serveEndless(t) {
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  const site = await serve(t, {
    '/': '<a href=/endless>Here</a> <a href=/endless target=_blank>Aside</a>',
    '/endless': (request, response) => {
      response.writeHead(200, { 'Content-Disposition': 'attachment; filename=endless.bin' });
      const sending = setInterval(() => response.write(Buffer.alloc(1 << 16), () => (site.sent += 1 << 16) > 2 * DISK_BYTES && stop()), 10);
      response.on('close', () => stop(clearInterval(sending)));
    },
    '/sent': (request, response) => stopped.then(() => response.end()),
  });
  return Object.assign(site, { sent: 0 });
}

const DOWNLOADERS = {
  Chromium: () => ({ args: [], link: 'Here', mostSent: 19_000_000 }),
  Firefox: () => ({ args: ['--browser', 'firefox'], link: 'Here', mostSent: Infinity }),
  // The person's downloads are on another disk, so this one stays empty.
  'a popup, through the extension': async (t) => ({ ...(await startPersonsBrowser(t)), link: 'Aside', mostSent: 2 * DISK_BYTES }),
};

for (const [name, start] of Object.entries(DOWNLOADERS)) {
  test(`a page's endless download does not fill the disk, in ${name}`, { skip: cannotMount }, async (t) => {
    const [site, { args, env, link, mostSent }] = [await serveEndless(t), await start(t)];
    const playbook = `steps: [open: /, click: ${link}, {request: /sent, timeout: 1m}, screenshot: page, wait_download: endless.bin]`;
    const { enter } = await smallDisk(t, { 'a.yaml': playbook }, 20_000, DISK_BYTES);
    const run = await startCallsheet(t, ['run', 'a.yaml', '--base-url', site.a, ...args], { before: enter, env }).finished;

    assert.match(run.stdout, /endless.bin was stopped/);
    assert.ok(site.sent < mostSent, `${site.sent}`);
  });
}

for (const [name, before] of Object.entries({ closed: 'exec <&- >&- 2>&-', full: 'exec >/dev/full 2>&1', 'no longer read': ':' })) {
  test(`a run whose output is ${name} still saves and reports`, async (t) => {
    const cwd = temporaryFolder(HARVEST), run = await harvest(t, cwd, before);

    run.child.stdout.destroy();
    await eventually(() => run.site.requests.length);
    if (name === 'closed') assert.equal(readlinkSync(`/proc/${run.child.pid}/fd/1`), '/dev/null');
    assert.deepEqual((await assertSound(run, cwd)).map((outcome) => outcome === 'passed'), [true, false, true]);
  });
}

test('a run does not pass if its output was closed', async (t) => {
  const run = await play(t, await serve(t, { '/': 'Home' }), 'steps: [open: /]', { before: 'exec >&-' });

  assert.deepEqual([run.status, run.tests[0].status], [3, 'passed']);
  assert.match(run.stderr, /not all of the output could be written/);
});

test('exec ends once its answers cannot be written', async (t) => {
  const run = startCallsheet(t, ['exec'], { before: 'exec >&-', input: null });

  run.child.stdin.write('{"command_type": "list_tabs"}\n');
  assert.equal((await run.finished).status, 3);
});
