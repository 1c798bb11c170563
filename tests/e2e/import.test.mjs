// Recordings from Chrome's Recorder panel.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { runCallsheet, serve, temporaryFolder } from './support/index.mjs';

const step = (type, selectors, rest) => ({ type, target: 'main', selectors: selectors.map((one) => [one].flat()), ...rest });
const key = (name) => [{ type: 'keyDown', key: name }, { type: 'keyUp', key: name }];

async function imported(t, steps, ...flags) {
  const cwd = temporaryFolder({ 'flow.json': JSON.stringify({ title: 'Flow', steps }), 'taken.yaml': 'mine' });

  return { cwd, ...await runCallsheet(t, ['import', 'flow.json', ...flags], { cwd }) };
}

const PAGE = `<form onsubmit="said.textContent = [email.value, secret.value.length, size.value].join(' '); return false">
  <label>Email <input id=email></label> <label>Password <input id=secret type=password></label>
  <label>Size <select id=size><option value=s>Small<option value=l>Large</select></label> <button>Send</button></form>
  <p id=said></p> <p onmouseover="this.textContent = 'Hovered'">Menu</p> <p ondblclick="this.textContent = 'Twice'">Card</p>
  <button id=renamed onclick="this.textContent = event.shiftKey ? 'Shifted' : 'Plain'">New name</button>
  <a href=/help target=_blank>Help</a> <ul><li>a<li>b</ul> <div style="height: 3000px"></div>`;

test('a recording with every type of step replays', async (t) => {
  const site = await serve(t, { '/': PAGE, '/help': '<h1>All about it</h1>' });
  const help = `${site.a}/help`;
  const { cwd, stderr } = await imported(t, [
    { type: 'setViewport', width: 900, height: 600, deviceScaleFactor: 1, isMobile: false },
    { type: 'emulateNetworkConditions', download: -1, upload: -1, latency: 0 },
    { type: 'navigate', url: `${site.a}/`, assertedEvents: [{ type: 'navigation' }] },
    step('click', ['aria/Email', '#email']),
    step('change', ['aria/Email', '#email'], { value: '${ada}' }),
    step('change', ['aria/Size', '#size'], { value: 'l' }),
    step('change', ['aria/Password', '#secret', 'text/hunter'], { value: 'hunter' }),
    step('change', ['aria/Password', '#secret'], { value: 'hunter-two' }),
    ...key('Enter'),
    step('waitForElement', ['text/${ada} 10 l']),
    step('hover', ['text/Menu']),
    step('doubleClick', ['xpath///p[3]']),
    { type: 'keyDown', key: 'Shift' }, step('click', ['aria/Old name[role="button"]', 'pierce/#renamed']), { type: 'keyUp', key: 'Shift' },
    ...['Hovered', 'Twice', 'Shifted'].map((text) => step('waitForElement', [`text/${text}`])),
    step('click', [['aria/Help', 'aria/[role="generic"]']]),
    step('waitForElement', ['aria/All about it'], { target: help }),
    { type: 'close', target: help },
    ...['==', '>=', '<='].map((operator) => step('waitForElement', ['li'], { operator, count: 2 })),
    step('waitForElement', ['#gone'], { visible: false }),
    step('waitForElement', ['#email'], { attributes: { id: 'email' }, properties: { disabled: false, value: '${ada}' } }),
    { type: 'scroll', x: 0, y: 500 },
    { type: 'waitForExpression', expression: '`${scrollY} ${innerWidth}` === "500 900";', timeout: 20000 },
    { type: 'customStep', name: 'audit', parameters: {} },
    { type: 'close' },
  ], '--to', 'flow.yaml');
  const playbook = readFileSync(join(cwd, 'flow.yaml'), 'utf8');
  const run = await runCallsheet(t, ['run', 'flow.yaml'], { cwd, env: { PASSWORD: 'hunter-two' } });

  assert.equal(run.status, 0, playbook + run.stdout + run.stderr);
  assert.ok(playbook.includes('- open: /\n  - fill_form:\n      Email: $${ada}\n      Size: l\n      Password: ${PASSWORD}\n'), playbook);
  assert.doesNotMatch(playbook + stderr, /hunter/);
  assert.match(stderr, /^[^\n]*"audit" is a custom step[^\n]*\n[^\n]*PASSWORD=[^\n]*\n$/);
});

