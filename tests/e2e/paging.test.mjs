// Walking from page to page: none read twice, none skipped, and no error taken for the end.
import assert from 'node:assert/strict';
import test from 'node:test';

import { serve } from './support/index.mjs';
import { extractEach, itemsUpTo, paged, twoItems, upTo } from './support/recipes.mjs';

const nextUpTo = (last, page) => (page < last ? `<a href="?p=${page + 1}">Next</a>` : '');
const refuse = (response, status, headers) => void response.writeHead(status, headers).end('<li>Busy');

/** Page 2 of three goes wrong in the given way, so many times. */
function faltering(times, falter, make = (page) => twoItems(page) + nextUpTo(3, page)) {
  return paged((page, response) => (page === 2 && times-- > 0 ? falter(response) : make(page)));
}

const loading = (source, trigger) => `<!doctype html><ul>${twoItems(1)}</ul><button>More</button><script>
  let page = 1;
  const list = document.querySelector('ul'), button = document.querySelector('button');
  async function load() {
    const answer = await fetch('${source}?p=' + (page + 1));
    if (!answer.ok) return;
    list.innerHTML += await answer.text();
    button.hidden = ++page === 3;
  }
  ${trigger}</script>`;
const BY_BUTTON = 'button.onclick = load';
const BY_SCROLL = `document.head.innerHTML = '<style>li { height: 500px }</style>';
  new IntersectionObserver(seen => seen.at(-1).isIntersecting && load()).observe(button)`;

test('a chooser of the page size is not taken for the pager', async (t) => {
  const links = (name, numbers, current) => numbers.map((n) => (n === current ? `<b>${n}</b>` : `<a href="?${name}=${n}">${n}</a>`)).join(' ');
  const pager = (page) => links('p', [1, 2, 3], page);
  const [few, many] = [links('size', [2, 3], 2), links('size', [10, 20, 50], 10)];
  const beside = {
    '/after': (page) => `<p>${pager(page)}</p><p>${few}</p>`,
    '/inside': (page) => `<div class=pagination><span>${few}</span> ${pager(page)} <span>${many}</span></div>`,
    '/flat': (page) => `<div class=pagination>${pager(page)} Per page: ${many}</div>`,
    '/named': (page) => `<p>${pager(page)}</p><div class=pagination-size>${many}</div>`,
    '/onward': (page) => `<p>Showing page ${page} of three: ${links('p', [1, 2, 3].slice(page === 1 ? 1 : page - 2), page)}</p>`,
    '/window': (page) => `<p>Show page: ${links('p', page === 1 ? [1, 2] : [2, 3], page)}</p>`,
  };
  const alone = { '/few': () => `<p>Per page: ${few}</p>`, '/many': () => `<div class=pagination>${many}</div>` };
  const each = (pages, make) => Object.fromEntries(Object.entries(pages).map(([path, page]) => [path, make(page)]));
  const site = await serve(t, each({ ...beside, ...alone }, (foot) => paged((page) => twoItems(page) + foot(page))));

  assert.deepEqual(await extractEach(t, site, each({ ...beside, ...alone }, () => ({ next: 'numbered' }))),
    { ...each(beside, () => itemsUpTo(6)), ...each(alone, () => itemsUpTo(2)) });
  assert.deepEqual(site.requests.filter(({ url }) => url.includes('size=')), []);
});

