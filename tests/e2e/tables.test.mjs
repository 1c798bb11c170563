// Which table is read, which of its rows are records, and whether those are all.
import assert from 'node:assert/strict';
import test from 'node:test';

import { play, serve } from './support/index.mjs';
import { extractEach, paged } from './support/recipes.mjs';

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
    '/total': `<table>${NAMES}${across('Monday', 'th')}${FERN}${IVY}${across('Total: 2')}</table>`,
    '/noted': `<table><thead>${NAMES}${across('Tax included')}</thead>${FERN}${IVY}</table>`,
    '/first': `<table><thead>${NAMES}${across('Monday', 'th')}</thead>${FERN}${across('Tuesday', 'th')}${IVY}</table>`,
    '/single': `<table><tr><th>Plant</tr>${across('Fern')}${across('Ivy')}</table>`,
    '/year': `<table><tr><th>Plant<th>Pot <span class=sort-label>2024</span></tr>${FERN}</table>`,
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
    '/total': [fern, ivy],
    '/noted': [fern, ivy],
    '/first': [fern, ivy],
    '/single': ['Fern', 'Ivy'],
    '/year': [{ Plant: 'Fern', 'Pot 2024': 'Clay' }],
    '/titled': [fern, ivy],
    '/pictures': [{ Pot: '', Plant: `${site.a}/fern.png` }],
  });
  const { stdout } = await play(t, site, 'steps: [open: /grouped, {extract: rows, table: Plant}]');
  assert.ok(stdout.includes('2 rows across the whole table left out (the first is "Monday")'), stdout);
});

test('the first group\'s heading names no column, though it is in the header', async (t) => {
  const wide = (rows) => rows.replaceAll('</tr>', '<td></tr>');
  const pages = {
    '/only': `<table><thead>${NAMES}${across('<h3>Monday</h3>', 'th')}</thead>${FERN}${IVY}</table>`,
    '/classed': `<table><thead>${NAMES}${across('Monday', 'th class=group')}</thead>${FERN}${across('Tuesday')}${IVY}</table>`,
    '/noted': `<table><thead>${NAMES}${across('Monday', 'th')}</thead>${FERN}${across('Damp')}${across('Tuesday', 'th')}${IVY}</table>`,
    '/narrow': `<table><thead>${NAMES}${across('Monday', 'th', 1)}</thead>${FERN}${across('Tuesday', 'th', 1)}${IVY}</table>`,
    '/short': `<table><thead>${wide(NAMES)}<tr><th colspan=2>Monday<th></thead>${FERN}<tr><th colspan=2>Tuesday<th>${IVY}</table>`,
    '/styled': `<table><thead>${NAMES}${across('Care', 'th class=care-section')}</thead>${FERN}${across('Damp')}${IVY}${across('Shade')}</table>`,
    '/described': `<table><thead>${NAMES}${across('Care', 'th')}${across('Monday', 'th')}</thead>
      ${FERN}${across('Damp')}${across('Tuesday', 'th')}${IVY}${across('Shade')}</table>`,
  };

  assert.deepEqual(await extractEach(t, await serve(t, pages), Object.fromEntries(Object.keys(pages).map((path) => [path, { table: 'Plant' }]))), {
    '/only': [fern, ivy],
    '/classed': [fern, ivy],
    '/noted': [fern, ivy],
    '/narrow': [fern, ivy],
    '/short': [{ ...fern, column_3: '' }, { ...ivy, column_3: '' }],
    '/styled': [{ ...fern, Care: 'Damp' }, { ...ivy, Care: 'Shade' }],
    '/described': [{ ...fern, Care: 'Damp' }, { ...ivy, Care: 'Shade' }],
  });
});

test('a group\'s heading that repeats the names of the columns is no record', async (t) => {
  const site = await serve(t, {
    '/': '<table><tr><th>Plant<th>Pot<th>Light<tr><td>Fern<td>Pot<td>Light<tr class=group><td>Climbers<td>Pot<td>Light<tr><td>Ivy<td>Tin<td>Light</table>',
  });
  const { tests, stdout } = await play(t, site, 'steps: [open: /, {extract: rows, table: Plant}]');

  assert.deepEqual(tests[0].steps[1].extracted.first_rows, [['Fern', 'Pot', 'Light'], ['Ivy', 'Tin', 'Light']]);
  assert.match(stdout, /left out \("Climbers Pot Light"\)/);
});

