// Every verb's milliseconds in a browser that is 20 ms away, and the round trips that it waits for one after another.
// Those are counted by how much longer it takes when the browser is 100 ms away. The site is next to the browser.
// Usage: latency.mjs [RUNS], of which the median is taken.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

import { startBrowser } from '../e2e/support/index.mjs';
import { everyVerb } from './every-verb.mjs';
import { median, scope } from './measuring.mjs';

const NEAR_MS = 20, FAR_MS = 100, AIM_MS = 100;
const RUNS = Number(process.argv[2] ?? 3);

/** Gives an address that leads to the same browser, with so much added to each round trip. */
async function delayed(address, milliseconds) {
  const { hostname, port, pathname } = new URL(address);
  const later = (act) => (bytes) => setTimeout(act, milliseconds / 2, bytes);
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: hostname, port, noDelay: true });

    for (const [from, to] of [[near, far], [far, near]])
      from.on('data', later((bytes) => to.write(bytes))).on('close', later(() => to.destroy())).on('error', () => {});
  }).listen(0, '127.0.0.1');

  await once(relay, 'listening');
  return `ws://127.0.0.1:${relay.address().port}${pathname}`;
}

// With any of these in a test, each of its requests would wait for the runner.
const { run } = await everyVerb(100, (step) => !/mock|_policy/.test(step));
const browser = await startBrowser(scope, ['--headless', 'about:blank']);

async function stepsAt(milliseconds) {
  const address = await delayed(browser.address, milliseconds), runs = [];

  while (runs.length < RUNS) runs.push(await run('--connect', address));
  return runs[0].map(({ title }, index) => ({ title, milliseconds: median(runs.map((steps) => steps[index].milliseconds)) }));
}

const near = await stepsAt(NEAR_MS), far = await stepsAt(FAR_MS);
console.table(Object.fromEntries(near.map(({ title, milliseconds }, index) => [title, {
  [`ms at ${NEAR_MS} ms`]: milliseconds,
  'round trips': Math.max(0, Math.round((far[index].milliseconds - milliseconds) / (FAR_MS - NEAR_MS))),
}])));
console.log(`${near.filter(({ milliseconds }) => milliseconds < AIM_MS).length} of ${near.length} steps took under ${AIM_MS} ms`);
process.exit();
