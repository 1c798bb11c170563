// Rows, fields and tables, and what is saved and told of them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { outcomes, play, serve } from './support/index.mjs';
import { extractEach, paged, upTo } from './support/recipes.mjs';

test('each field belongs to its own row', async (t) => {
  const site = await serve(t, {
    '/siblings': '<dl><dt>Fern<dd>a<dd class=note>shade<dt>Moss<dd>b<dt>Ivy<dd>c<dd class=note>wall</dl>',
    '/paths': '<li><a href="/1">One</a><li><a href="/2">Two</a>',
    '/twins': '<li><b hidden>narrow</b><b style="text-transform: uppercase">wide<span hidden>x</span></b>',
    '/fading': '<li>One</li><li style="margin-top: 2000px; opacity: 0; transition: opacity 1s">Two</li><li hidden>No</li>',
    '/framed': '<iframe src="{{site_b}}/paths"></iframe>',
    '/advert': '<li>Own</li><iframe src="{{site_b}}/paths"></iframe>',
    '/emptied': '<li>a<b></b><li>b<b></b><li>c<b></b>',
    '/unclear': '<li>1,299',
    '/keyless': '<li><b>a</b><li>b<li>c',
  });

  assert.deepEqual(await extractEach(t, site, {
    '/siblings': { each: 'dt', fields: { letter: '+ dd', note: { css: '~ .note', optional: true } } },
    '/paths': { fields: { link: 'xpath=//a/@href' } },
    '/twins': { fields: { name: 'b' } },
    '/fading': {},
    '/framed': {},
    '/advert': {},
    '/emptied': { fields: { name: '.', price: 'b' } },
    '/unclear': { fields: { price: { convert: 'number', optional: true } } },
    '/keyless': { fields: { name: { css: 'b', optional: true } }, key: 'name' },
  }), {
    '/siblings': [{ letter: 'a', note: 'shade' }, { letter: 'b', note: null }, { letter: 'c', note: 'wall' }],
    '/paths': [`${site.a}/1`, `${site.a}/2`],
    '/twins': ['wide'],
    '/fading': ['One', 'Two'],
    '/framed': ['One', 'Two'],
    '/advert': ['Own'],
    '/emptied': 'field_missing',
    '/unclear': 'invalid_number',
    '/keyless': 'field_missing',
  });
});

test('a hidden row is named', async (t) => {
  const site = await serve(t, { '/': '<li>Fern</li><a href=/2>Next</a>', '/2': '<li>Ivy<li hidden>Sold  out<li>Moss' });
  const run = await play(t, site, 'steps: [open: /, {extract: plants, each: li, fields: {name: .}, next: Next}]');

  assert.ok(run.stdout.includes('1 hidden row skipped (row 2 of page 2, "Sold out")'), run.stdout);
});

test('tables are read as they look', async (t) => {
  const site = await serve(t, {
    '/deep': `<table><caption>Sales</caption><thead><tr><th rowspan=2>Plant<th colspan=2>Sold<th hidden>Id<tr><th>May<th>June
      <tbody><tr><th>Fern<td><table><tr><td>1</table><td><input type=checkbox checked><td hidden>7<tfoot><tr><td>Total<td>1<td></table>`,
    '/roles': '<div role=grid aria-label=Sales><p role=row><b role=columnheader>A</b><b role=columnheader>A</b><p role=row><i role=gridcell>1</i><i role=gridcell>2</i></div>',
    '/links': '<h2>Sales</h2><table><tr><th>Plant<th>Price<tr><td><a href=/f>Fern</a><td>$4</table>',
    '/fields': '<h2>Sales</h2><table><tr><th>Day<th>Note<tr><td><input value=2026-03-04> <a href=#>Today</a> |<td>Late <input value=x></table>',
    '/notice': '<h2>Sales</h2><table><tr><th>A<th>B<tr><td colspan=2>No records</table>',
    '/split': `<h2>Sales</h2><div><table width=200><thead><tr><th>A<th>B</table></div>
      <div style="overflow: auto"><table width=200><thead><tr><th>A<th>B<tbody><tr><td>1<td>2</table></div>`,
    '/joined': `<h2>Sales</h2><div role=table><table role=none><thead><tr><th>A<th>B</table>
      <table role=none><thead><tr><th>A<th>B<tbody><tr><td>1<td>2</table></div>`,
    '/two': '<table><tr><th>Sales<tr><td>1</table><table><tr><th>Sales<tr><td>2</table>',
  });

  assert.deepEqual(await extractEach(t, site, {
    '/deep': { table: 'Sales' },
    '/roles': { table: 'Sales' },
    '/links': { table: 'Sales', fields: { Price: { css: 'td + td', convert: 'number' } } },
    '/fields': { table: 'Sales' },
    '/notice': { table: 'Sales', timeout: '1s' },
    '/split': { table: 'Sales' },
    '/joined': { table: 'Sales' },
    '/two': { table: 'Sales' },
    '/two?last': { table: { target: 'Sales', nth: 2 } },
  }), {
    '/deep': [{ Plant: 'Fern', 'Sold May': '1', 'Sold June': 'true' }],
    '/roles': [{ A: '1', A_2: '2' }],
    '/links': [{ Plant: 'Fern', Price: 4 }],
    '/fields': [{ Day: '2026-03-04', Note: 'Late' }],
    '/notice': 'too_few_rows',
    '/split': [{ A: '1', B: '2' }],
    '/joined': [{ A: '1', B: '2' }],
    '/two': 'target_ambiguous',
    '/two?last': ['2'],
  });
});

