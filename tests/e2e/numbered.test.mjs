// What a list's page numbers tell a walk, whether or not it goes by them.
import assert from 'node:assert/strict';
import test from 'node:test';

import { play, serve } from './support/index.mjs';
import { extractEach, itemsUpTo, paged, twoItems, upTo } from './support/recipes.mjs';

const link = (number, text = number) => `<a href="?p=${number}">${text}</a>`;
const numbers = (page, list = upTo(4)) => list.map((n) => (n === page ? `<span>${n}</span>` : link(n))).join(' ');
const list = (foot) => paged((page) => `<ul>${twoItems(page)}</ul>${foot(page)}`);

test('page numbers show up a Next that skips pages or stops short', async (t) => {
  const site = await serve(t, {
    '/marked': list((page) => `<p>${page > 1 ? link(page - 1, 'Back') : ''} ${numbers(page)} ${page < 4 ? `${link(page + 1, 'Next')} ${link(4, 'Last')}` : ''}</p>`),
    '/unmarked': list(() => `<p>${upTo(4).map((n) => `<button onclick="location = '?p=${n}'">${n}</button>`).join('')}</p>`),
    '/aside': list((page) => `${page < 4 ? link(page + 1, 'Next') : ''}<aside><p class=pagination>${numbers(1).replaceAll('?p', '?page')}</p></aside>`),
  });

  assert.deepEqual(await extractEach(t, site, {
    '/marked?two': { next: '2' },
    '/marked?one': { next: '1' },
    '/marked?last': { next: 'Last' },
    '/marked?next': { next: 'Next' },
    '/marked?p=2': { next: 'Back' },
    '/unmarked': { next: '2' },
    '/aside': { next: 'Next' },
  }), {
    '/marked?two': 'pages_skipped',
    '/marked?one': 'pages_skipped',
    '/marked?last': 'pages_skipped',
    '/marked?next': itemsUpTo(8),
    '/marked?p=2': ['Item 3', 'Item 4', 'Item 1', 'Item 2'],
    '/unmarked': 'pages_skipped',
    '/aside': itemsUpTo(8),
  });
});

test('numbers are followed past the end of a block, and from inside their table', async (t) => {
  const block = (page) => numbers(page, page < 3 ? [1, 2] : [3, 4]);
  const site = await serve(t, {
    '/outside': list((page) => `<div><p>${block(page)}</p>${page < 3 ? '<a href="?p=3" aria-label="Next page">❯</a>' : link(9, 'Next story')}</div>`),
    '/dots': list((page) => `<p>${block(page)} ${page < 3 ? `<button disabled>…</button> ${link(3, '›')}` : ''}</p>`),
    '/grid': paged((page) => `<table><tr><th>Name<th>Id<tr><td>Item ${page}<td>x<tr><td colspan=2>${numbers(page)}</table>`),
  });

  assert.deepEqual(await extractEach(t, site, {
    '/outside': { next: 'numbered' },
    '/dots': { next: 'numbered' },
    '/grid': { table: 'Name', next: 'numbered' },
  }), { '/outside': itemsUpTo(8), '/dots': itemsUpTo(8), '/grid': itemsUpTo(4).map((Name) => ({ Name, Id: 'x' })) });
});

test('a pager without page numbers fails `numbered`, with the line that works', async (t) => {
  const sized = (rel) => list((page) => `<div class=pager>View (${page < 3 ? `<a ${rel} href="?p=${page + 1}">next 20</a>` : 'next 20'})
    (<span>20</span> | <a href="?limit=50">50</a> | <a href="?limit=100">100</a>)</div>`);
  const site = await serve(t, { '/declared': sized('rel=next'), '/worded': sized(''), '/numbers': list((page) => `<p>${numbers(page)}</p>`) });
  const tests = [['/declared', 'numbered'], ['/worded', 'numbered'], ['/declared', 'Next'], ['/numbers', 'Next']]
    .map(([open, next], index) => ({ name: `walk ${index}`, steps: [{ open }, { extract: 'rows', each: 'li', fields: { name: '.' }, next }] }));
  const run = await play(t, site, JSON.stringify({ tests }));

  assert.deepEqual(run.tests.map(({ failure }) => /write `next: (.*?)`/.exec(JSON.stringify(failure))?.[1]), ['next 20', 'next 20', 'next 20', 'numbered']);
  assert.deepEqual(await extractEach(t, site, { '/declared': { next: 'next 20' } }), { '/declared': itemsUpTo(6) });
});
