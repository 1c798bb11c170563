// Whether time and memory keep in step with the number of tests in one run. Arguments replace the two counts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';

import { descendantsOf, program, temporaryFolder } from '../e2e/support/index.mjs';

const COUNTS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 2000];
const SAMPLE_EVERY_MS = 500;

function projectOf(count) {
  const tests = Array.from({ length: count }, (_, index) => `  - {name: Test ${index}, steps: [open: /, click: Add, see: Added]}\n`);

  return temporaryFolder({
    'callsheet.yaml': 'server: {folder: _site}',
    '_site/index.html': '<button onclick="textContent = `Added`">Add</button>',
    'many.yaml': `tests:\n${tests.join('')}`,
  });
}

function megabytes(pid, file, field) {
  try {
    return new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))[1] / 1024;
  } catch {
    return 0; // it has just ended
  }
}

// The browser's processes share much, which the proportional size counts once.
function browserMegabytes(runner) {
  return descendantsOf(runner).reduce((sum, { pid }) => sum + megabytes(pid, 'smaps_rollup', 'Pss'), 0);
}

async function measure(count) {
  const cwd = projectOf(count);
  const start = performance.now();
  const child = spawn(program, ['run', '.'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  const browser = [];
  let runner = 0;
  // The runner's peak comes as it writes the reports, just before it ends.
  const timers = [
    setInterval(() => (runner = megabytes(child.pid, 'status', 'VmHWM') || runner), 10),
    setInterval(() => browser.push(browserMegabytes(child.pid)), SAMPLE_EVERY_MS),
  ];
  const [status] = await once(child, 'close');

  timers.forEach(clearInterval);
  if (status !== 0) throw new Error(`the run of ${count} tests ended with ${status}`);
  return { seconds: (performance.now() - start) / 1000, runner, browser };
}

function peaksByQuarter(samples) {
  const edge = (quarter) => Math.round((samples.length * quarter) / 4);

  return [0, 1, 2, 3].map((quarter) => Math.round(Math.max(0, ...samples.slice(edge(quarter), edge(quarter + 1)))));
}

for (const count of COUNTS) {
  const { seconds, runner, browser } = await measure(count);

  console.log(
    `${count} tests: ${seconds.toFixed(1)} s; runner's peak ${runner.toFixed(0)} MB; ` +
      `browser's peak in each quarter ${peaksByQuarter(browser).join(', ')} MB; load ${loadavg()[0].toFixed(1)}`,
  );
}