test('a second run tells what has changed, and a third that finds little keeps the file', async (t) => {
  const days = ['a1 b1 c1', 'a1 b2 d1', 'a1'];
  const site = await serve(t, { '/': paged(() => days.shift().replace(/(\w)(\d)/g, '<li><b>$1</b> <i>$2</i></li>')) });
  const first = await play(t, site, `steps:
  - open: /
  - {extract: rows, each: li, fields: {name: b, price: {css: i, convert: number}}, key: name, save_as: deep/rows.csv}
  - log: \${rows.1.price}`);
  const bare = { cwd: first.cwd, env: { PATH: '/usr/bin:/bin', LANG: 'C', LC_ALL: 'C' } };
  const [, { extracted }, { printed }] = (await play(t, site, '', bare)).tests[0].steps;

  assert.deepEqual([extracted.added_keys, extracted.changed_keys, extracted.gone_keys, printed], [['d'], ['b'], ['c'], '2']);
  assert.deepEqual(outcomes(await play(t, site, '', bare)), { playbook: 'too_few_rows' });
  assert.equal(readFileSync(join(first.cwd, 'deep/rows.csv'), 'utf8'), 'name,price\na,1\nb,2\nd,1\n');
});

for (const file of ['rows.csv', 'rows.json', 'rows.sqlite']) {
  test(`a table may change a date in its headings, but one that loses a column leaves ${file} as it was`, async (t) => {
    const days = ['<th>Plant<th>May<tr><td>Fern<td>4', '<th>Plant<th>June<tr><td>Fern<td>5', '<th>Plant<tr><td>Fern', '<th>Kind<th>June<tr><td>Fern<td>5'];
    const site = await serve(t, { '/': paged(() => `<table><tr>${days.shift()}</table>`) });
    const { cwd } = await play(t, site, `steps: [open: /, {extract: rows, table: css=table, save_as: ${file}}]`);

    assert.equal((await play(t, site, '', { cwd })).status, 0);
    const saved = readFileSync(join(cwd, file));
    assert.match((await play(t, site, '', { cwd })).tests[0].failure.message, /no column "June"/);
    assert.match((await play(t, site, '', { cwd })).tests[0].failure.message, /no column "Plant"/);
    assert.deepEqual(readFileSync(join(cwd, file)), saved);
  });
}

for (const [file, mode] of [['rows.csv', 'append'], ['rows.jsonl', 'append'], ['rows.sqlite', 'merge']]) {
  test(`a table that loses a column is not added to ${file} until keep_columns names it`, async (t) => {
    const lost = '<th>Plant<th>June<tr><td>Ivy<td>6';
    const days = ['<th>Plant<th>May<tr><td>Fern<td>4', '<th>Plant<th>June<th>Pot<tr><td>Moss<td>5<td>Clay', lost, lost];
    const site = await serve(t, { '/': paged(() => `<table><tr>${days.shift()}</table>`) });
    const recipe = (more) => `steps: [open: /, {extract: rows, table: css=table, key: Plant, save_as: ${file}, save_mode: ${mode}${more}}]`;
    const { cwd } = await play(t, site, recipe(''));

    assert.equal((await play(t, site, '', { cwd })).status, 0);
    const saved = readFileSync(join(cwd, file));
    assert.match((await play(t, site, '', { cwd })).tests[0].failure.message, /no column "Pot".*\n.*keep_columns/);
    assert.deepEqual(readFileSync(join(cwd, file)), saved);
    writeFileSync(join(cwd, 'playbook.yaml'), recipe(', keep_columns: Pot'));
    assert.equal((await play(t, site, '', { cwd })).status, 0);
  });
}