test('what cannot be carried over is told, and marked in a playbook that has no mistakes', async (t) => {
  const steps = [
    { type: 'navigate', url: 'chrome://newtab/' },
    { type: 'navigate', url: 'https://ada:hunter@shop.example' },
    { type: 'emulateNetworkConditions', download: 50000, upload: 50000, latency: 2000 },
    step('click', ['#link'], { button: 'auxiliary' }),
    step('click', ['aria/[role="button"]']),
    step('click', ['#hold'], { duration: 2000 }), step('click', ['div > canvas']), step('click', ['::-p-text(Go)']),
    step('waitForElement', ['#box'], { properties: { scrollTop: 3 } }),
    { type: 'waitForExpression', expression: 'true', frame: [0] },
    { type: 'keyDown', key: 'AudioVolumeUp' },
    { type: 'setViewport' }, { type: 'change' }, { type: 'teleport' }, null,
  ];
  const { cwd, status, stderr } = await imported(t, steps, '--to', 'flow.yaml');
  const playbook = readFileSync(join(cwd, 'flow.yaml'), 'utf8');

  assert.equal(status, 0);
  for (const text of [stderr, playbook]) {
    assert.deepEqual(text.match(/step \d+/g), steps.map((_, index) => `step ${index + 1}`));
    assert.doesNotMatch(text, /hunter/);
  }
  assert.equal((await runCallsheet(t, ['check', 'flow.yaml'], { cwd })).stderr, '');
});

