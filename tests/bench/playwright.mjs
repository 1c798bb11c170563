// The same work on the demo shop by callsheet and by Playwright, turn by turn in one browser build.
// PLAYWRIGHT names a node_modules folder that holds @playwright/test.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';

import { program, repository, serve, temporaryFolder } from '../e2e/support/index.mjs';
import { lines, median, scope, timed, treeMegabytes } from './measuring.mjs';

const ROUNDS = Number(process.argv[2] ?? 5);
if (!process.env.PLAYWRIGHT) {
  console.log('To compare with Playwright, set PLAYWRIGHT to a node_modules folder that holds @playwright/test.');
  process.exit();
}
const executablePath = process.env.CALLSHEET_BROWSER ??= '/usr/bin/chromium-headless-shell';
const { url } = await serve(scope, { '/': readFileSync(join(repository, 'playbooks/_site/index.html'), 'utf8') }, join(repository, 'playbooks/_site'));

const BUYING = `
      - open: /
      - {click: Add to basket, near: Boston fern}
      - click: Basket
      - see: Total €18.00
      - click: Go to checkout
      - fill_form: {Full name: Ada, Address: 12 Garden Row, Country: Ireland, Wrap as a gift: yes}
      - click: Place order
      - see: Thank you, Ada`;

async function buying({ page }, expect) {
  await page.goto('/');
  await page.getByRole('article').filter({ hasText: 'Boston fern' }).getByRole('button').click();
  await page.getByRole('link', { name: 'Basket' }).click();
  await expect(page.getByText('Total €18.00')).toBeVisible();
  await page.getByRole('link', { name: 'Go to checkout' }).click();
  await page.getByLabel('Full name').fill('Ada');
  await page.getByLabel('Address').fill('12 Garden Row');
  await page.getByLabel('Country').selectOption('Ireland');
  await page.getByLabel('Wrap as a gift').check();
  await page.getByRole('button', { name: 'Place order' }).click();
  await expect(page.getByText('Thank you, Ada')).toBeVisible();
}

// Both sides write JUnit and HTML, with a picture of each test's end.
const suiteOf = (count) => ({
  playwright: ['node_modules/@playwright/test/cli.js', 'test'],
  files: {
    'job.yaml': `tests:\n${lines(count, (number) => `  - name: Order ${number}\n    steps:${BUYING}`)}`,
    'job.spec.mjs': `import { expect, test } from '@playwright/test';\n${buying}
      ${lines(count, (number) => `test('Order ${number}', ({ page }) => buying({ page }, expect));`)}`,
    'playwright.config.mjs': `export default ${JSON.stringify({
      fullyParallel: true,
      workers: availableParallelism(),
      reporter: [['junit', { outputFile: 'junit.xml' }], ['html', { open: 'never' }]],
      use: { baseURL: url, screenshot: 'on', launchOptions: { executablePath } },
    })}`,
  },
});

async function scraping(context) {
  const list = await context.newPage(), plants = [];

  for (let address = '/'; address;) {
    await list.goto(address);
    await list.waitForSelector('.card');
    plants.push(...await list.$$eval('.card h2 a', (links) => links.map((link) => ({ name: link.textContent, link: link.href }))));
    [address] = await list.getByRole('link', { name: 'Next' }).evaluateAll((links) => links.map((link) => link.href));
  }
  const waiting = plants.values();
  await Promise.all([1, 2, 3, 4].map(async () => {
    const tab = await context.newPage();
    for (const plant of waiting) {
      await tab.goto(plant.link);
      plant.light = await tab.textContent('#light');
    }
  }));
  return plants;
}

const SCRAPE = {
  playwright: ['job.mjs'],
  check: (cwd) => assert.equal(JSON.parse(readFileSync(join(cwd, 'plants.json'))).filter((plant) => plant.light).length, 30),
  files: {
    'job.yaml': `steps:
  - open: /
  - extract: plants
    each: .card
    fields: {name: h2, link: {css: a, attribute: href}}
    next: Next
    follow: {url: link, fields: {light: "#light"}}
    save_as: plants.json`,
    'job.mjs': `import { writeFileSync } from 'node:fs'; import { chromium } from '@playwright/test';\n${scraping}
      const browser = await chromium.launch({ executablePath: '${executablePath}' });
      writeFileSync('plants.json', JSON.stringify(await scraping(await browser.newContext({ baseURL: '${url}' }))));
      await browser.close();`,
  },
};

async function runOnce(workload, side, samplers) {
  const cwd = temporaryFolder(workload.files);

  symlinkSync(resolve(process.env.PLAYWRIGHT), join(cwd, 'node_modules'));
  const seconds = side === 'callsheet'
    ? await timed(program, ['run', 'job.yaml', '--base-url', url], cwd, samplers)
    : await timed(process.execPath, workload.playwright, cwd, samplers);
  workload.check?.(cwd);
  return seconds;
}

// Sampling memory takes time, so that round is not timed. It warms the caches too.
async function compare(workload) {
  const sides = ['callsheet', 'playwright'], times = [[], []], peaks = [0, 0];

  for (const [index, side] of sides.entries()) {
    await runOnce(workload, side, { 50: (pid) => (peaks[index] = Math.max(peaks[index], treeMegabytes(pid, false))) });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, side] of sides.entries()) times[index].push(await runOnce(workload, side));
  }
  const [own, other] = times.map(median);
  return `${own.toFixed(2)} s against ${other.toFixed(2)} s, ${(other / own).toFixed(1)}x; ${peaks[0].toFixed(0)} MB against ${peaks[1].toFixed(0)} MB`;
}

for (const [name, workload] of Object.entries({ 'one test': suiteOf(1), '20 tests': suiteOf(20), 'scraping 34 pages': SCRAPE })) {
  console.log(`${name}: ${await compare(workload)}`);
}
process.exit();