test('numbers that are drawn apart do not run together, and the parts of one number do', async (t) => {
  const site = await serve(t, {
    '/': `<li><a style="padding: 0 6px"><span>2</span></a><a>1</a><li><span>3</span><span style="position: relative; top: -8px">1</span>
      <li><mark style="padding: .1875em">12</mark>34<li>56<b>7</b><li style="width: 0"><i>89</i><wbr><i>10</i>`,
  });

  assert.deepEqual(await extractEach(t, site, { '/': {} }), { '/': ['2 1', '3 1', '1234', '567', '8910'] });
});

test('one page of a list that has more says which line reads them all', async (t) => {
  const site = await serve(t, {
    '/named': '<li>Fern</li><p class=pager><a href="?p=2">Next</a>',
    '/numbered': '<li>Fern</li><p><b>1</b> <a href="?p=2">2</a> <a href="?p=3">3</a>',
    '/whole': '<li><a href="?p=2">2</a> ferns</li><p><a rel=next href="/ivy">Next</a>',
  });
  const notesOf = (path, more) => ({ name: `${path} ${!!more}`, steps: [{ open: path }, { extract: 'rows', each: 'li', fields: { name: '.' }, ...more }] });
  const run = await play(t, site, JSON.stringify({ tests: [notesOf('/named'), notesOf('/numbered'), notesOf('/whole'), notesOf('/named', { max_rows: 5 })] }));

  assert.equal(run.status, 0, run.stdout);
  assert.deepEqual(run.tests.map((one) => /more pages.*?`(.*?)`/.exec(JSON.stringify(one))?.[1]), ['next: Next', 'next: numbered', undefined, undefined]);
});

test('a list that tells of rows which are not drawn is not taken for whole', async (t) => {
  const grid = (count) => `<table aria-rowcount=${count}>${NAMES}${FERN}${IVY}</table>`;
  const site = await serve(t, {
    '/virtual': grid(500),
    '/whole': grid(3),
    '/split': `<table>${NAMES}</table><table aria-rowcount=3>${FERN}${IVY}</table>`,
    '/paged': `${grid(500)}<button aria-label="Go to next page">›</button>`,
    '/set': '<li aria-setsize=9>Fern<li aria-setsize=9>Ivy',
    '/some': '<li aria-setsize=2 class=sold>Fern<li aria-setsize=2>Ivy',
  });
  const table = 'Plant';

  assert.deepEqual(await extractEach(t, site, {
    '/virtual': { table }, '/virtual?few': { table, max_rows: 1 }, '/whole': { table }, '/paged': { table }, '/set': {}, '/some': { each: '.sold' },
    '/split': { each: 'td:first-child' },
  }), {
    '/virtual': 'too_few_rows', '/virtual?few': [fern], '/whole': [fern, ivy], '/paged': [fern, ivy], '/set': 'too_few_rows', '/some': ['Fern'],
    '/split': ['Fern', 'Ivy'],
  });
});

test('rows are waited for as long as a spinner shows at the end of the list', async (t) => {
  const list = (sign, delay) => `<style>@keyframes turn { to { rotate: 1turn } } .spinner { width: 20px; animation: turn 1s infinite }</style>
    <ul><li>Fern</ul><div id=end></div><button>More</button><script>document.querySelector('button').onclick = event => {
      event.target.remove();
      end.innerHTML = '${sign}';
      setTimeout(() => { end.remove(); document.querySelector('ul').innerHTML += '<li>Ivy' }, ${delay});
    }</script>`;
  const site = await serve(t, { '/late': list('<p class=spinner>o', 5500), '/never': list('<p aria-busy=true>Wait', 1e6) });

  assert.deepEqual(await extractEach(t, site, { '/late': { load_more: 'More', timeout: '20s' }, '/never': { load_more: 'More', timeout: '2s' } }),
    { '/late': ['Fern', 'Ivy'], '/never': 'timeout' });
});

