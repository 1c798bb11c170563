// The work that needs little or no browser, on a small input and a large one.
import { program, readResults, temporaryFolder } from '../e2e/support/index.mjs';
import { lines, timed } from './measuring.mjs';

async function report(what, args, files) {
  console.log(`${what}: ${(1000 * await timed(program, args, temporaryFolder(files))).toFixed(0)} ms`);
}

for (const count of [10, 10_000]) {
  const files = { 'a.yaml': `steps:\n${lines(count, (step) => `  - fill: Field ${step}\n    with: Text \${unique}`)}` };

  await report(`check, ${count} steps`, ['check', 'a.yaml'], files);
  await report(`compile, ${count} steps`, ['compile', 'a.yaml'], files);
}

for (const count of [1000, 100_000]) {
  await report(`run, a step for each of ${count} CSV rows`, ['run', 'a.yaml'], {
    'a.yaml': 'steps: [{for_each: rows.csv, steps: [{expect_value: "${item.name}", contains: Plant}]}]',
    'rows.csv': `name,price\n${lines(count, (row) => `"Plant, ${row}",${row}.50`)}`,
  });
}

for (const height of [720, 20_000]) {
  const cwd = temporaryFolder({
    'callsheet.yaml': 'server: {folder: _site}\ntimeout: 60s',
    '_site/index.html': `<body style="margin: 0">${lines(height / 20, (row) => `<div style="height: 20px; color: hsl(${row}, 80%, 30%)">Row ${row}</div>`)}`,
    'a.yaml': 'steps: [open: /, {expect_screenshot: page, full_page: true}]',
  });

  await timed(program, ['run', 'a.yaml', '--update-screenshots'], cwd);
  await timed(program, ['run', 'a.yaml'], cwd);
  console.log(`expect_screenshot, 1280 x ${height}: ${readResults(`${cwd}/callsheet-report`).tests[0].steps[1].milliseconds} ms`);
}
