// Whether a long walk keeps the pace of its first hundred pages. An argument replaces the number of pages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { program, serve, temporaryFolder } from '../e2e/support/index.mjs';
import { paged } from '../e2e/support/recipes.mjs';
import { lines, scope, weighed } from './measuring.mjs';

const PAGES = Number(process.argv[2] ?? 10_000);
const asked = [];
const site = await serve(scope, {
  '/': paged((page) => {
    asked[page] = performance.now();
    return lines(20, (row) => `<li><a href="/item/${page}-${row}">Item ${row} of page ${page}</a> <b>$${row}.50</b></li>`) +
      (page < PAGES ? `<a href="?p=${page + 1}">Next</a>` : '');
  }),
});
const cwd = temporaryFolder({
  'walk.yaml': `steps:
  - open: ${site.url}
  - extract: items
    each: li
    fields: {name: a, link: {css: a, attribute: href}, price: {css: b, convert: number}}
    next: Next
    key: link
    save_as: items.csv`,
});
const figures = await weighed(program, ['run', 'walk.yaml'], cwd);
const pace = (first, last) => ((asked[last] - asked[first]) / (last - first)).toFixed(1);

assert.equal(readFileSync(join(cwd, 'items.csv'), 'utf8').trim().split('\n').length, 20 * PAGES + 1);
console.log(`${PAGES} pages of 20 rows: ${figures}`);
console.log(`  ms a page: first hundred ${pace(1, 100)}, last hundred ${pace(PAGES - 99, PAGES)}, all ${pace(1, PAGES)}`);
process.exit();
