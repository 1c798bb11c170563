// What the benchmarks share.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

import { descendantsOf } from '../e2e/support/index.mjs';

const cleanups = [];
process.on('exit', () => cleanups.reverse().forEach((cleanup) => cleanup()));

/** Stands in for a test's context. A benchmark ends with process.exit(), which cleans up. */
export const scope = { after: (cleanup) => cleanups.push(cleanup), diagnostic: console.error };

export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
export const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('\n');

function processFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return ''; // it has just ended
  }
}

export const megabytes = (pid, file, field) => (new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(processFile(pid, file))?.[1] ?? 0) / 1024;

/** Processes share much, which the proportional size counts once. */
export function treeMegabytes(root, ofBrowser) {
  return [root, ...descendantsOf(root).map(({ pid }) => pid)]
    .filter((pid) => /^\S*chrom/.test(processFile(pid, 'cmdline').replace(/^\/bin\/sh\0/, '').split('\0')[0]) === ofBrowser)
    .reduce((sum, pid) => sum + megabytes(pid, 'smaps_rollup', 'Pss'), 0);
}

/** Runs a program that has to succeed, and gives its seconds. `samplers` is {milliseconds: (pid) => ...}. */
export async function timed(command, args, cwd, samplers = {}) {
  const start = performance.now();
  const child = spawn(command, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const timers = Object.entries(samplers).map(([every, sample]) => setInterval(sample, every, child.pid));
  let output = '';

  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output = `${output}${text}`.slice(-2000)));
  const [status] = await once(child, 'close');
  timers.forEach(clearInterval);
  if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}:\n${output}`);
  return (performance.now() - start) / 1000;
}

/** The same, in words, with the runner's peak memory and the browser's in each quarter of the run. */
export async function weighed(command, args, cwd) {
  const browser = [];
  let runner = 0;
  // The runner's peak comes as it writes the reports, just before it ends.
  const seconds = await timed(command, args, cwd, {
    10: (pid) => (runner = megabytes(pid, 'status', 'VmHWM') || runner),
    1000: (pid) => browser.push(treeMegabytes(pid, true)),
  });
  const edge = (quarter) => Math.round((browser.length * quarter) / 4);
  const peaks = [0, 1, 2, 3].map((quarter) => Math.round(Math.max(0, ...browser.slice(edge(quarter), edge(quarter + 1)))));

  return `${seconds.toFixed(1)} s; runner's peak ${runner.toFixed(0)} MB; browser's peak in each quarter ${peaks.join(', ')} MB`;
}