test('a pager is followed to the true end', async (t) => {
  const block = (page) => upTo(3).map((n) => n + 3 * Math.floor((page - 1) / 3)).filter((n) => n <= 5)
    .map((n) => (n === page ? `<b>${n}</b>` : `<a href="?p=${n}">${n}</a>`)).join(' ');
  const site = await serve(t, {
    '/modal': paged((page) => `${twoItems(page)}${nextUpTo(3, page)}<dialog>Subscribe</dialog><script>document.querySelector('dialog').showModal()</script>`),
    '/ring': paged((page) => `${twoItems(page)}<a href="?p=${page % 3 + 1}">Next</a>`),
    '/class': paged((page) => `${twoItems(page)}<p class="${page === 3 ? 'page-item disabled' : ''}"><a href="?p=${page + 1}">Next</a></p>`),
    '/blank': paged((page) => `<base target=_blank>${twoItems(page)}${nextUpTo(3, page)}`),
    '/posted': paged((page) => `${twoItems(page)}<form method=post action="?p=${page + 1}"><button ${page === 3 ? 'disabled' : ''}>Next</button></form>`),
    '/handled': `<ul>${twoItems(1)}</ul><a href=/handled>Next</a><script>let page = 1; const twoItems = ${twoItems};
      onclick = event => { event.preventDefault(); document.querySelector('ul').innerHTML = twoItems(++page); event.target.hidden = page === 3; }</script>`,
    '/resting': `<ul>${twoItems(1)}</ul><button>Next</button><script>let page = 1; const twoItems = ${twoItems};
      onclick = ({target}) => { document.querySelector('ul').innerHTML = twoItems(++page); target.disabled = true;
        if (page < 3) setTimeout(() => { target.disabled = false; }, 1300); }</script>`,
    '/renamed': paged((page) => `${twoItems(page)}<div class=pagination><b>1</b> <a href="?p=2">2</a> <a href="?p=2">Onward</a></div>`),
    '/alike': paged((page) => `${twoItems(page < 3 ? 1 : 2)}<div><p>${block(page)}</p><p><a href=#export>Export <span>(137)</span></a></p></div>`.replace(/<a href="\?p=[45]">.<.a>/g, '')),
    '/zero': paged((page) => (page > 2 ? '' : `${twoItems(page + 1)}<b>1</b> <a href="?p=1">2</a>`)),
    '/single': `${twoItems(1)}<div class=pagination><b>1</b></div><a href=/other rel=next>A later post</a>`,
    '/blocks': paged((page) => `${twoItems(page)}<div>${block(page)} ${page <= 3 ? '<a href="?p=4">»</a>' : ''}</div>`),
    '/gap': paged((page) => `${twoItems(page)}<div class=pagination>${[1, 2, 9].map((n) => `<a href="?p=${n}">${n}</a>`).join(' ')}</div>`),
    '/wall': paged((page) => (page < 3 ? twoItems(page) + nextUpTo(9, page) : 'Nothing more')),
    '/ends': paged((page, response) => (page > 3 ? refuse(response, 404) : twoItems(page))),
  });
  const byNext = ['/modal', '/ring', '/class', '/blank', '/posted', '/handled', '/resting'];

  assert.deepEqual(await extractEach(t, site, {
    ...Object.fromEntries(byNext.map((path) => [path, { next: 'Next' }])),
    '/blocks': { next: 'numbered' },
    '/gap': { next: 'numbered' },
    '/renamed': { next: 'Next' },
    '/single': { next: 'Next' },
    '/alike': { next: 'numbered' },
    '/alike?menu': { each: 'span', next: 'numbered' },
    '/zero?p=0': { next_url: '?p=${page}' },
    '/zero?p=0&renamed': { next: 'Next' },
    '/wall': { next: 'Next', timeout: '2s' },
    '/wall?known': { next: 'Next', until: { see: 'Nothing more' } },
    '/ends': { next_url: '?p=${page}' },
  }), {
    ...Object.fromEntries(byNext.map((path) => [path, itemsUpTo(6)])),
    '/blocks': itemsUpTo(10),
    '/gap': 'pages_skipped',
    '/renamed': 'pages_skipped',
    '/single': itemsUpTo(2),
    '/alike': [...itemsUpTo(2), ...itemsUpTo(4)],
    '/alike?menu': 'field_missing',
    '/zero?p=0': itemsUpTo(6),
    '/zero?p=0&renamed': 'pages_skipped',
    '/wall': 'too_few_rows',
    '/wall?known': itemsUpTo(4),
    '/ends': itemsUpTo(6),
  });
});

/** A page whose buttons run `onPress`, with `page` already counted up. */
const scripted = (onPress, buttons = '<button>Next</button>') => `<!doctype html><ul>${twoItems(1)}</ul>${buttons}<script>
  let page = 1;
  const twoItems = ${twoItems}, list = document.querySelector('ul');
  onclick = async () => {
    page++;
    for (const button of document.querySelectorAll('button')) button.disabled = page === 3;
    ${onPress};
  };</script>`;
const SWAP = 'list.innerHTML = twoItems(page)';

test('the way on is told from others of its name', async (t) => {
  const spoken = (page) => (page < 3 ? `<a href="?p=${page + 1}"><span style="position: absolute; width: 1px; height: 1px; overflow: hidden;
    clip: rect(1px, 1px, 1px, 1px)">Next page</span><span aria-hidden=true>&rsaquo;</span></a>` : '');
  const pages = {
    '/spoken': paged((page) => twoItems(page) + spoken(page)),
    '/spoken-twice': paged((page) => `<p>Page <input value=${page}> ${spoken(page)}</p>${twoItems(page)}<p>${page} of 3 ${spoken(page)}</p>`),
    '/arrow': scripted(SWAP, '<button aria-label="Go to next page">›</button>'),
    '/twice': scripted(SWAP, '<p><button>Next</button></p>'.repeat(2)),
    '/carousel': paged((page) => `<button>Next</button>${twoItems(page)}<nav class=pagination>${nextUpTo(3, page)}</nav>`),
  };
  const each = (value) => Object.fromEntries(Object.keys(pages).map((path) => [path, value]));

  assert.deepEqual(await extractEach(t, await serve(t, pages), each({ next: 'Next' })), each(itemsUpTo(6)));
});