test('an idle loader, a chat\'s spinner, rows that bob and a carousel\'s dots promise no more rows', async (t) => {
  const list = (end) => `<style>@keyframes turn { to { translate: 0 30px } } .spinner { width: 20px; animation: turn 1s infinite }</style>
    <ul><li>Fern<li>Ivy</ul>${end}`;
  const dots = (current) => [1, 2, 3, 4].map((number) => `<button class="${number === current ? 'active' : ''}">${number}</button>`).join('');
  const pages = {
    '/idle': list(`<p class=spinner style="animation-play-state: paused">o</p><div class=loader>The end<p class=spinner style="visibility: hidden">o</div>
      <div class=loader style="height: 9px"><p hidden>Loading...</div><div style="position: fixed; top: 90px">Chat <p class=spinner>o</div>`),
    '/bobbing': list('<style>li { animation: turn 1s infinite }</style>'),
  };
  const site = await serve(t, {
    ...pages,
    '/dots': paged((page) => `<div class=slick-dots>${dots(page)}</div>${page === 1 ? '<li>Fern</li><a href=?p=2>Next</a>' : '<li>Ivy'}`),
  });
  const scroll = { load_more: 'scroll' };

  assert.deepEqual(await extractEach(t, site, { '/idle': scroll, '/bobbing': scroll, '/dots': { next: 'Next' } }),
    { '/idle': ['Fern', 'Ivy'], '/bobbing': ['Fern', 'Ivy'], '/dots': ['Fern', 'Ivy'] });
});

test('a heading over two tables says so, and nth picks among them', async (t) => {
  const site = await serve(t, { '/': `<h2>Stock</h2><table>${NAMES}${FERN}</table><table>${NAMES}${IVY}</table>` });
  const run = await play(t, site, 'steps: [open: /, {extract: rows, table: Stock}]');

  assert.match(run.stdout, /"Stock" stands over 2 tables/);
  assert.deepEqual(await extractEach(t, site, { '/': { table: { target: 'Stock', nth: 2 } } }), { '/': [ivy] });
});

test('a form under the heading is not taken for the data, and a doubt fails', async (t) => {
  const form = '<table><tr><td><label><input type=checkbox>Status</label><td><select><option>open</select><td></table>';
  const filter = `<fieldset><legend>Filters</legend>${form}</fieldset>`, stock = `<table>${NAMES}${FERN}</table>`;
  const pages = {
    '/form': form + stock,
    '/labelled': `<table>${across('Search', 'th')}<tr><th>Name<td><input></table>${form}${stock}`,
    '/headless': `${filter}<table><tr><td>Fern</table>`,
    '/editable': `<table>${NAMES}<tr><td><input value=Fern><td><input value=Clay></table><table>${NAMES}${IVY}</table>`,
    '/settings': '<table><tr><td><input value=Fern></table>',
    '/nothing': `${filter}<p>No data`,
    '/basket': `<table><tr><td>Ivy<td><input value=2><td>4.50</table>${stock}`,
    '/offers': `<table><tr><td>Ivy<td><input value=2></table><h3>You may also like</h3>${stock}`,
    '/results': `${filter}<h3>Results</h3>${stock}`,
    '/bare': `${form}<table><tr><td>Fern</table>`,
    '/second': form + stock,
    '/bar': '<table width=80><tr><td title=40% bgcolor=green height=9><td></table><table><tr><td>Fern</table>',
    '/two': `${form}${stock}<table>${NAMES}${IVY}</table>`,
  };
  const site = await serve(t, Object.fromEntries(Object.entries(pages).map(([path, page]) => [path, `<h2>Stock</h2>${page}`])));

  assert.deepEqual(await extractEach(t, site, {
    ...Object.fromEntries(Object.keys(pages).map((path) => [path, { table: 'Stock' }])),
    '/nothing': { table: 'Stock', timeout: '1s' },
    '/second': { table: { target: 'Stock', nth: 2 } },
  }), {
    '/form': [fern], '/labelled': [fern], '/headless': ['Fern'], '/editable': [fern], '/settings': ['Fern'], '/second': [fern], '/two': [fern],
    '/bar': ['Fern'], '/nothing': 'target_not_found', '/basket': 'target_ambiguous', '/bare': 'target_ambiguous',
    '/offers': 'target_ambiguous', '/results': [fern],
  });
  const { stdout } = await play(t, site, 'steps: [open: /two, {extract: rows, table: Stock}, open: /basket, {extract: rows, table: Stock}]');
  assert.match(stdout, /stands over 2 tables[^]*nth: 3/);
  assert.match(stdout, /the page has these tables:[^]*table: Plant/);
});

