// Recording what a real pointer and keyboard do on a screen, and running what was written.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { eventually, runCallsheet, serve, startCallsheet, startDesktop, temporaryFolder } from './support/index.mjs';

// Each page keeps telling where its elements and the toolbar's buttons are on the screen.
const LOCATOR = `<script>
  (async function locate() {
    await new Promise(requestAnimationFrame);
    const border = (outerWidth - innerWidth) / 2, left = screenX + border, top = screenY + outerHeight - innerHeight - border;
    const places = { title: document.title };
    for (const element of document.querySelectorAll('[data-at]')) {
      const box = element.getBoundingClientRect();
      places[element.dataset.at] = [left + box.x + Math.min(box.width / 2, 20), top + box.y + box.height / 2];
    }
    ['See', 'Extract', 'Pages', 'Hover', 'Undo', 'Move'].forEach((name, index) => {
      places[name] = [left + innerWidth - 412 + 72 * index, top + innerHeight - 35];
      places['high ' + name] = [places[name][0], top + 58];
    });
    navigator.sendBeacon('/places', JSON.stringify(places));
    setTimeout(locate, 50);
  })();
</script>`;

const page = (title, body) => `<!doctype html><title>${title}</title><body style="font: 16px sans-serif">${body}${LOCATOR}`;

const stockPage = (pager, ...plants) => page('Stock', `<nav>${pager}</nav><h1>Stock</h1>
  <ul>${plants.map((plant) => `<li data-at="row">${plant}`).join('')}</ul><nav>${pager}</nav>`);

let finishSlowPage, lastTicket = 76;

