import { spawn } from 'node:child_process';

import { temporaryFolder } from './folders.mjs';
import { eventually } from './processes.mjs';

const QUIET = ['--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** Starts a Chromium as a person would have it, and gives {address, origin, pages()}. `command` may be several words. */
export async function startBrowser(t, args, env = {}, [program, ...words] = ['chromium']) {
  const folder = temporaryFolder();
  const sandbox = process.getuid() === 0 ? ['--no-sandbox'] : [];
  const flags = ['--remote-debugging-port=0', `--user-data-dir=${folder}`, '--disable-gpu', ...QUIET, ...sandbox];
  const child = spawn(program, [...words, ...flags, ...args], { detached: true, env: { ...process.env, TMPDIR: folder, ...env } });
  let said = '';

  t.after(() => process.kill(-child.pid, 'SIGKILL'));
  child.stderr.on('data', (text) => (said += text));
  const [address, host] = await eventually(() => /ws:\/\/([^/]+)\S+(?=\n)/.exec(said));
  const origin = `http://${host}`;
  const pages = async () =>
    (await (await fetch(`${origin}/json/list`)).json()).filter(({ type }) => type === 'page').map(({ url }) => url);

  await eventually(async () => (await pages()).length);
  return { address, origin, pages };
}
