import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { play } from './play.mjs';

export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
export const itemsUpTo = (last) => upTo(last).map((number) => `Item ${number}`);
export const pageNumber = (request) => Number(new URL(request.url, 'http://localhost').searchParams.get('p') ?? 1);
export const twoItems = (page) => `<li>Item ${2 * page - 1}</li><li>Item ${2 * page}</li>`;

/** A route that answers with what `make(page number, response)` gives, unless that has answered by itself. */
export const paged = (make) => async (request, response) => {
  const page = await make(pageNumber(request), response);
  if (typeof page === 'string') response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(page);
};

/**
 * Opens each path in a test of its own, and extracts with the options given for it, by default the text of
 * each `li`. Gives {path: the rows that were saved, or the failure's code}; a row of one field is its value.
 */
export async function extractEach(t, site, recipes, settings = {}) {
  const tests = Object.entries(recipes).map(([path, options], index) => ({
    name: path,
    steps: [{ open: path }, { extract: 'rows', ...!options.table && { each: 'li', fields: { name: '.' } }, ...options, save_as: `${index}.json` }],
  }));
  const run = await play(t, site, JSON.stringify({ ...settings, tests }));
  const simplified = (row) => (Object.keys(row).length === 1 ? Object.values(row)[0] : row);

  if (!run.tests.length) throw new Error(run.stderr);
  return Object.fromEntries(tests.map(({ name }, index) => {
    const file = join(run.cwd, `${index}.json`);
    return [name, existsSync(file) ? JSON.parse(readFileSync(file)).map(simplified) : run.tests.find((one) => one.name === name).failure.code];
  }));
}
