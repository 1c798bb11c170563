// What a run, a test and a step cost in Firefox, beside Chromium.
import { program, readResults, temporaryFolder } from '../e2e/support/index.mjs';
import { lines, median, timed } from './measuring.mjs';

const test = (number) => `  - {name: Test ${number}, steps: [open: /, click: Add, see: Added]}`;
const STEPS = ['open: /', 'click: Add', '{fill: Name, with: Fern}', '{type: Boston, into: Name}', 'see: Added'];
const cwd = temporaryFolder({
  'callsheet.yaml': 'server: {folder: _site}',
  '_site/index.html': '<button onclick="this.after(` Added`)">Add</button> <label>Name <input></label>',
  'one.yaml': `tests:\n${test(1)}`,
  'many.yaml': `tests:\n${lines(20, test)}`,
  'steps.yaml': `steps:\n${lines(15, () => STEPS.map((step) => `  - ${step}`).join('\n'))}`,
});

console.log('| browser | one test of three steps | 20 such tests | `open` | `click` | `fill` | `type`, six keys | `see` |\n|---|---|---|---|---|---|---|---|');
for (const browser of ['chromium-headless-shell', 'firefox']) {
  const run = (file) => timed(program, ['run', file, '--browser', browser], cwd);
  const seconds = [median([await run('one.yaml'), await run('one.yaml'), await run('one.yaml')]), await run('many.yaml')];

  await run('steps.yaml');
  const { steps } = readResults(`${cwd}/callsheet-report`).tests[0];
  const times = STEPS.map((_, place) => median(steps.filter((step, index) => index % STEPS.length === place).map((step) => step.milliseconds)));
  console.log(`| ${browser} | ${[...seconds.map((time) => `${time.toFixed(2)} s`), ...times.map((time) => `${time} ms`)].join(' | ')} |`);
}
