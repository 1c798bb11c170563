// Every verb's milliseconds through `run` and through `exec`, on a small page and on a huge one, which is not
// printed: the browser takes minutes over its 500 sheets.
import { execFileSync } from 'node:child_process';

import { program, startExec } from '../e2e/support/index.mjs';
import { everyVerb } from './every-verb.mjs';
import { scope } from './measuring.mjs';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 100_000];

// What `compile` prints is what `exec` takes, but for variables and baselines, of which it has none.
async function throughExec(cwd, url, printed) {
  const commands = execFileSync(program, ['compile', 'verbs.yaml'], { cwd }).toString().trim().split('\n').map(JSON.parse);
  const exec = startExec(scope), times = [];
  let tab = await exec.open(`${url}/answer`);

  for (const { command_type: type, params, step } of commands) {
    const given = { ...params, variable: type === 'extract' ? params.variable : undefined, timeout_ms: 120_000 };
    const start = performance.now();
    const result = type === 'expect_screenshot' || (type === 'pdf' && !printed) ? undefined : await exec.does(type, given, type === 'close_tab' ? tab + 1 : tab);

    times.push((step ? 0 : times.pop()) + (result ? performance.now() - start : NaN));
    if (type === 'create_worker_window') tab = result.initial_tab.id;
  }
  await exec.end();
  return times;
}

const table = {};
for (const size of SIZES) {
  const { url, cwd, run } = await everyVerb(size);
  const steps = await run(), times = await throughExec(cwd, url, steps.every(({ status }) => status === 'passed'));

  steps.forEach(({ title, status, milliseconds }, index) => {
    Object.assign(table[title] ??= {}, { [`run ${size}`]: status === 'passed' ? milliseconds : NaN, [`exec ${size}`]: Math.round(times[index]) });
  });
}
console.table(table);
process.exit();