const PAGES = {
  '/places': (request, response) => response.writeHead(204).end(),
  '/': page('Sign in', `<form action="/orders" method="post">
    <label>Email: * <input data-at="email" name="email"></label> <label>Password <input type="password" name="word"></label>
    <label>Plan <select name="plan"><option>Free<option>Pro</select></label>
    <label data-at="remember"><input type="checkbox" name="remember"> Remember me</label>
    <input placeholder="Code" data-at="code" name="code"> <button>Sign in</button></form>
    <input type="checkbox" id="forged"> <input id="victim"> <script>
      forged.click(); victim.focus(); document.execCommand('insertText', false, 'forged'); victim.blur();
      for (const type of ['pointerdown', 'pointerup']) forged.dispatchEvent(new PointerEvent(type, { bubbles: true }));
      window.callsheetTell?.('{"step": "reload"}');
    </script>`),
  '/orders': page('Orders', `<h1 data-at="welcome">Welcome back</h1><h2>Orders</h2>
    <table><tr><th>Month<th>Total<th>
    <tr><td>March<td data-at="table">5<td><button>Delete</button>
    <tr><td>April<td>7<td><b>€2</b> <button data-at="delete" onclick="this.blur(); if (confirm('Sure?')) fetch('/answer?deleted')">Delete</button></table>
    <h2>Plants</h2><ul><li class="plant"><a href="/fern">Fern</a> <span class="price" data-at="list">4</span>
    <li class="plant"><a href="/ivy">Ivy</a> <span class="price">6</span></ul>
    <a data-at="export" href="/answer?attachment=orders-2026.csv">Export</a>
    <a data-at="help" href="/help" target="_blank">Help</a>`),
  '/changes': page('Changes', `<style>@media (min-width: 1100px) { button { display: none } }</style><button data-at="menu">Menu</button>
    <h2>3 most recent changes</h2><table><tr><th>#<th>Status<tr><td>1<td data-at="cell">Open</table>`),
  '/help': page('Help', `<a data-at="part" href="#part">Contents</a>
    <button data-at="more" onclick="history.pushState(0, '', '?more')">More</button>
    <button data-at="return" onclick="history.back()">Return</button>
    <button data-at="attach" onclick="this.blur(); chooser.click()">Attach</button>
    <input type="file" id="chooser" hidden onchange="fetch('/answer?chosen=' + this.files[0].name)">`),
  '/board': page('Board', `<ul><li><input type="checkbox" data-at="milk"> <span>Buy milk</span><li><input type="checkbox"> <span>Buy tea</span></ul>
    <h2>Billing</h2><label>City <input></label><h2>Shipping</h2><label>City <input data-at="city"></label>
    <p><button>Add</button> <button data-at="add">Add</button> <button class="cog" data-at="cog" style="padding: 12px"></button>
    <div contenteditable aria-label="Notes" data-at="notes" style="height: 40px"></div>
    <iframe data-at="frame" src="{{site_b}}/framed"></iframe>
    <p><a href="/about" data-at="about">About</a> <button data-at="edit" onclick="editor.showModal()">Edit</button>
    <dialog id="editor"><p data-at="saved">All saved 13:23:17</p></dialog>`),
  '/framed': '<body style="margin: 0"><button style="width: 100%; height: 100vh">Pay</button><script>fetch("/answer?framed")</script>',
  '/restless': '<meta http-equiv="refresh" content="0; url=/restless/form">',
  '/restless/form': '<form action="/restless/reload"><input name="q" value="a b"></form><script>document.forms[0].submit()</script>',
  '/restless/reload': `<script>
    const turn = (sessionStorage.turn = Number(sessionStorage.turn ?? 0) + 1);
    onload = () => setTimeout(() => (turn > 1 ? (location = '{{site_b}}/restless/header') : location.reload()));</script>`,
  '/restless/header': (request, response) => response.writeHead(200, { Refresh: '0; url=/restless/frame' }).end('Wait'),
  '/restless/frame': '<iframe sandbox="allow-scripts allow-top-navigation" src="{{site_a}}/restless/top"></iframe>',
  '/restless/top': '<script>top.location = "{{site_a}}/orders"</script>',
  '/index': page('Index', `<ul class="index">
    <li class="closed"><div><a class="folder" href="/beds"><strong data-at="beds">beds</strong></a> <i>new</i></div>
    <li class="closed"><div><a class="folder" href="/pots"><strong>pots</strong></a></div>
      <ul class="index"><li class="leaf"><div><a class="page" href="/clay">clay</a></div></ul>
    <li class="leaf"><div><a class="page" href="/plants">plants</a></div></ul>`),
  '/stock': stockPage('<a data-at="next" href="/stock/2">Next ›</a> <b>1</b> <a data-at="two" href="/stock/2">2</a>', 'Fern', 'Ivy'),
  '/stock/2': stockPage('<a href="/stock">1</a> <b>2</b>', 'Moss', 'Palm'),
  '/feed': page('Feed', `<textarea aria-label="Note" data-at="note"></textarea><ul id="list"><li data-at="row">Fern<li>Ivy</ul>
    <button data-at="more" onclick="list.innerHTML += '<li>Moss'; this.remove()">Show more</button>`),
  '/cells': page('Cells', `<table><tr><th>Title<th>Copies<th>Price<tr><td>Emma<td><input><td><input><tr><td>Walden<td><input><td><input data-at="price"></table>
    <select multiple aria-label="Tags" ondblclick="fetch('/answer?moved=' + value)"><option>Fiction<option data-at="option">Poetry</select>`),
  '/values': page('Values', `<table><tr><td>Status:<td data-at="status">Review<td>Severity:<td>Low<td>Priority:<td data-at="priority">Low</table>
    <section><h2>People</h2><div><div>Owner:</div><div><span><a href="#" data-at="owner">Ada</a></span></div></div></section>
    <section><h2>Reminder</h2><p><b>Owner:</b> Bob</section><dl><dt>Due<dd data-at="due">Monday 13:23</dl>
    <table><tr><th>#<th>Plant<th>Soil<tr><td>1<td data-at="plant">Fern<td data-at="soil">Clay<tr><td>2<td>Ivy<td>Sand</table>`),
  '/editor': page('Editor', `<input aria-label="Subject" value="Hello" data-at="subject"> <iframe></iframe> <iframe title="Message" data-at="message"></iframe>
    <button data-at="send" onclick="fetch('/answer?sent=' + [...frames[1].document.body.children].map((line) => line.textContent))">Send</button><script>
      onload = () => [frames[0], frames[1]].forEach(({ document }) => {
        document.write('<body contenteditable style="margin: 0; height: 100vh"><p><br></p></body>');
        document.close();
        document.onpaste = (event) => {
          event.preventDefault();
          setTimeout((text) => document.body.lastChild.append(text), 0, event.clipboardData.getData('text'));
        };
      });
    </script>`),
  '/tickets': page('Tickets', `<form action="/tickets/show"><input aria-label="Number" name="id" data-at="number"> <button data-at="go">Go</button></form>`),
  '/tickets/show': (request, response) => {
    response.writeHead(302, { Location: `/ticket?id=${/id=(\d+)/.exec(request.url)?.[1] ?? ++lastTicket}` }).end();
  },
  '/ticket': page('Ticket', `<p data-at="news" id="news"></p><script>news.append('Ticket ' + location.search.slice(4) + ' is in the queue')</script>`),
  '/app': page('App', `<button data-at="new" onclick="location.search = 'new'">New</button><script>
      if (location.search) document.querySelector('button').onpointerover = ({ target }) => setTimeout(() => {
        target.insertAdjacentHTML('afterend', '<div style="position: absolute"><button data-at="save">Save</button></div>');
      }, 100, target.onpointerover = null);
    </script>`),
  '/covered': page('Covered', `<form action="/data"><table><tr><th>Password<td><input type="password" name="auth[password]" data-at="word"></table>
    <button data-at="save" style="position: fixed; right: 30px; bottom: 25px">Save</button></form>`),
  '/data': page('Data', `<h1>Select plant to change</h1><ul id="list"><li data-at="row">Fern<li>Ivy</ul><p data-at="blank" style="height: 40px"></p>
    <a data-at="more" href="?page=1" onclick="list.innerHTML += '<li>Moss'; this.remove(); return false">Load more data</a> <a data-at="again" href="/feed">Feed</a>`),
  '/log': page('Log', `<h1>Sizes</h1><ol>${['Fern', 'Ivy'].map((name, index) => `<li><a href="/h/${name}">hist</a> <a href="/by/${index}">u${index}</a>
    <a data-at="${name}" href="/${name}">${name}</a> ${index ? '' : '<i class="note">Repotted</i>'}`).join('')}</ol>
    ${[['Moss', 'Palm'], ['Sage']].map((day) => `<h2>Changes</h2><div>${day.map((name) => `<table class="line"><tr><td><a href="/d/${name}">diff</a>
    <td><a href="/${name}">${name}</a> <b data-at="${name}">edited</b></table>`).join('')}</div>`).join('')}`),
  '/posts': page('Posts', `<style>tr:not(:hover) div { position: relative; left: -9999em }</style><table>${['Alpha', 'Beta', 'Gamma'].map((name) => `
    <tr><td><div><a href="/about">Edit</a> <button data-at="trash ${name}" onclick="fetch('/answer?trashed=${name}'); this.closest('tr').remove()">Trash</button></div>
    <td><a href="/${name}" data-at="${name}">${name}</a><td>Ada`).join('')}</table>`),
  '/lone': page('Lone', `<style>ol li:not(:hover) :is(button, span) { visibility: hidden }</style>
    <table><tr><th>Plant<th><tr><td><a data-at="name" href="#">Fern</a><td>Clay <button>Edit</button> <button data-at="water">Water</button></table>
    <ol oncontextmenu="return false">${['Ivy', 'Moss'].map((name) => `<li><b data-at="${name}">${name}</b>
      <button data-at="more ${name}">More</button> <span draggable="true" data-at="move ${name}">Move</span>`).join('')}</ol>
    <p data-at="bin" ondragover="return false" ondrop="return false">Compost</p>`),
  '/login': page('Login', `<input aria-label="Login" autofocus><label for="word" style="display: block">Password
    <a href="/about" style="float: right" tabindex="-1">Lost password</a></label><input type="password" id="word">`),
  '/menus': page('Menus', `<style>menu li { position: relative; width: 90px } menu ul, #tools { position: absolute; left: 90px; top: 0; margin: 0; padding: 0 }
    menu li:not(:hover) > ul { display: none } tr:not(:hover) button { opacity: 0 }</style>
    <a href="#">Status</a> <button>Export</button> <p data-at="issue" oncontextmenu="setTimeout(() => (actions.hidden = false), 100); return false">Cannot log in</p>
    <menu id="actions" hidden><li><a href="#">Copy</a><li><a href="#" data-at="status">Status</a><ul><li><a href="#">New</a><li><a href="#" data-at="begun">Begun</a></ul>
      <li role="menuitem" data-at="move">Move<ul><li role="menuitem" data-at="archive">Archive
      <ul><li class="years" data-at="years">Years<ul><li><a href="#" data-at="old">Old</a></ul></ul></ul></menu>
    <table><tr><td>Fern<td data-at="clay">Clay<td><button>Edit</button> <button data-at="water">Water</button></table>
    <button data-at="tools" aria-haspopup="true" onmouseenter="setTimeout(openTools, 100, this.getBoundingClientRect())">Tools</button>
    <script>
      const openTools = ({ left, bottom }) => document.body.insertAdjacentHTML('beforeend',
        '<div id="tools" style="left: ' + left + 'px; top: ' + bottom + 'px"><button data-at="export">Export</button></div>');
      onclick = ({ target }) => fetch('/answer?pressed=' + target.textContent);
    </script>`),
  '/slow': (request, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html' }).write(page('Slow', '<p data-at="saved">Saved</p>').replace('<p', '<div><p'));
    finishSlowPage = () => response.end('<button data-at="next">Next</button></div>');
  },
  '/about': page('About', 'About us'),
};