test('rows are not taken twice, nor from outside the list', async (t) => {
  const sendTo = (location) => paged((page, response) => (page > 3 ? refuse(response, 302, { location }) : twoItems(page)));
  const site = await serve(t, {
    '/adds': scripted('list.innerHTML += twoItems(page)'),
    '/longer': paged((page) => upTo(page).map(twoItems).join('') + nextUpTo(3, page)),
    '/clamped': paged((page) => twoItems(Math.min(page, 3))),
    '/tail': paged((page) => (page > 3 ? '<li>Item 6' : twoItems(page))),
    '/out': sendTo('/front'),
    '/renamed': paged((page, response) => (page > 1 ? refuse(response, 302, { location: '/second20' }) : twoItems(1))),
    '/second20': twoItems(2) + twoItems(3),
    '/front': '<li>About us',
    '/walled': sendTo('/login'),
    '/login': 'Sign in',
    '/sorry': scripted(`await fetch('/down'); list.innerHTML = '<li>Sorry'; document.querySelector('button').remove()`),
    '/down': paged((page, response) => refuse(response, 500)),
    '/advert': '<li><b>a</b><li><b>a</b><li>Advert',
  });
  const counting = { next_url: '?p=${page}' }, firstTwo = { fields: { name: 'b' }, max_rows: 2 };
  const { '/clamped': clamped, ...others } = await extractEach(t, site, {
    '/adds': { next: 'Next' },
    '/longer': { load_more: 'Next' },
    '/clamped': { ...counting, max_pages: 5, fields: { name: '.', source: { page: 'url' } } },
    '/tail': counting,
    '/out': counting,
    '/renamed': counting,
    '/walled': counting,
    '/sorry': { next: 'Next' },
    '/advert': firstTwo,
    '/advert?keyed': { ...firstTwo, key: 'name' },
  });

  assert.deepEqual(clamped.map((row) => row.name), itemsUpTo(6));
  assert.deepEqual(others, {
    ...Object.fromEntries(['/adds', '/longer', '/tail', '/out', '/renamed'].map((path) => [path, itemsUpTo(6)])),
    '/walled': 'navigation_failed',
    '/sorry': 'error_status',
    '/advert': ['a', 'a'],
    '/advert?keyed': 'field_missing',
  });
});

test('rows that come after the page has settled are waited for', async (t) => {
  const later = (action) => `setTimeout(() => { ${action} }, 1200)`;
  const site = await serve(t, {
    '/late': scripted(later(SWAP)),
    '/placeholder': scripted(`list.innerHTML = '<li>Loading…'; ${later(SWAP)}`),
    '/endless': `<!doctype html><style>li { height: 500px }</style><ul>${twoItems(1)}</ul><p>Loading...</p><script>
      const sign = document.querySelector('p');
      new IntersectionObserver(seen => seen.at(-1).isIntersecting &&
        ${later(`sign.remove(); document.querySelector('ul').innerHTML += '${twoItems(2)}'`)}).observe(sign)</script>`,
  });
  const twoPages = { next: 'Next', max_pages: 2 };

  assert.deepEqual(await extractEach(t, site, { '/late': twoPages, '/placeholder': twoPages, '/endless': { load_more: 'scroll', max_pages: 2 } }),
    { '/late': itemsUpTo(4), '/placeholder': itemsUpTo(4), '/endless': itemsUpTo(4) });
});