test('what is tried again appends only the rows that the earlier tries did not', async (t) => {
  const growing = (...tries) => paged(() => tries.shift().replace(/\w/g, '<li>$&'));
  const site = await serve(t, { '/test': growing('aa', 'aab', 'aaabz'), '/block': growing('a', 'ab', 'abz') });
  const append = (name) => `open: /${name}, {extract: rows, each: li, fields: {name: .}, save_as: ${name}.csv, save_mode: append}`;
  const check = '{expect_value: "${rows}", contains: z}';
  const run = await play(t, site, `retries: 2
tests:
  - {name: test, steps: [${append('test')}, ${check}]}
  - {name: block, steps: [${append('block')}, {retry: 1, steps: [${append('block')}, ${check}]}]}`);

  assert.equal(run.status, 0, run.stdout);
  assert.equal(readFileSync(join(run.cwd, 'test.csv'), 'utf8'), 'name\na\na\nb\na\nz\n');
  assert.equal(readFileSync(join(run.cwd, 'block.csv'), 'utf8'), 'name\na\na\nb\nz\n');
});

test('items side by side keep their own values, and save in order', async (t) => {
  let resolve;
  const lastWasAsked = new Promise((given) => { resolve = given; });
  const site = await serve(t, {
    '/': paged(async (page) => {
      if (page === 3) resolve();
      if (page === 1) await lastWasAsked;
      return `<h1>Item ${page}</h1>`;
    }),
  });
  const loop = (name, options, saving) => `
  - name: ${name}
    steps:
      - for_each: [${upTo(4)}]
        ${options}
        steps:
          - open: /?p=\${item}
          - {remember: heading, from: "css=h1"}
          - {extract: rows, fields: {name: h1, again: {value: "\${heading}"}}, ${saving}}
      - {expect_value: "\${heading}", equals: Item 4}`;
  const run = await play(t, site, `tests:${loop('lanes', 'parallel: 3', 'save_as: all.csv, save_mode: append')}${loop('replacing', '', 'save_as: one.csv')}`);

  assert.deepEqual(outcomes(run), { lanes: 'passed', replacing: 'output_error' }, run.stderr);
  assert.equal(readFileSync(join(run.cwd, 'all.csv'), 'utf8'), `name,again\n${upTo(4).map((n) => `Item ${n},Item ${n}\n`).join('')}`);
});

test('options that do not go together are refused before the run', async (t) => {
  const run = await play(t, await serve(t), `steps:
  - {extract: a, each: li}
  - {extract: a, fields: {x: b}, save_as: a.xlsx}
  - {extract: a, fields: {x: b}, save_as: a.csv, save_mode: merge}
  - {extract: a, fields: {x: b}, key: y}
  - {extract: a, fields: {x: b}, next_url: "?p=\${page}&q=\${unknown}"}`);

  assert.match(run.stderr, /nothing to read[^]*\.sqlite[^]*needs a "key"[^]*no field "y"[^]*\$\{unknown\}/);
  assert.deepEqual(run.tests, []);
});

test('what sorts or filters is no part of a name, and a column of boxes keeps its place', async (t) => {
  const site = await serve(t, {
    '/tools': `<meta charset=utf-8><h2>Sales</h2><table><thead><tr><th><input type=checkbox><th><div class=sortoptions><span>2</span></div><a href=#>Title</a>
      <th><button>Price ▲</button><th>Kind <select><option>All</select> <button>Filter</button><th><a class=sort href=#>2026</a><th>Sort order<th>
      <tbody><tr><td><input type=checkbox name=selected><td>Fern<td>4<td>Pot<td>7<td>1<td><input type=checkbox name=done checked></table>`,
  });

  assert.deepEqual(await extractEach(t, site, { '/tools': { table: 'Sales' } }),
    { '/tools': [{ column_1: 'false', Title: 'Fern', Price: '4', Kind: 'Pot', 2026: '7', 'Sort order': '1', column_7: 'true' }] });
});

test('an empty list says what to write if that is fine', async (t) => {
  const site = await serve(t, { '/': '<table><tr><td>Menu</table><h1>Books</h1><p>0 results</p>' });
  const tests = [{ table: 'Books' }, { each: 'li', fields: { name: '.' } }, { table: 'Books', unless: { see: '0 results' } }]
    .map((recipe, index) => ({ name: `recipe ${index}`, steps: [{ open: '/' }, { extract: 'books', timeout: '1s', ...recipe }] }));
  const run = await play(t, site, JSON.stringify({ tests }));

  assert.match(run.tests[0].failure.message, /^there are no rows: the page shows no table for "Books"\n[^]*add "unless: \{see: /);
  assert.match(run.tests[1].failure.message, /add "min_rows: 0"/);
  assert.equal(run.tests[2].status, 'passed');
});