// A busy X server gives queued clicks one time, and Chromium counts those as one. Asking it something makes it stamp the first.
const DOUBLE_CLICK = ['click', '--delay', 1, 1, 'getmouselocation', 'sleep', 0.01, 'click', 1];

/** Starts `record`. Each thing that the person does waits until the playbook has the given text. */
async function startRecording(t, path, files) {
  const [site, { env, xdotool, pixels }] = await Promise.all([serve(t, PAGES), startDesktop(t)]);
  const cwd = temporaryFolder(typeof files === 'function' ? files(site) : files);
  const run = startCallsheet(t, ['record', site.url + path, '--to', 'new.yaml'], { cwd, env });
  const written = () => readFileSync(join(cwd, 'new.yaml'), 'utf8');
  const has = (text) => eventually(() => written().endsWith(`${text}\n`)).catch(() => assert.fail(`${text}, after\n${written()}`));

  /** Two reports in a row that agree show that the window has come to rest. */
  async function shown(title) {
    const from = site.requests.length;
    return eventually(() => {
      const reports = site.requests.slice(from).filter(({ path, body }) => path === '/places' && body.includes(`"title":"${title}"`));
      return reports.length > 1 && reports.at(-1).body === reports.at(-2).body && JSON.parse(reports.at(-1).body);
    });
  }
  const click = async (title, name, how = ['click', 1]) => xdotool('mousemove', ...(await shown(title))[name].map(Math.round), ...how);
  const replay = (more) => runCallsheet(t, ['run', 'new.yaml'], { cwd, env: more });
  return { site, xdotool, pixels, cwd, run, written, has, shown, click, replay };
}

