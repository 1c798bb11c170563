// How long commands take in a hidden tab of a visible browser, while another window has the focus.
import { eventually, serve, startDesktop, startExec, startPersonsBrowser } from '../e2e/support/index.mjs';
import { median, scope } from './measuring.mjs';

const ROUNDS = 41;

async function usualTime(act) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await act();
    times.push(performance.now() - start);
  }
  return median(times).toFixed(1);
}

const site = await serve(scope, { '/': '<button onclick="count.textContent++">Add</button><p id=count>0</p>' });
const desktop = await startDesktop(scope);
const browser = await startPersonsBrowser(scope, undefined, desktop);
await eventually(() => desktop.xdotool('getactivewindow'));
await desktop.occupy();
const focused = await desktop.watchFocus();

for (const [way, args] of [['the debugging port', ['--connect', browser.address]], ['the extension', browser.args]]) {
  const exec = startExec(scope, args, browser.env);
  const tab = await exec.open(`${site.a}/`);

  console.log(`click in a hidden tab, through ${way}: ${await usualTime(() => exec.does('click', { target: 'Add' }, tab))} ms`);
  console.log(`picture of a hidden tab, through ${way}: ${await usualTime(() => exec.does('screenshot', {}, tab))} ms`);
  await exec.end();
}
console.log(`changes of the active window: ${focused.size - 1}`);
process.exit();
