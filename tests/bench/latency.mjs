// Every verb's milliseconds in a browser that is 20 ms away, and the round trips that it waits for one after another.
// Those are counted by how much longer it takes when the browser is 100 ms away. The site is next to the browser.
// Usage: latency.mjs [RUNS], of which the median is taken.
import { delayed, flagsForGrid } from '../e2e/support/grid.mjs';
import { startBrowser } from '../e2e/support/index.mjs';
import { everyVerb } from './every-verb.mjs';
import { median, scope } from './measuring.mjs';

const NEAR_MS = 20, FAR_MS = 100, AIM_MS = 100;
const RUNS = Number(process.argv[2] ?? 3);

// With any of these in a test, each of its requests would wait for the runner.
const { run } = await everyVerb(100, (step) => !/mock|_policy/.test(step));
const browser = await startBrowser(scope, [...await flagsForGrid(scope), 'about:blank']);

async function stepsAt(milliseconds) {
  const address = await delayed(scope, browser.address, milliseconds), runs = [];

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