const ORDERS_PLAYBOOK = `secrets: [PASSWORD]
steps:
  - open: /
  - fill: Email
    with: ada$\${x}
  - fill: Password
    with: \${PASSWORD}
  - select: Plan
    option: Pro
  - check: Remember me
  - fill: Code
    with: 0123
  - press: Enter
  - see: Welcome back
  - extract: orders
    table: Orders
    save_as: orders.csv
  - extract: plants
    each: li.plant
    fields:
      text: a
      price: .price
      link:
        css: a
        attribute: href
    save_as: plants.csv
  - click: Delete
    near: April
    dialog: accept
  - click: Export
  - wait_download: "*.csv"
`;

test('a form, a dialog, a download and the toolbar are recorded, and run again', async (t) => {
  const { site, xdotool, cwd, run, written, has, shown, click, replay } = await startRecording(t, '/');
  const requested = (part) => site.requests.filter(({ url }) => url.includes(part));

  await click('Sign in', 'email');
  xdotool('type', 'ada${x}\thunter2-fern\tP');
  await has('option: Pro');
  await click('Sign in', 'remember');
  await click('Sign in', 'code');
  xdotool('type', '0123\n');
  for (const [tool, name, text] of [['See', 'welcome', 'back'], ['Extract', 'table', 'orders.csv'], ['Extract', 'list', 'plants.csv']]) {
    await click('Orders', tool);
    await click('Orders', name);
    await has(text);
  }
  await click('Orders', 'welcome');
  await has('click: Welcome back');
  await click('Orders', 'Undo');
  await has('plants.csv');
  await click('Orders', 'delete');
  // Nothing tells when a dialog is ready for keys. The button has lost the focus, so one too many does nothing.
  await eventually(() => xdotool('key', 'Return') === '' && written().endsWith('accept\n'));
  await click('Orders', 'export');
  await has('"*.csv"');
  await shown('Orders');
  xdotool('key', 'ctrl+w');
  const ended = await run.finished;

  assert.equal(ended.status, 0, ended.stderr);
  assert.match(ended.stdout, /PASSWORD=\.\.\./);
  assert.equal(written(), `base_url: ${site.url}\n${ORDERS_PLAYBOOK}`);
  const again = await replay({ PASSWORD: 'hunter2-fern' });
  assert.equal(again.status, 0, again.stdout + again.stderr);
  const [recorded, replayed] = site.requests.filter(({ path }) => path === '/orders');
  assert.equal(replayed.body, recorded.body);
  assert.equal(requested('deleted').length, 2);
  assert.match(readFileSync(join(cwd, 'plants.csv'), 'utf8'), /Ivy,6,http/);
});