test('a cell without words gives the value that it draws, or the report says that it is blank', async (t) => {
  const style = '<style>.dot { display: inline-block; width: 9px; height: 9px; background: red }</style>';
  const dot = (attributes) => `<span class=dot ${attributes}></span>`;
  const cells = [
    ['<table width=80><tr><td title=40% style="height:1em;background:green"><td></table>', '40%'],
    ['<progress value=30 max=100></progress>', '30'],
    ['<meter value=0.5></meter>', '0.5'],
    [dot('role=progressbar aria-label=Growth aria-valuenow=7'), '7'],
    [dot('aria-valuenow=2 aria-valuetext=Tall'), 'Tall'],
    [dot('aria-label=Healthy'), 'Healthy'],
    ['<svg width=9 height=9><title>Dry</title><circle r=9 /></svg>', 'Dry'],
    [`${dot('title=Wet')}<button title=Water></button>`, 'Wet'],
    [`<a href=/prune>${dot('title=Prune')}</a>`, ''],
    [dot('title=Repot style=cursor:pointer'), ''],
    [dot('title=Edit'), ''],
    [dot('aria-label=Loading...'), ''],
    [dot('title=Potted style=opacity:0'), ''],
    [dot('title=Sun') + dot('title=Shade'), ''],
    [dot('title=Gone hidden style=display:none'), ''],
  ];
  const site = await serve(t, {
    '/': `${style}<table><tr><th>Plant<th>State<th>Hardy<th>Notes<th></tr>
      ${cells.map(([cell]) => `<tr><td>Fern<td>${cell}<td title=Hardy>${dot('')}<td title=Notes class=dot><span></span><td>${dot('')}`).join('')}</table>`,
    '/headless': `${style}<h2>Checks</h2><table><tr><td>Fern<td>${dot('')}<td><a href=/prune>${dot('')}</a></table>`,
  });
  const rows = (await extractEach(t, site, { '/': { table: 'Plant' } }))['/'];
  const { stdout } = await play(t, site, 'steps: [open: /, {extract: rows, table: Plant}, open: /headless, {extract: rows, table: Checks}]');

  assert.deepEqual(rows.map((row) => row.State + row.Notes), cells.map(([, value]) => value));
  assert.deepEqual(stdout.match(/the column .*? rows?/g), [
    'the column "State" is blank in some rows', 'the column "Hardy" is blank in every row', 'the column "column_2" is blank in every row',
  ]);
});

test('a table whose name changes is followed, and one that only looks like it is not', async (t) => {
  const two = (first, second) => paged((page) => (page === 1 ? `<h2>Newest</h2>${first}<a href=?p=2>Next</a>` : `<h2>Older</h2>${second}`));
  const table = (rows) => `<table>${rows}</table>`;
  const site = await serve(t, {
    '/header': two(table(NAMES + FERN), `${table('<tr><th>Menu<tr><td>Home')}<div>${table(NAMES + IVY)}</div>`),
    '/place': two(table('<tr><td>Fern'), `<nav>${table('<tr><td>Home')}</nav>${table('<tr><td>Ivy')}`),
    '/twin': two(`${table(NAMES + FERN)}<h2>Sold</h2>${table(NAMES + IVY)}`, `<h2>Sold</h2>${table(NAMES + IVY)}`),
    '/beyond': two(table(NAMES + FERN), `<aside>${table(NAMES + IVY)}</aside>`),
  });
  const walk = { table: 'Newest', next: 'Next' };

  assert.deepEqual(await extractEach(t, site, {
    '/header': walk, '/place': walk, '/twin': { ...walk, timeout: '2s' }, '/beyond': { table: 'Newest', next_url: '?p=${page}' },
  }), { '/header': [fern, ivy], '/place': ['Fern', 'Ivy'], '/twin': 'target_not_found', '/beyond': [fern] });
});

test('a failure offers lines that can be pasted, in words that last', async (t) => {
  const site = await serve(t, {
    '/': `<h2>3 plants</h2><table><tr><th>#<th>Kind: any<tr><td><td>Fern</table>
      <h2>20 recent sales in May</h2><table><tr><td>Ivy</table><h2>7</h2><table><tr><td>Moss</table>`,
  });
  const { tests } = await play(t, site, `tests:
  - {name: lost, steps: [open: /, {extract: rows, table: Stock, timeout: 1s}]}
  - {name: keyless, steps: [open: /, {extract: rows, table: 3 plants, key: "#"}]}`);
  const lines = tests[0].failure.message.match(/table: .*/g);

  assert.deepEqual(lines.map((line) => line.split('   #')[0]), ['table: "Kind: any"', 'table: contains=recent sales in', 'table: 7']);
  assert.match(tests[1].failure.message, /`required: "#"`/);
  const pasted = await play(t, site, `steps:\n- open: /\n${lines.map((line) => `- extract: rows\n  ${line}\n`).join('')}`);
  assert.deepEqual(pasted.tests[0].steps.slice(1).map((step) => step.extracted.first_rows[0].at(-1)), ['Fern', 'Ivy', 'Moss']);
});

