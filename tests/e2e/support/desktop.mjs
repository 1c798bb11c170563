import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { temporaryFolder } from './folders.mjs';
import { eventually } from './processes.mjs';

/** A screen with a window manager. Gives {env, pixels(), xdotool(...words), occupy(), watchFocus()}. */
export async function startDesktop(t) {
  const start = (program, args, options) => {
    const child = spawn(program, args, { stdio: 'ignore', ...options });
    t.after(() => child.kill());
    return child;
  };
  const screenFolder = temporaryFolder();
  const server = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp', '-noreset', '-fbdir', screenFolder], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const env = { DISPLAY: `:${String((await once(server.stdout, 'data'))[0]).trim()}`, CALLSHEET_BROWSER: 'chromium' };
  const options = { env: { ...process.env, ...env } };
  const xdotool = (...words) => {
    try {
      return execFileSync('xdotool', words.map(String), { ...options, stdio: 'pipe', encoding: 'utf8' }).trim();
    } catch {
      return undefined;
    }
  };

  start('openbox', [], options);
  await eventually(() => xdotool('get_num_desktops'));

  /** Opens the window that a person is working in, and gives its id. */
  async function occupy() {
    start('xev', ['-name', 'A person works here'], options);
    const id = await eventually(() => xdotool('search', '--onlyvisible', '--name', 'A person works here'));
    await eventually(() => xdotool('windowactivate', id) !== undefined && xdotool('getactivewindow') === id);
    return id;
  }

  /** From now on, collects the id of each window that gets the focus. */
  async function watchFocus() {
    const spy = start('xprop', ['-root', '-spy', '_NET_ACTIVE_WINDOW'], { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
    const ids = new Set();
    spy.stdout.on('data', (text) => String(text).match(/0x[\da-f]+/g)?.forEach((id) => ids.add(String(Number(id)))));
    await eventually(() => ids.size);
    return ids;
  }

  /** The screen in X's dump format: a header, and then blue, green, red and a spare byte for each pixel. */
  const pixels = () => readFileSync(join(screenFolder, 'Xvfb_screen0'));
  return { env, pixels, xdotool, occupy, watchFocus };
}