test('tabs, addresses, history and an upload are recorded, and a signal loses nothing', async (t) => {
  const { site, xdotool, cwd, run, written, has, shown, click, replay } = await startRecording(t, '/orders', { 'note.txt': 'Note' });

  await click('Orders', 'help');
  for (const name of ['part', 'more', 'return', 'attach']) await click('Help', name);
  const chooser = await eventually(() => xdotool('search', '--onlyvisible', '--name', 'Open File'));
  xdotool('windowactivate', '--sync', chooser, 'key', 'ctrl+l', 'type', join(cwd, 'note.txt'));
  await eventually(() => !xdotool('search', '--onlyvisible', '--name', 'Open File') || (xdotool('key', 'alt+o'), false));
  await has('file: note.txt');
  await shown('Help');
  xdotool('key', 'ctrl+1');
  await shown('Orders');
  xdotool('key', 'ctrl+l', 'type', `${site.url}/about\n`);
  await shown('About');
  for (const [keys, verb, title] of [['F5', 'reload', 'About'], ['alt+Left', 'back', 'Orders'], ['alt+Right', 'forward', 'About']]) {
    xdotool('key', keys);
    await has(verb);
    await shown(title);
  }
  run.child.kill('SIGINT');
  await run.finished;

  assert.equal(written(), `base_url: ${site.url}
steps:
  - open: /orders
  - click: Help
  - click: Contents
  - click: More
  - click: Return
  - upload: Attach
    file: note.txt
  - switch_tab: first
  - open: /about
  - reload
  - back
  - forward
`);
  const again = await replay();
  assert.equal(again.status, 0, again.stdout + again.stderr);
  assert.equal(site.requests.filter(({ url }) => url.endsWith('chosen=note.txt')).length, 2);
});

test('targets are narrowed only as far as they must be, in frames and dialogs too', async (t) => {
  const { site, xdotool, run, written, has, shown, click, replay } = await startRecording(t, '/board');

  for (const name of ['milk', 'add', 'cog', 'city']) await click('Board', name);
  xdotool('type', 'Oslx\bo');
  await click('Board', 'notes');
  xdotool('type', 'Soon');
  await eventually(() => site.requests.some(({ url }) => url.endsWith('?framed')));
  await click('Board', 'frame');
  await has('click: Pay');
  await click('Board', 'edit');
  await has('click: Edit');
  for (const name of ['See', 'saved']) await click('Board', name);
  await has('see: All saved');
  xdotool('key', 'Escape');
  await click('Board', 'about', ['keydown', 'ctrl', 'click', 1, 'keyup', 'ctrl']);
  await has('holding: Control');
  await eventually(() => site.requests.some(({ path }) => path === '/about'));
  xdotool('key', 'ctrl+2');
  await shown('About');
  xdotool('key', 'ctrl+t');
  await eventually(() => !xdotool('getactivewindow', 'getwindowname')?.includes('About'));
  xdotool('type', `${site.url}/orders\n`);
  await has('create_tab: /orders');
  await click('Orders', 'welcome', DOUBLE_CLICK);
  await has('double_click: Welcome back');
  run.child.kill('SIGTERM');
  await run.finished;

  assert.equal(written(), `base_url: ${site.url}
steps:
  - open: /board
  - check: Buy milk
  - click: Add
    nth: 2
  - click: css=button.cog
  - fill: City
    within: Shipping
    with: Oslo
  - fill: Notes
    with: Soon
  - click: Pay
  - click: Edit
  - see: All saved
  - press: Escape
  - click: About
    holding: Control
  - create_tab: /orders
  - double_click: Welcome back
`);
  const again = await replay();
  assert.equal(again.status, 0, again.stdout + again.stderr);
});

test('Extract takes every item of a list, whatever its class or depth', async (t) => {
  const { site, cwd, has, click, replay } = await startRecording(t, '/index');

  await click('Index', 'Extract');
  await click('Index', 'beds');
  await has('rows.csv');
  const again = await replay();
  assert.equal(again.status, 0, again.stdout + again.stderr);
  const rows = readFileSync(join(cwd, 'rows.csv'), 'utf8').trim().split(/\r?\n/).slice(1);
  assert.deepEqual(rows, [`beds,new,${site.url}/beds`, `pots,,${site.url}/pots`, `clay,,${site.url}/clay`, `plants,,${site.url}/plants`]);
});

