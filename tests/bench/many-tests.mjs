// Whether time and memory keep in step with the number of tests in one run. Arguments replace the two counts.
import { program, temporaryFolder } from '../e2e/support/index.mjs';
import { lines, timed, weighed } from './measuring.mjs';

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 2000]) {
  const cwd = temporaryFolder({
    'callsheet.yaml': 'server: {folder: _site}',
    '_site/index.html': '<button onclick="textContent = `Added`">Add</button>',
    'many.yaml': `tests:\n${lines(count, (number) => `  - {name: Test ${number}, steps: [open: /, click: Add, see: Added]}`)}`,
  });

  console.log(`${count} tests: ${await weighed(program, ['run', '.'], cwd)}`);
  console.log(`  their report, made again by merge: ${(await timed(program, ['merge', 'callsheet-report', '--out', 'merged'], cwd)).toFixed(2)} s`);
}