test('a list does not end while its rows are on their way, whatever else stays open', async (t) => {
  const endless = (script) => `<!doctype html><style>li { height: 500px }</style><ul>${twoItems(1)}</ul><script>
    const add = html => document.querySelector('ul').insertAdjacentHTML('beforeend', html);
    const stream = async address => {
      for (const reader = (await fetch(address)).body.getReader();;) {
        const {value} = await reader.read();
        if (!value) break;
        add(new TextDecoder().decode(value));
      }
    };
    const onFirstScroll = work => addEventListener('scroll', work, {once: true});
    ${script}</script>`;
  const begin = (response) => response.writeHead(200, { 'Content-Type': 'text/html' }).write(' ');
  const site = await serve(t, {
    '/streamed': endless('onFirstScroll(() => stream("/slow"))'),
    '/slow': (request, response) => void [begin(response), setTimeout(() => response.end(twoItems(2)), 4500)],
    '/stalled': endless('onFirstScroll(() => stream("/never"))'),
    '/never': (request, response) => begin(response),
    '/listening': endless('stream("/never")'),
    '/polling': endless('stream("/turn/1"); onFirstScroll(() => stream("/turn/2"))'),
    '/turn/1': (request, response) => begin(response),
    '/turn/2': (request, response) => begin(response),
    '/tracked': endless('onFirstScroll(() => fetch("/unread"))'),
    '/unread': (request, response) => response.writeHead(200, { 'Cache-Control': 'no-store' }).end('Counted'),
  });
  const scroll = { load_more: 'scroll' };

  assert.deepEqual(await extractEach(t, site, {
    '/streamed': scroll, '/stalled': { ...scroll, timeout: '4s' }, '/listening': scroll, '/polling': scroll, '/tracked': scroll,
  }), { '/streamed': itemsUpTo(4), '/stalled': 'timeout', '/listening': itemsUpTo(2), '/polling': itemsUpTo(2), '/tracked': itemsUpTo(2) });
});

test('a list that listens to the wheel alone is moved by it', async (t) => {
  const pane = (script) => `<!doctype html><style>li { height: 50px } ul { margin: 0 }</style>
    <div id=pane style="height: 200px; overflow: hidden"><ul id=list></ul></div><script>
    const items = (from, to) => Array.from({length: to - from}, (_, n) => '<li>Item ' + (from + n + 1)).join('');
    let offset = 0;
    pane.onwheel = event => { event.preventDefault(); draw(event.deltaY); };
    ${script}; draw(0)</script>`;
  const site = await serve(t, {
    '/adding': pane('function draw() { list.innerHTML = items(0, offset = Math.min(offset + 2, 4)); }'),
    '/virtual': pane(`function draw(by) {
      offset = Math.min(offset + by, 400);
      const first = Math.floor(offset / 50);
      list.innerHTML = items(first, Math.min(first + 5, 12));
      list.style.translate = '0 ' + (first * 50 - offset) + 'px';
    }`),
    '/sliding': pane(`function draw(by) {
      pane.scrollTop += by;
      if (pane.scrollTop + 200 >= list.offsetHeight) list.innerHTML = items(0, offset = Math.min(offset + 10, 20));
    }`),
  });
  const scroll = { load_more: 'scroll' };

  assert.deepEqual(await extractEach(t, site, { '/adding': scroll, '/virtual': scroll, '/sliding': scroll }),
    { '/adding': itemsUpTo(4), '/virtual': itemsUpTo(12), '/sliding': itemsUpTo(20) });
});

test('a busy server is tried again, and then fails the step', async (t) => {
  const breakOff = (response) => void response.writeHead(200, { 'Content-Type': 'text/html' }).write(`<li>Half${' '.repeat(5000)}`, () => response.destroy());
  const site = await serve(t, {
    '/busy': faltering(2, (response) => refuse(response, 503)),
    '/mute': faltering(1, (response) => void response.writeHead(429).end()),
    '/dropped': faltering(3, (response) => void response.destroy()),
    '/half': faltering(1, breakOff),
    '/counted': faltering(1, (response) => refuse(response, 429, { 'Retry-After': '1' }), (page) => twoItems(Math.min(page, 3))),
    '/tomorrow': faltering(1, (response) => refuse(response, 429, { 'Retry-After': new Date(Date.now() + 864e5).toUTCString() })),
    '/denied': faltering(1, (response) => refuse(response, 403)),
    '/button': loading('/button-rows', BY_BUTTON),
    '/button-rows': faltering(1, (response) => refuse(response, 503), twoItems),
    '/scroll': loading('/scroll-rows', BY_SCROLL),
    '/scroll-rows': faltering(1, (response) => refuse(response, 503), twoItems),
'/skipping': loading('/skipping-rows', 'button.onclick = () => load().then(() => page++)'),
    '/skipping-rows': faltering(1, (response) => refuse(response, 503), twoItems),
    '/swapping': loading('/swapping-rows', BY_BUTTON).replace('+=', '='),
    '/swapping-rows': faltering(1, (response) => refuse(response, 503), twoItems),
    '/shell': paged((page) => `<ul></ul>${nextUpTo(3, page)}<script>fetch('/shell-rows?p=${page}')
      .then(async answer => answer.ok && (document.querySelector('ul').innerHTML = await answer.text()))</script>`),
    '/shell-rows': faltering(1, (response) => refuse(response, 429), twoItems),
    '/stuck': loading('/stuck-rows', BY_SCROLL),
    '/stuck-rows': faltering(99, (response) => refuse(response, 500), twoItems),
  });
  const mended = ['/busy', '/mute', '/dropped', '/half', '/counted', '/button', '/scroll', '/swapping', '/shell'];

  assert.deepEqual(await extractEach(t, site, {
    ...Object.fromEntries([...mended, '/tomorrow', '/denied'].map((path) => [path, { next: 'Next' }])),
    '/counted': { next_url: '?p=${page}' },
    '/button': { load_more: 'More' },
    '/skipping': { load_more: 'More' },
    '/swapping': { next: 'More' },
    '/scroll': { load_more: 'scroll' },
    '/stuck': { load_more: 'scroll' },
  }, { timeout: '30s' }), {
    ...Object.fromEntries(mended.map((path) => [path, itemsUpTo(6)])),
    '/tomorrow': 'error_status',
    '/denied': 'error_status',
    '/stuck': 'error_status',
    '/skipping': 'error_status',
  });
});