test('like tables of one row under a heading are one list, and a plain list is pointed to `each`', async (t) => {
  const lines = (...rows) => rows.map((row) => `<table>${row}</table>`).join('');
  const site = await serve(t, {
    '/lines': `<h2>Stock</h2><div>${lines(FERN, IVY, FERN)}</div><h2>Sold</h2>${lines(IVY)}`,
    '/named': `<style>table { width: 200px }</style><h2>Stock</h2>${lines(NAMES, FERN, IVY, FERN)}`,
    '/unlike': `<h2>Stock</h2>${lines(FERN, IVY, '<tr><td>Moss')}`,
    '/footers': `<h2>Stock</h2>${lines(NAMES + FERN, IVY, IVY)}`,
    '/list': '<h2>Stock</h2><ol><li>Fern<li>Ivy</ol>',
  });
  const stock = { table: 'Stock' }, unnamed = ({ Plant, Pot }) => ({ column_1: Plant, column_2: Pot });

  assert.deepEqual(await extractEach(t, site, { '/lines': stock, '/named': stock, '/unlike': stock, '/footers': stock }),
    { '/lines': [fern, ivy, fern].map(unnamed), '/named': [fern, ivy, fern], '/unlike': 'target_ambiguous', '/footers': [fern] });
  assert.match((await play(t, site, 'steps: [open: /list, {extract: rows, table: Stock, timeout: 1s}]')).stdout, /callsheet record[^]*each: li/);
});

test('small digits do not join the number before them, and direction marks are not saved', async (t) => {
  const cells = {
    '10<sup>2</sup>': '10²', '10<sup>&minus;<i>3</i></sup> g': '10⁻³ g', '101<sub>2</sub>': '101₂', '$19<sup>99</sup>': '$19⁹⁹', '$19.<sup>99</sup>': '$19.99',
    '$19<sup>.99</sup>': '$19.99', '12<sup>[1]</sup>': '12[1]', '1<sup>st</sup>': '1st', '7<sup hidden>2</sup>': '7', '&lrm;Fern &rlm; &#x2068;Ivy&#x2069;': 'Fern Ivy',
  };
  const site = await serve(t, { '/': `<table><tr><th>Note&lrm;${Object.keys(cells).map((cell) => `<tr><td>${cell}`).join('')}</table>` });

  assert.deepEqual(await extractEach(t, site, { '/': { table: 'Note' } }), { '/': Object.values(cells) });
});

test('a row shows what is under the pointer only if a hover has put it there', async (t) => {
  const site = await serve(t, {
    '/': `<style>td { height: 80px; width: 400px } tr:not(:hover) button { display: none }</style>
      <table><tr><th>Plant<tr><td>Fern <button>Trash</button><tr><td>Moss <button>Trash</button></table>
      <button style="position: absolute; left: 200px; top: 140px" onclick="this.remove()">Close</button>`,
  });
  const read = (value) => `{extract: rows, table: Plant}, {expect_value: "\${rows.1.Plant}", equals: ${value}}`;
  const run = await play(t, site, `
tests:
  - {name: after a click, steps: [open: /, click: Close, see: Trash, ${read('Moss')}]}
  - {name: after a hover, steps: [open: /, hover: Moss, ${read('Moss Trash')}]}`);

  assert.equal(run.status, 0, run.stdout + run.stderr);
});

const rowOf = (tag) => (cells) => `<tr>${cells.split('|').map((cell) => cell.replace(/^(?:(col|row)2 )?/, (_, way) => `<${tag}${way ? ` ${way}span=2` : ''}>`)).join('')}</tr>`;
const grouped = (head, ...groups) =>
  `<table><thead>${head.map(rowOf('th')).join('')}</thead>${groups.map((rows) => `<tbody>${rows.map(rowOf('td')).join('')}</tbody>`).join('')}</table>`;

