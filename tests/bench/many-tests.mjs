// Whether time and memory keep in step with the number of tests in one run. Arguments replace the two counts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';

import { descendantsOf, program, temporaryFolder } from '../e2e/support/index.mjs';

const COUNTS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 2000];
const SAMPLE_EVERY_MS = 500;
const TICKS_PER_SECOND = 100;

function projectOf(count) {
  const tests = Array.from({ length: count }, (_, index) => `  - {name: Test ${index}, steps: [open: /, click: Add, see: Added]}\n`);

  return temporaryFolder({
    'callsheet.yaml': 'server: {folder: _site}',
    '_site/index.html': '<button onclick="textContent = `Added`">Add</button>',
    'many.yaml': `tests:\n${tests.join('')}`,
  });
}

function readAbout(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return ''; // it has just ended
  }
}

function megabytes(pid, file, field) {
  return (new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readAbout(pid, file))?.[1] ?? 0) / 1024;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// With that of its ended children. Unlike the clock, it says little about what else the machine is doing.
function processorSeconds(pid) {
  const stat = readAbout(pid, 'stat');

  return sum(stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16).map(Number)) / TICKS_PER_SECOND;
}

function sample(runner, figures) {
  const processes = descendantsOf(runner).map(({ pid }) => pid);

  // The browser's processes share much, which the proportional size counts once.
  figures.browserSizes.push(sum(processes.map((pid) => megabytes(pid, 'smaps_rollup', 'Pss'))));
  figures.browserSeconds = Math.max(figures.browserSeconds, sum(processes.map(processorSeconds)));
  if (processes.length) figures.runnerSeconds = processorSeconds(runner);
}

async function measure(count) {
  const cwd = projectOf(count);
  const start = performance.now();
  const child = spawn(program, ['run', '.'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  const figures = { browserSizes: [], browserSeconds: 0, runnerSize: 0, runnerSeconds: 0 };
  // The runner's peak comes as it writes the reports, just before it ends.
  const timers = [
    setInterval(() => (figures.runnerSize = megabytes(child.pid, 'status', 'VmHWM') || figures.runnerSize), 10),
    setInterval(() => sample(child.pid, figures), SAMPLE_EVERY_MS),
  ];
  const [status] = await once(child, 'close');

  timers.forEach(clearInterval);
  if (status !== 0) throw new Error(`the run of ${count} tests ended with ${status}`);
  return { ...figures, seconds: (performance.now() - start) / 1000 };
}

function peaksByQuarter(samples) {
  const edge = (quarter) => Math.round((samples.length * quarter) / 4);

  return [0, 1, 2, 3].map((quarter) => Math.round(Math.max(0, ...samples.slice(edge(quarter), edge(quarter + 1)))));
}

for (const count of COUNTS) {
  const { seconds, runnerSeconds, runnerSize, browserSeconds, browserSizes } = await measure(count);

  console.log(`${count} tests: ${seconds.toFixed(1)} s, ending at a load of ${loadavg()[0].toFixed(1)}
  runner: ${runnerSeconds.toFixed(1)} s of processor time, a peak of ${runnerSize.toFixed(0)} MB
  browser: ${browserSeconds.toFixed(1)} s of processor time, peaks by quarter of ${peaksByQuarter(browserSizes).join(', ')} MB`);
}