test('a list that grows gives each row once', async (t) => {
  const site = await serve(t, {
    '/columns': `<div style="display: flex"><ul><li>Item 1</ul><ul><li>Item 2</ul></div><button onclick="this.remove();
      document.querySelectorAll('ul').forEach((list, n) => list.insertAdjacentHTML('beforeend', '<li>Item ' + (n + 3)))">More</button>`,
    '/equal': `<!doctype html><body style="height: 4000px"><script>(onscroll = () => {
      const first = Math.floor(scrollY / 100);
      document.body.innerHTML = Array.from({length: Math.min(9, 40 - first)}, (_, n) => '<li style="position: absolute; top: ' + (first + n) * 100 + 'px">Same').join('');
    })()</script>`,
  });

  assert.deepEqual(await extractEach(t, site, { '/columns': { load_more: 'More' }, '/equal': { load_more: 'scroll' } }),
    { '/columns': itemsUpTo(4), '/equal': Array(40).fill('Same') });
});

test('follow reads each page once, and never the one before', async (t) => {
  const list = (...links) => links.map((link) => `<li><a href="${link}">Link</a>`).join('');
  const site = await serve(t, {
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/item': paged((page) => `<h1>Item ${page}</h1>`),
    '/shared': list('/item?p=1', '/item?p=2', '/item?p=1'),
    '/file': list('/item?p=3', '/answer?attachment=a.bin'),
    '/forbidden': list('/private'),
    '/sent-on': list('/answer?location=/private/too'),
    '/private/too': '<h1>Secret</h1>',
  });
  const recipe = { fields: { link: { css: 'a', attribute: 'href' } }, follow: { url: 'link', fields: { name: 'h1' }, parallel: 1 } };
  const { '/shared': rows, ...failures } =
    await extractEach(t, site, { '/shared': recipe, '/file': recipe, '/forbidden': recipe, '/sent-on': recipe });
  const times = (url) => site.requests.filter((request) => request.url === url).length;

  assert.deepEqual(rows.map((row) => row.name), ['Item 1', 'Item 2', 'Item 1']);
  assert.deepEqual(failures, { '/file': 'navigation_failed', '/forbidden': 'forbidden_by_robots', '/sent-on': 'forbidden_by_robots' });
  assert.deepEqual([times('/item?p=1'), times('/private')], [1, 0]);
});

test('the tabs that follow opens early neither hold up a walk nor outlast its failure', async (t) => {
  const linked = (page) => [2 * page - 1, 2 * page].map((n) => `<li><a href="/own?p=${n}">Item ${n}</a></li>`).join('');
  const site = await serve(t, {
    '/rows': paged((page) => (page > 3 ? '' : linked(page))),
    '/scrolled': loading('/rows', BY_SCROLL).replace(twoItems(1), linked(1)),
    '/broken': faltering(1, (response) => refuse(response, 500), (page) => linked(page) + nextUpTo(3, page)),
    '/own': paged((number) => `<h1>Item ${number}</h1>`),
  });
  const following = { fields: { link: { css: 'a', attribute: 'href' } }, follow: { url: 'link', fields: { name: 'h1' } } };
  const saved = await extractEach(t, site, {
    '/scrolled': { ...following, load_more: 'scroll' },
    '/broken': { ...following, next: 'Next' },
  });

  assert.deepEqual(saved['/scrolled'].map(({ name }) => name), itemsUpTo(6));
  assert.equal(saved['/broken'], 'error_status');
  assert.equal(site.requests.filter(({ path }) => path === '/own').length, 6);
});