test('a record that takes several rows is saved as one, with a column for each heading', async (t) => {
  const head = ['No|Plant|Pot', '|Buyer|Day'];
  const one = ['1|Fern|Clay', '|<i>a@b.test</i>|Monday'], two = ['2|Ivy|Tin', '|<i>c@d.test</i>|'];
  const first = { No: '1', ...fern, Buyer: 'a@b.test', Day: 'Monday' }, second = { No: '2', ...ivy, Buyer: 'c@d.test', Day: '' };
  const pages = {
    '/bodies': grouped(head, one, two),
    '/alone': grouped(head, one),
    '/unmarked': grouped(head, [...one, ...two]),
    '/short': grouped(head, one, two.slice(0, 1)),
    '/spanned': grouped(['row2 No|Plant|Pot', 'Buyer|Day'], ['row2 1|Fern|Clay', 'Ada|Monday', 'row2 2|Ivy|Tin', 'Bo|']),
    '/wide': grouped(['col2 Plant|Pot', 'Buyer|Day|Town'], ['col2 Fern|Clay', 'Ada|Monday|Ely'], ['col2 Ivy|Tin', 'Bo|Friday|Rye']),
    '/three': grouped([...head, '|Town|Price'], [...one, '|Ely|4'], [...two, '|Rye|5']),
  };
  const site = await serve(t, { ...pages, '/field': pages['/bodies'] });

  assert.deepEqual(await extractEach(t, site, {
    ...Object.fromEntries(Object.keys(pages).map((path) => [path, { table: 'Plant' }])),
    '/field': { table: 'Buyer', fields: { mail: 'i' } },
  }), {
    '/bodies': [first, second],
    '/alone': [first],
    '/unmarked': [first, second],
    '/short': [first, { ...second, Buyer: '' }],
    '/spanned': [{ ...first, Buyer: 'Ada' }, { ...second, Buyer: 'Bo' }],
    '/wide': [{ ...fern, Buyer: 'Ada', Day: 'Monday', Town: 'Ely' }, { ...ivy, Buyer: 'Bo', Day: 'Friday', Town: 'Rye' }],
    '/three': [{ ...first, Town: 'Ely', Price: '4' }, { ...second, Town: 'Rye', Price: '5' }],
    '/field': [{ ...first, mail: 'a@b.test' }, { ...second, mail: 'c@d.test' }],
  });
});

test('a last page with one record of several rows is read as the first page was', async (t) => {
  const head = ['Plant|Pot', 'Buyer|Day'], record = (plant) => [`<a href=#>${plant}</a>|Clay`, 'Ada|Monday'];
  const site = await serve(t, {
    '/': paged((page) => (page === 1 ? `${grouped(head, record('Fern'), record('Ivy'))}<a href=?p=2>Next</a>` : grouped(head, record('Moss')))),
  });

  assert.deepEqual(await extractEach(t, site, { '/': { table: 'Plant', next: 'Next' } }), {
    '/': ['Fern', 'Ivy', 'Moss'].map((Plant) => ({ Plant, Pot: 'Clay', Buyer: 'Ada', Day: 'Monday' })),
  });
});

test('ordinary rows in groups of two stay records, with a note where they could be lines', async (t) => {
  const pages = {
    '/headings': grouped(['row2 Plant|col2 Sold', 'May|June'], ['row2 Fern|1|2', '3|4'], ['row2 Ivy|5|6', '7|8']),
    '/units': grouped(['Plant|Height', '|cm'], ['Fern|1', 'Moss|2'], ['Ivy|3', 'Oak|4']),
    '/filters': grouped(['Plant|Pot', '<input>|<input>'], ['Fern|Clay', 'Moss|2'], ['Ivy|Tin', 'Oak|4']),
    '/unclear-units': grouped(['row2 Plant|Height', 'cm'], ['row2 Fern|1', 'none'], ['row2 Ivy|3', 'none']),
    '/unclear-names': grouped(['Plant|Unit', 'Name|Price'], ['Fern|1', 'Moss|2'], ['Ivy|3', 'Oak|4']),
    '/unclear-extra': grouped(['No|Plant', '|Price'], ['1|Fern', '|2', '|3'], ['2|Ivy', '|4']),
  };
  const site = await serve(t, pages);
  const found = await extractEach(t, site, Object.fromEntries(Object.keys(pages).map((path) => [path, { table: 'Plant' }])));

  assert.deepEqual(Object.values(found).map((rows) => rows.length), [4, 4, 4, 4, 4, 5]);
  assert.deepEqual(found['/headings'][1], { Plant: 'Fern', 'Sold May': '3', 'Sold June': '4' });
  for (const path of Object.keys(pages)) {
    const { stdout } = await play(t, site, `steps: [open: ${path}, {extract: rows, table: Plant}]`);
    assert.equal(stdout.includes('each row was read as one record'), path.startsWith('/unclear'), path + stdout);
  }
});
