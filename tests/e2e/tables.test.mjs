// Which table is read, which of its rows are records, and whether those are all.
import assert from 'node:assert/strict';
import test from 'node:test';

import { play, serve } from './support/index.mjs';
import { extractEach } from './support/recipes.mjs';

const across = (text, tag = 'td', span = 2) => `<tr><${tag} colspan=${span}>${text}</tr>`;
const NAMES = '<tr><th>Plant<th>Pot</tr>', FERN = '<tr><td>Fern<td>Clay</tr>', IVY = '<tr><td>Ivy<td>Tin</tr>';
const fern = { Plant: 'Fern', Pot: 'Clay' }, ivy = { Plant: 'Ivy', Pot: 'Tin' };

test('an empty row is no record, and one across the table is a column or is left out', async (t) => {
  const described = `<thead>${NAMES}${across('Care', 'th')}</thead>`;
  const pages = {
    '/described': `<table>${described}${across('&nbsp;')}${FERN}${across('&nbsp;')}${IVY}${across('Shade')}</table>`,
    '/headless': `<table>${NAMES}${across('Care', 'th')}${FERN}${across('Damp')}${IVY}</table>`,
    '/grouped': `<table>${NAMES}${across('Monday', 'th')}${FERN}${across('Tuesday', 'th', 99)}${IVY}<tr><td><td></table>`,
    '/both': `<table>${described}${across('Monday')}${FERN}${across('Tuesday')}${IVY}</table>`,
    '/titled': `<table><thead>${across('Stock', 'th')}${NAMES}</thead>${FERN}${across('Damp')}${IVY}</table>`,
  };
  const site = await serve(t, { ...pages, '/pictures': `<table>${NAMES}<tr><td><img src=/fern.png><td></table>` });

  assert.deepEqual(await extractEach(t, site, {
    ...Object.fromEntries(Object.keys(pages).map((path) => [path, { table: 'Plant' }])),
    '/pictures': { table: 'Plant', fields: { Plant: { css: 'img', attribute: 'src' } } },
  }), {
    '/described': [{ ...fern, Care: '' }, { ...ivy, Care: 'Shade' }],
    '/headless': [{ ...fern, Care: 'Damp' }, { ...ivy, Care: '' }],
    '/grouped': [fern, ivy],
    '/both': [{ ...fern, Care: '' }, { ...ivy, Care: '' }],
    '/titled': [fern, ivy],
    '/pictures': [{ Pot: '', Plant: `${site.a}/fern.png` }],
  });
  const { stdout } = await play(t, site, 'steps: [open: /grouped, {extract: rows, table: Plant}]');
  assert.ok(stdout.includes('2 rows across the whole table left out (the first is "Monday")'), stdout);
});