test('Extract takes the clicked link, the parts that vary, and every table that is a line', async (t) => {
  const { site, cwd, written, has, click, replay } = await startRecording(t, '/log');
  const saved = (name) => readFileSync(join(cwd, name), 'utf8').replaceAll(site.url, '').trim().split(/\r?\n/).slice(1);

  for (const [name, file] of [['Ivy', 'sizes.csv'], ['Palm', 'changes.csv']]) {
    for (const place of ['Extract', name]) await click('Log', place);
    await has(file);
  }
  assert.equal((await replay()).status, 0, written());
  assert.deepEqual(saved('sizes.csv'), ['u0,Fern,Repotted,/Fern', 'u1,Ivy,,/Ivy']);
  assert.deepEqual(saved('changes.csv'), ['Moss,/Moss', 'Palm,/Palm', 'Sage,/Sage']);
});

test('a table is named in words that last, and a narrower window is carried into the run', async (t) => {
  const { site, xdotool, written, has, shown, click, replay } = await startRecording(t, '/changes');

  for (const name of ['Extract', 'cell']) await click('Changes', name);
  await has('save_as: most_recent_changes.csv');
  assert.equal(written().split('\n    save_as')[0], `base_url: ${site.url}\nsteps:\n  - open: /changes\n  - extract: most_recent_changes\n    table: Status`);
  const wide = await shown('Changes');
  xdotool('getactivewindow', 'windowsize', 900, 700);
  await eventually(async () => (await shown('Changes')).cell[1] !== wide.cell[1]);
  await click('Changes', 'menu');
  await has('- click: Menu');
  assert.match(written(), /- viewport: [89]\d\dx\d+\n {2}- click: Menu/);
  assert.equal((await replay()).status, 0, written());
});

test('Pages leads an Extract on, which replaces no file and repeats no setting', async (t) => {
  const files = (site) => ({ 'callsheet.yaml': `base_url: ${site.url}/`, 'stock.csv': 'mine' });
  const { cwd, pixels, written, has, click, replay } = await startRecording(t, '/stock', files);

  const isOutlined = () => pixels().includes(Buffer.from([0x4a, 0xa3, 0x16]));

  assert.ok(!isOutlined());
  for (const name of ['Extract', 'row']) await click('Stock', name);
  await has('stock_2.csv');
  await eventually(isOutlined);
  for (const [name, option] of [['two', 'next: numbered'], ['next', 'next: Next']]) {
    for (const place of ['Pages', name]) await click('Stock', place);
    await has(option);
    const again = await replay();
    assert.equal(again.status, 0, again.stdout + again.stderr);
    assert.match(readFileSync(join(cwd, 'stock_2.csv'), 'utf8'), /Fern\s+Ivy\s+Moss\s+Palm/);
  }
  assert.match(written(), /^steps:/);
  for (const name of ['See', 'row']) await click('Stock', name);
  await has('next: Next\n  - open: /stock\n  - see: Ivy');
  assert.equal((await replay()).status, 0, written());
  await click('Stock', 'Undo');
  await has('next: Next');
  await click('Stock', 'Undo');
  await eventually(() => !isOutlined());
});

test('lines are written as a block, and a button that adds rows as load_more', async (t) => {
  const { cwd, xdotool, has, click, replay } = await startRecording(t, '/feed');

  await click('Feed', 'note');
  xdotool('type', 'Dear Ada,\nthanks');
  await has('- open: /feed\n  - fill: Note\n    with: |-\n      Dear Ada,\n      thanks');
  for (const name of ['Extract', 'row', 'Pages', 'more']) await click('Feed', name);
  await has('load_more: Show more');
  const again = await replay();
  assert.equal(again.status, 0, again.stdout + again.stderr);
  assert.match(readFileSync(join(cwd, 'rows.csv'), 'utf8'), /Fern\s+Ivy\s+Moss/);
});