test('words are preferred, unless the recording shows that they are not unique', async (t) => {
  const { stdout } = await imported(t, [
    step('click', ['#save', 'text/Sav', 'aria/Save']),
    step('click', [['aria/Fern', 'aria/Delete'], '#second']),
    step('click', ['text/Read our terms']),
  ]);

  assert.match(stdout, /click: \[Save, css=#save\]\n.*click: css=#second\n.*click: contains=Read our terms\n/);
});

test('a suggestion that reads like its field is still clicked', async (t) => {
  const { stdout } = await imported(t, [step('change', ['#find', 'text/fern'], { value: 'fern' }), step('click', ['#first', 'text/fern'])]);

  assert.match(stdout, /click: \[fern, css=#first\]/);
});

test('a chain of selectors leads into the right shadow root', async (t) => {
  const host = (id, inside) => `<div id=${id}><template shadowrootmode=open>${inside}</template></div>`;
  const panel = (name) => host(name, host('bar', `<button onclick="document.body.append('Pressed ${name}')">Go</button>`));
  const site = await serve(t, { '/': panel('one') + panel('two') });
  const { cwd } = await imported(t, [{ type: 'navigate', url: site.a }, step('click', [['#two', '#bar', 'button']]),
    step('waitForElement', ['text/Pressed two'])], '--to', 'flow.yaml');
  const run = await runCallsheet(t, ['run', 'flow.yaml'], { cwd });

  assert.equal(run.status, 0, run.stdout + run.stderr);
});

test('held keys join the key that is pressed', async (t) => {
  const { stdout } = await imported(t, [{ type: 'keyDown', key: 'ControlLeft' }, ...key('KeyA'), { type: 'keyUp', key: 'ControlLeft' }, ...key(' ')]);

  assert.equal(stdout, 'name: Flow\nsteps:\n  - press: Control+a\n  - press: Space\n');
});

test('what the Recorder leaves between the steps of real input is no step', async (t) => {
  const site = await serve(t, {
    '/': `<form action=/done/7><label>Password <input id=secret name=secret type=password></label>
      <label>Size <select id=size name=size><option>s<option>l</select></label> <label>Bill <input id=bill name=bill type=file></label>
      <input id=news name=news type=checkbox><label for=news>Send me the news</label> <button>Send</button></form>`,
    '/done/7': 'Done',
  });
  const [password, size, bill] = [['aria/Password', '#secret'], ['aria/Size', '#size'], ['aria/Bill', '#bill']];
  const { cwd, stderr } = await imported(t, [
    { type: 'emulateNetworkConditions', download: -1, upload: -1, latency: 0 },
    { type: 'setViewport', width: 400.5, height: 600, isMobile: true },
    { type: 'navigate', url: site.a },
    step('change', password, { value: 'hun' }), { type: 'keyUp', key: 'n' }, ...key('CapsLock'), ...key('Dead'),
    step('change', password, { value: 'hunter-two' }),
    step('click', size), step('change', size, { value: 'l' }), step('click', size),
    step('click', bill), step('change', bill, { value: 'C:\\fakepath\\taken.yaml' }),
    { type: 'keyDown', key: 'Meta' },
    step('click', ['xpath//html/body/form/label[4]', 'text/Send me the n']), step('click', ['aria/Send me the news', '#news']),
    step('click', ['aria/Send'], { assertedEvents: [{ type: 'navigation', url: `${site.a}/done/6?size=l` }] }),
  ], '--to', 'flow.yaml');
  const playbook = readFileSync(join(cwd, 'flow.yaml'), 'utf8');
  const run = await runCallsheet(t, ['run', 'flow.yaml'], { cwd, env: { PASSWORD: 'hunter-two' } });

  assert.equal(run.status, 0, playbook + run.stdout + run.stderr);
  assert.ok(site.requests.some(({ url }) => url.endsWith('?secret=hunter-two&size=l&bill=taken.yaml&news=on')), playbook);
  assert.match(playbook, /device: phone\n {2}viewport: 400x600[^]*- click: Send\n {2}- expect_url: \/done\n$/);
  assert.doesNotMatch(playbook, /holding|press|click: .*Size/);
  assert.match(stderr, /^[^\n]*put taken.yaml beside[^\n]*\n[^\n]*PASSWORD=[^\n]*\n$/);
});

test('what no playbook can say is left out, and the rest has no mistake', async (t) => {
  const { cwd, stderr } = await imported(t, [
    { type: 'setViewport', width: 1e300, height: 600 },
    { type: 'navigate', url: 'https://shop [a].example/' },
    step('click', [' ', 'text/ ', 'xpath/ ', 'pierce/ ']),
    step('waitForElement', ['li'], { operator: '<=', count: 2 ** 31 }),
    step('waitForElement', ['li'], { attributes: { '': 'a', '${env.HOME}': 'b' }, timeout: 1e300 }),
  ], '--to', 'flow.yaml');
  const check = await runCallsheet(t, ['check', 'flow.yaml'], { cwd });

  assert.equal(check.status, 0, check.stderr);
  assert.deepEqual(stderr.match(/(?<=step )\d/g), ['1', '2', '3', '4', '5']);
  assert.match(readFileSync(join(cwd, 'flow.yaml'), 'utf8'), /attribute: "?\$\$\{env.HOME\}/);
});

test('a file that is no recording is refused, and none is overwritten', async (t) => {
  const { cwd, status } = await imported(t, key('Tab'), '--to', 'taken.yaml');

  assert.equal(status, 2);
  assert.equal(readFileSync(join(cwd, 'taken.yaml'), 'utf8'), 'mine');
  assert.match((await runCallsheet(t, ['import', 'taken.yaml'], { cwd })).stderr, /is not JSON[^]*Export/);
  assert.match((await runCallsheet(t, ['import', 'missing.json'], { cwd })).stderr, /cannot be read: No such file/);
  assert.match((await imported(t, [])).stderr, /no steps/);
});
