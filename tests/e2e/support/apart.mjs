// Another machine, as far as a browser can tell: namespaces with a loopback and a /tmp of their own.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';

import { startBrowser } from './browser.mjs';
import { eventually } from './processes.mjs';

/** For a test's `skip`. */
export const cannotBeApart = spawnSync('unshare', ['--net', '--mount', 'ip', 'link', 'add', 'type', 'veth']).status !== 0 &&
  'needs root and iproute2, to make namespaces';

let count = 0;

/**
 * Gives {here, there, enter}: the address of each end of the one link that it has, and the words that go before a
 * command to run it there. What is in the folder `shared` is found in /mnt there.
 */
export async function anotherMachine(t, shared = undefined) {
  const number = (process.pid * 4 + count++) % 16384, link = `apart${number}`;
  // From the range that is set aside for testing.
  const [here, there] = [1, 2].map((end) => `198.18.${number >> 6}.${(number % 64) * 4 + end}`);
  const mounts = `${shared ? 'mount --bind "$0" /mnt && ' : ''}mount -t tmpfs none /tmp`;
  const holder = spawn('unshare', ['--net', '--mount', 'sh', '-c', `${mounts} && echo && exec cat`, shared ?? ''], { cwd: '/' });
  const enter = ['nsenter', `--target=${holder.pid}`, '--net', '--mount'];
  const ip = (before, lines) => execFileSync('env', [...before, 'ip', '-batch', '-'], { input: lines.join('\n') });

  t.after(() => holder.kill('SIGKILL'));
  await once(holder.stdout, 'data');
  ip([], [`link add ${link} type veth peer name eth0 netns ${holder.pid}`, `address add ${here}/30 dev ${link}`, `link set ${link} up`]);
  ip(enter, [`address add ${there}/30 dev eth0`, 'link set eth0 up', 'link set lo up']);
  return { here, there, enter };
}

const PRIVATE_TMP = ['unshare', '--mount', 'sh', '-c', 'mount -t tmpfs none /tmp && exec "$@"', 'sh'];
const AS_NOBODY = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];
const inTmp = { TMPDIR: '/tmp', HOME: '/tmp', LC_ALL: 'C' };

// Chromium listens on loopback alone, so a container puts such a relay before it.
const RELAY = `const net = require('node:net');
  net.createServer({noDelay: true}, (near) => near.on('error', () => {}).pipe(net.connect(9222, '127.0.0.1').on('error', () => near.destroy())).pipe(near)).listen(9223)`;

/** Gives {origin}. */
export async function startBrowserOn(t, { enter: [program, ...enter], there }) {
  const shell = ['chromium-headless-shell', '--no-sandbox', '--disable-gpu', '--remote-debugging-port=9222', '--user-data-dir=/tmp/profile'];
  const origin = `http://${there}:9223`;

  for (const command of [shell, [process.execPath, '-e', RELAY]]) {
    const child = spawn(program, [...enter, ...command], { detached: true, stdio: 'ignore', env: { ...process.env, ...inTmp } });
    t.after(() => process.kill(-child.pid, 'SIGKILL'));
  }
  // Until the browser listens the relay hangs up at once, and a first fetch() that meets this never ends.
  await eventually(() => once(get(`${origin}/json/version`, { agent: false }), 'response').then(([answer]) => answer.resume(), () => false));
  return { origin };
}

/** It shares this machine's loopback, and nothing else. */
export function startAnotherUsersBrowser(t) {
  return startBrowser(t, ['about:blank'], inTmp, [...PRIVATE_TMP, ...AS_NOBODY, 'chromium-headless-shell']);
}

/** It shares all but the files, as a container on the host's network does. */
export function startBrowserWithOwnFiles(t) {
  return startBrowser(t, ['about:blank'], inTmp, [...PRIVATE_TMP, 'chromium-headless-shell']);
}