test('the toolbar uncovers a button and keeps its place, and names are plain', async (t) => {
  const { cwd, xdotool, pixels, written, has, click, replay } = await startRecording(t, '/covered');
  const showsMiss = () => pixels().includes(Buffer.from([0x24, 0xbf, 0xfb]));

  await click('Covered', 'word');
  xdotool('type', 'moss');
  await has('with: ${PASSWORD}');
  await click('Covered', 'save');
  await has('- click: Save');
  for (const name of ['Extract', 'row', 'Pages']) await click('Data', name);
  assert.ok(!showsMiss());
  await click('Data', 'blank');
  await eventually(showsMiss);
  await click('Data', 'more');
  await has('save_as: select_plant_to_change.csv\n    load_more: Load more data');
  for (const name of ['Move', 'again']) await click('Data', name);
  await has('- click: Feed');
  await click('Feed', 'high Undo');
  await has('load_more: Load more data');
  assert.equal((await replay({ PASSWORD: 'fiddle-leaf' })).status, 0, written());
  assert.match(readFileSync(join(cwd, 'select_plant_to_change.csv'), 'utf8'), /Fern\s+Ivy\s+Moss/);
});

test('a cell is named by its column and row, and an option can be double-clicked', async (t) => {
  const { site, xdotool, has, click, replay } = await startRecording(t, '/cells');

  await click('Cells', 'price');
  xdotool('type', 'low');
  await has('- fill: Price\n    near: Walden\n    with: low');
  await click('Cells', 'option', DOUBLE_CLICK);
  await has('- double_click: Poetry');
  assert.equal((await replay()).status, 0);
  assert.equal(site.requests.filter(({ url }) => url.endsWith('moved=Poetry')).length, 2);
});

test('a control that shows only in the row under the pointer is named by that row', async (t) => {
  const { site, written, has, click, replay } = await startRecording(t, '/posts');

  for (const name of ['Beta', 'Alpha']) {
    await click('Posts', name, []);
    await click('Posts', `trash ${name}`);
    await has(`- hover: ${name}\n  - click: Trash\n    near: ${name}`);
  }
  assert.equal((await replay()).status, 0, written());
  assert.deepEqual(site.requests.flatMap(({ url }) => /trashed=(\w+)/.exec(url)?.[1] ?? []), ['Beta', 'Alpha', 'Beta', 'Alpha']);
});

test('a control in the only row names that row, as do a right-click and a drag', async (t) => {
  const { written, has, click, replay } = await startRecording(t, '/lone');

  await click('Lone', 'water');
  await has('- click: Water\n    near: Fern');
  await click('Lone', 'name');
  await has('- click: Fern');
  await click('Lone', 'Moss', []);
  await click('Lone', 'more Moss', ['click', 3]);
  await has('- hover: Moss\n  - right_click: More\n    near: Moss');
  await click('Lone', 'Ivy', []);
  await click('Lone', 'move Ivy', ['mousedown', 1, 'sleep', 0.2, 'mousemove_relative', 8, 0]);
  for (const place of ['Moss', 'bin']) await click('Lone', place, ['sleep', 0.2, 'mousemove_relative', 4, 0]);
  await click('Lone', 'bin', ['mousemove_relative', 2, 0, 'sleep', 0.2, 'mouseup', 1]);
  await has('- hover: Ivy\n  - drag: Move\n    near: Ivy\n    to: Compost');
  assert.equal((await replay()).status, 0, written());
});

test('the page has the keyboard from the start, and a link in a label is no part of a name', async (t) => {
  const { xdotool, has, shown, replay } = await startRecording(t, '/login');

  await shown('Login');
  xdotool('type', 'ada\tfern');
  await has('- fill: Login\n    with: ada\n  - fill: Password\n    with: ${PASSWORD}');
  assert.equal((await replay({ PASSWORD: 'fern' })).status, 0);
});

test('what shows only under the pointer gets the hovers that bring it out', async (t) => {
  const { site, written, has, click, replay } = await startRecording(t, '/menus');
  const pressed = ['Begun', 'Old', 'Water', 'Export'];

  await click('Menus', 'issue', ['click', 3, 'sleep', 0.5]);
  for (const [rests, name, text] of [
    [['status'], 'begun', '- right_click: Cannot log in\n  - hover: Status\n    near: Move\n  - click: Begun'],
    [['move', 'archive', 'years'], 'old', '- click: Begun\n  - hover: Move\n  - hover: Archive\n  - hover: css=li.years\n  - click: Old'],
    [['clay'], 'water', '- click: Old\n  - hover: Fern\n  - click: Water\n    near: Fern'],
    [['tools'], 'export', 'near: Fern\n  - hover: Tools\n  - click: Export\n    within: css=#tools'],
  ]) {
    for (const rest of rests) await click('Menus', rest, ['sleep', 0.3]);
    await click('Menus', name);
    await has(text);
  }
  assert.equal((await replay()).status, 0, written());
  assert.deepEqual(site.requests.flatMap(({ url }) => /pressed=(\w+)/.exec(url)?.[1] ?? []), [...pressed, ...pressed]);
});

