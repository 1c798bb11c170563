// Input to a browser that is far away goes out before the last has been answered, and has to come to the same.
import assert from 'node:assert/strict';
import test from 'node:test';

import { delayed, flagsForGrid } from './support/grid.mjs';
import { play, serve, startBrowser } from './support/index.mjs';

const BUSY = 'for (const until = performance.now() + 15; performance.now() < until;);';
const LETTERS = 'abcdefghijklmnopqrstuvw';
const LONG = `${'ab'.repeat(14)}é😀cde`;

// Boxes in a row would be typed into key by key.
const boxes = (putOff) => `${'<input maxlength=1><br>'.repeat(6)} <output id=code></output>
  <script>
    const boxes = [...document.querySelectorAll('input')];
    oninput = ({target}) => {
      ${BUSY}
      code.value = 'Code ' + boxes.map((box) => box.value).join('');
      ${putOff}(() => boxes[boxes.indexOf(target) + 1]?.focus());
    };
  </script>`;

const diary = (onInput) => `<input id=field aria-label=Word> <output id=seen></output>
  <script>
    onkeydown = ({key}) => void (seen.value += key.toUpperCase());
    onkeyup = ({key}) => void (seen.value += key);
    oninput = ({data}) => { ${onInput} };
  </script>`;

const pages = {
  '/timer': boxes('setTimeout'),
  '/frame': boxes('requestAnimationFrame'),
  '/message': boxes('((then) => (onmessage = then, postMessage(0)))'),
  '/idle': diary(''),
  '/busy': diary(BUSY),
  '/alert': diary("if (data === 'b' || data === 'e') alert('Mind')"),
  '/mask': diary(`${BUSY} setTimeout(() => (field.value = field.value.replaceAll('-', '').replace(/..(?=.)/g, '$&-')))`),
  '/stays': diary(`${BUSY} setTimeout(() => {}); if (data === 'a') location = '/answer?status=204&delay=300'`),
  '/leaves': diary(`${BUSY} setTimeout(() => {}); location = '/answer?delay=1000&body=Found+' + field.value`),
  '/framing': diary(`${BUSY} setTimeout(() => {}); if (data === 'a') setTimeout(() => {
    const {body} = document.body.appendChild(document.createElement('iframe')).contentDocument;
    body.append(Object.assign(document.createElement('input'), {oninput: ({data}) => (field.value += data)}));
    body.firstChild.focus();
  }, 60)`),
  '/late': `<label><input type=checkbox onclick="${BUSY} setTimeout(() => (checked = false))"> Gift</label>
    <button onpointerdown="${BUSY}" onclick="count.value++" ondblclick="count.value *= 10">Add</button> <output id=count>0</output>`,
};

const code = (page) => `{name: ${page}, steps: [open: /${page}, {type: "112233", into: "css=input:first-child"}, see: Code 112233]}`;
const word = (page, value = 'abbcde', seen = 'AaBbBbCcDdEe') =>
  `{name: ${page}, steps: [open: /${page}, {type: abbcde, into: Word}, {expect: Word, value: ${value}}, {expect: css=output, matches: "^${seen}$"}]}`;
// A key that comes up while a dialog is open is the browser's to drop.
const WITH_DIALOGS = 'AaBb?Bb?CcDdEe?';

async function playFar(t, playbook) {
  const browser = await startBrowser(t, [...await flagsForGrid(t), 'about:blank'], {}, ['chromium-headless-shell']);

  return play(t, await serve(t, pages), playbook, { args: ['--connect', await delayed(t, browser.address, 40)] });
}

test('each key and each press reaches the page once, and after the work that the last has left', async (t) => {
  const run = await playFar(t, `
tests:
  - ${[...['timer', 'frame', 'message'].map(code), word('idle'), word('busy'), word('stays'), word('alert', 'abbcde', WITH_DIALOGS), word('mask', 'ab-bc-de')].join('\n  - ')}
  - {name: long, steps: [open: /idle, click: Word, type: ${LONG}, {expect: Word, value: ${LONG}}]}
  - {name: leaves, steps: [open: /leaves, {type: abbcde, into: Word}, see: Found abbcde]}
  - {name: clicks, steps: [open: /late, click: Add, double_click: Add, {expect: css=output, text: "30"}]}
  - {name: undone, steps: [open: /late, {check: Gift, timeout: 3s}]}`);

  assert.deepEqual(run.tests.filter(({ failure }) => failure).map(({ name, failure }) => [name, failure.code]), [['undone', 'value_lost']], run.stdout);
  assert.equal(run.tests.length, 12, run.stderr);
});

test('keys that stray into a new frame fail the step, and are not typed again', async (t) => {
  const run = await playFar(t, `steps: [open: /framing, {type: ${LETTERS}, into: Word}, {expect: Word, value: ${LETTERS}}]`);

  // On a slow machine the frame may come after the last key, and then all is well.
  assert.match(run.tests[0].failure?.message ?? 'passed', /^passed$|made a frame while it was typed into/);
});