test('what loads while the pointer moves gets no hover', async (t) => {
  const { has, shown, click } = await startRecording(t, '/slow');

  await click('Slow', 'saved', ['mousemove_relative', 0, 200, 'sleep', 0.5, 'mousemove_relative', '--', 0, -200]);
  await shown('Slow');
  finishSlowPage();
  await eventually(async () => (await shown('Slow')).next);
  await click('Slow', 'next');
  await has('- open: /slow\n  - click: Next');
});

test('what a new page shows beside a pointer at rest gets no hover', async (t) => {
  const { has, shown, click } = await startRecording(t, '/app');

  await click('App', 'new');
  await eventually(async () => (await shown('App')).save);
  await click('App', 'save');
  await has('- click: New\n  - click: Save');
});

test('a value that is seen goes with its label, or with its column and row', async (t) => {
  const { written, has, click, replay } = await startRecording(t, '/values');

  for (const [name, text] of [
    ['status', 'expect: beside=Status\n    text: Review'],
    ['priority', 'expect: beside=Priority\n    text: Low'],
    ['owner', 'expect: beside=Owner\n    within: People\n    text: Ada'],
    ['due', 'expect: beside=Due\n    contains: Monday'],
    ['soil', 'expect: Soil\n    near: Fern\n    text: Clay'],
    ['plant', 'see: Fern'],
  ]) {
    for (const place of ['See', name]) await click('Values', place);
    await has(text);
  }
  assert.equal((await replay()).status, 0, written());
});

test('a number that the site has just given out is not seen, and one that was typed is', async (t) => {
  const { xdotool, written, has, click, replay } = await startRecording(t, '/tickets');

  await click('Tickets', 'go');
  for (const name of ['See', 'news']) await click('Ticket', name);
  await has('see: is in the queue');
  xdotool('key', 'alt+Left');
  await click('Tickets', 'number');
  xdotool('type', '12\n');
  for (const name of ['See', 'news']) await click('Ticket', name);
  await has('see: Ticket 12 is in the queue');
  assert.equal((await replay()).status, 0, written());
});

test('what is typed or pasted into an editor that a script has written is recorded', async (t) => {
  const { site, xdotool, written, has, click, replay } = await startRecording(t, '/editor');

  await click('Editor', 'subject');
  xdotool('key', 'ctrl+a', 'ctrl+c');
  await click('Editor', 'message');
  xdotool('type', 'Oh');
  await has('- fill: css=body\n    within: Message\n    with: Oh');
  xdotool('key', 'Return', 'o', 'ctrl+v');
  await click('Editor', 'send');
  await has('with: |-\n      Oh\n      oHello\n  - click: Send');
  assert.equal((await replay()).status, 0, written());
  assert.equal(site.requests.filter(({ url }) => url.endsWith('sent=Oh,oHello')).length, 2);
});

test('moves that pages make by themselves are no steps', async (t) => {
  const { site, written, has, click } = await startRecording(t, '/restless');

  await click('Orders', 'welcome');
  await has('click: Welcome back');
  assert.equal(written(), `base_url: ${site.url}\nsteps:\n  - open: /restless\n  - click: Welcome back\n`);
});

test('record overwrites nothing, and leaves nothing when it cannot start', async (t) => {
  const cwd = temporaryFolder({ 'recording.yaml': 'mine' });
  const record = (...words) => runCallsheet(t, ['record', ...words], { cwd, env: { DISPLAY: ':none' } });

  assert.match((await record('localhost', '--to', 'recording.yaml')).stderr, /recording.yaml exists already/);
  assert.equal((await record('ftp://localhost')).status, 2);
  assert.equal((await record('localhost', '--browser', '/no/browser')).status, 3);
  const blind = await runCallsheet(t, ['record', 'localhost'], { cwd, env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined } });
  assert.match(blind.stderr, /there is no screen/);
  assert.deepEqual(readdirSync(cwd), ['recording.yaml']);
  assert.equal(readFileSync(join(cwd, 'recording.yaml'), 'utf8'), 'mine');
});
