// What a failure gives a person to mend it with: the line, the outlined picture, and GitHub's annotations.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { play, project, repository, runCallsheet, serve, temporaryFolder } from './support/index.mjs';

const SHOP = `<body style="margin: 60px">
  <p><button>Sign in</button> <button>Total: 5, \${net}</button> <label>Email <input></label></p>
  <ul><li>Fern <button>Remove</button></li><li>Ivy <button>Remove</button></li></ul>
  <section aria-label=Garden><fieldset><legend>Beds</legend><button>Water</button></fieldset><fieldset><legend>Pots</legend><button>Water</button></fieldset></section>
  <div style="position: relative"><button>Pay</button><div style="position: absolute; inset: -9px; width: 200px; background: #ddd">Cookies</div></div>
  <p style="margin-top: 3000px"><button>Back to top</button></p>`;

const BROKEN = `timeout: 3s
before:
  - open: /
tests:
  - name: words
    steps:
      - click: Sign on # as a customer
  - name: signs
    steps:
      - {click: "Total 5, net"}
  - name: field
    steps:
      - fill_form:
          Emal: ada
  - name: rivals
    steps:
      - click: Remove
  - name: rivals in brackets
    steps:
      - {click: Remove, name: tidy up}
  - name: rivals that are narrowed already
    steps:
      - click: Water
        within: Garden
`;

test('a playbook passes once its mended lines are pasted', async (t) => {
  const site = await serve(t, { '/': SHOP });
  const broken = await play(t, site, BROKEN);
  const lines = BROKEN.replace('timeout: 3s', '').split('\n');

  for (const { failure } of broken.tests) {
    const [, number, mended] = /change line (\d+) to:\n {2}(.*)$/s.exec(failure.message) ?? assert.fail(failure.message);
    const [indent] = /^ */.exec(lines[number - 1]);
    lines[number - 1] = indent + mended.replace('\n  ', `\n${indent}`);
  }
  assert.equal(lines[6], '      - click: Sign in # as a customer');
  assert.equal(broken.tests[2].failure.source.trim(), 'Emal: ada');
  assert.match(broken.tests[3].failure.message, /one choice of several/);
  const mended = await play(t, site, lines.join('\n'));
  assert.equal(mended.status, 0, mended.stdout + mended.stderr);
});

test('quoting the entry of a form does not show its password', async (t) => {
  const site = await serve(t, { '/': '<label>Word <input type="password" disabled></label>' });
  const form = (name) => `  - name: ${name}\n    steps:\n      - open: /\n      - fill_form:\n          ${name}: fiddle-leaf-42\n`;
  const { tests, stdout } = await play(t, site, `timeout: 1s\ntests:\n${form('Password')}${form('Word')}`);

  assert.deepEqual(tests.map(({ failure }) => failure.line), [7, 12]);
  assert.doesNotMatch(stdout + JSON.stringify(tests), /fiddle-leaf/);
});

const WIKI = `<p>Trace: <a href="/old">ferns</a></p>
  <h2>Index</h2><div><p>All pages</p><p><a href="/new">ferns</a></p></div>
  <h2>Source</h2><button>Log out</button>
  <form><textarea id="wiki__text"></textarea> <label>Edit summary <input></label> <button>Save</button> <button>Preview</button></form>`;

const GUESSES = `timeout: 1s
before:
  - open: /
tests:
  - {name: field, steps: [{fill: Edit, with: Ferns}]}
  - {name: form, steps: [{fill: "css=#wiki__text", with: Ferns}, {click: Dispatch}]}
  - {name: page, steps: [{click: Dispatch}]}
  - {name: rivals, steps: [{click: ferns}]}
`;

test('a wrong guess is told what the page has instead', async (t) => {
  const { tests } = await play(t, await serve(t, { '/': WIKI }), GUESSES);
  const [field, form, page, rivals] = tests.map(({ failure }) => failure.message);

  assert.match(field, /fields without a label: css=#wiki__text$/m);
  assert.match(form, /buttons of the form last filled in: "Save", "Preview"$/m);
  assert.match(page, /buttons on the page: "Save", "Preview", "Log out"$/m);
  assert.match(rivals, /pick it with within: Index {2}or {2}nth: 2/);
});

test('a renamed button is one choice of several, and a mend keeps to its own step', async (t) => {
  const buttons = ['Publish changes', 'Show preview', 'Show changes'].map((name) => `<input type=submit value="${name}">`).join('');
  const site = await serve(t, { '/': `<form><label>Summary <input></label>${buttons}</form><button>Plan A</button><button>Plan B</button><button>Cancel</button>` });
  const { tests } = await play(t, site, `timeout: 2s
tests:
  - {name: form, steps: [open: /, {fill: Summary, with: a}, {click: Save changes}]}
  - {name: alike, steps: [open: /, {click: Plan C}]}
  - {name: één regel, steps: [open: /, {not_see: Sumary}, {see: Sumary}]}
  - {name: typo, steps: [open: /, {fill: Summary, with: a}, {click: Cancle}]}`);
  const [form, alike, line, typo] = tests.map(({ failure }) => failure.message);

  assert.match(form, /did you mean the button "Publish changes", or the button "Show changes".*one choice of several.*click: Publish changes/s);
  assert.match(alike, /"Plan A", or the button "Plan B".*one choice of several/s);
  assert.match(typo, /did you mean the button "Cancel"\?/);
  assert.match(line, /\{not_see: Sumary\}, \{see: Summary\}/);
});

test('a button that shares only the noun does not hide the one that was renamed', async (t) => {
  const site = await serve(t, { '/': '<button>New ticket</button><p>Old note<form><label>Subject <input></label><input type=submit value="Save Changes"></form>' });
  const { tests } = await play(t, site, `timeout: 2s\nbefore: [open: /]\ntests:
  - {name: verb, steps: [click: Save ticket]}
  - {name: form, steps: [{fill: Subject, with: a}, click: Keep ticket]}
  - {name: text, steps: [{fill: Subject, with: a}, click: Add note]}
  - {name: neither, steps: [click: Keep ticket]}`);
  const [verb, form, text, neither] = tests.map(({ failure }) => failure.message);

  for (const message of [verb, form, text]) assert.match(message, /did you mean the button "Save Changes", or .*one choice of several.*click: Save Changes/s);
  assert.match(neither, /buttons on the page: "Save Changes"/);
});

test('no line is offered for a chance likeness, another record, or what lies outside the row', async (t) => {
  const site = await serve(t, {}, join(repository, 'tests/e2e/cases/targets'));
  const steps = [
    [{ click: 'Update' }],
    [{ click: 'Ticket 44' }],
    [{ see: 'Ticket 44' }],
    [{ click: 'Edit', near: 'Ticket 44' }],
    [{ hover: 'Ticket 35' }, { click: 'Bill', near: 'Ticket 35' }],
    [{ hover: 'Ticket 35' }, { click: 'Trash', near: 'Ticket 35' }],
    [{ hover: 'Ticket 34' }, { click: 'Discard' }],
    [{ hover: 'Ticket 34' }, { click: 'Restore', near: 'Ticket 34' }],
    [{ hover: 'Tools' }, { click: 'Import' }],
  ];
  const cases = steps.map((own, index) => `  - {name: case ${index}, steps: ${JSON.stringify(own)}}\n`).join('');
  const { tests } = await play(t, site, `timeout: 1s\nbefore: [open: /records.html]\ntests:\n${cases}`);

  assert.equal(tests.length, steps.length);
  for (const { failure } of tests) {
    assert.match(failure.message, /^(nothing on the page reads|the page does not show)/);
    assert.doesNotMatch(failure.message, /change line|did you mean|"hover"/);
  }
});

test('a field that is emptied as it is left gets a note, unless a tag was made or its form was reset', async (t) => {
  const site = await serve(t, { '/': `<form><p><label>Copy to <input onblur="this.value = ''"></label>
    <p><label>Labels <input onblur="this.before(this.value); this.value = ''"></label>
    <p><label>Remark <input></label><label>Subject <input></label><button type=reset>Clear</button></form>` });
  const { stdout } = await play(t, site, `steps:
  - open: /
  - fill_form: {Copy to: ada@example.com, Labels: urgent, Remark: soon}
  - click: Clear
  - {fill: Subject, with: Hello}`);

  assert.deepEqual(stdout.match(/emptied .*? as the focus/g), ['emptied the textbox "Copy to" as the focus']);
  assert.match(stdout, /`press: Enter` or `press: Tab`/);
});

test('the Next of a wizard is not taken for a pager', async (t) => {
  const site = await serve(t, { '/': '<h1>Step 1</h1><button>Next</button>' });
  const { tests } = await play(t, site, 'steps: [open: /, {click: Fern, timeout: 1s}]');

  assert.match(tests[0].failure.message, /buttons on the page: "Next"$/);
});

// The browser is the JPEG decoder.
const COLOURS_IN_PICTURE = `
  const picture = await createImageBitmap(await (await fetch('data:image/jpeg;base64,' + vars.row.picture)).blob());
  const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  context.drawImage(picture, 0, 0);
  const {data} = context.getImageData(0, 0, picture.width, picture.height);
  const colours = {target: [214, 0, 111], near: [184, 92, 0], cover: [26, 86, 219]};
  const count = colour => data.filter((_, at) => at % 4 === 0 && colour.every((part, index) => Math.abs(data[at + index] - part) < 25)).length;
  return Object.keys(colours).filter(name => count(colours[name]) > 200).join(' ') || 'none';`;

test('the picture outlines the target, its near matches or its cover', async (t) => {
  const cases = {
    near: [{ click: 'Back to tip' }],
    'target cover': [{ click: 'Pay' }],
    target: [{ not_see: 'Fern' }],
    none: [{ click: 'Sign on', optional: true }, { script: 'throw new Error("no")' }],
    'near, on a page that a soft step has left': [{ click: 'Back to tip', soft: true }, { open: '/pair' }],
    'near, at the edge': [{ open: '/edge' }, { click: 'Submit' }],
    'target cover, rivals at the edge': [{ open: '/rivals' }, { click: 'Go' }],
    'near cover, what follows stays in sight': [{ open: '/pair' }, { click: 'Priorty' }],
  };
  const edge = '<p style="margin: calc(100vh - 3px) 0 100vh"><button style="display: block">File ticket</button>';
  // The first has a cover's colour, of which a sliver shows too little to count.
  const rivals = edge.replace('display: block">File ticket', 'height: 60px; background: #1a56db">Go</button><button>Go');
  const pair = `<p style="margin: 99px; display: flex; gap: 8px"><span style="height: 40px">Priority</span>
    <span style="width: 60px; height: 12px; font-size: 10px; color: #1a56db; background: #1a56db">High</span>`;
  const site = await serve(t, { '/': SHOP, '/edge': edge, '/rivals': rivals, '/pair': pair });
  const tests = Object.entries(cases).map(([name, steps]) => ({ name, steps }));
  const run = await play(t, site, JSON.stringify({ timeout: '3s', before: [{ open: '/' }], tests }));
  const rows = run.tests.map(({ name, picture }) => ({ name: name.split(',')[0], picture: readFileSync(join(run.out, picture), 'base64') }));
  const steps = [{ open: '/' }, { script: COLOURS_IN_PICTURE, as: 'seen' }, { expect_value: '${seen}', equals: '${row.name}' }];
  const judged = await play(t, site, JSON.stringify({ data: 'rows.json', steps }), { files: { 'rows.json': JSON.stringify(rows) } });

  assert.equal(judged.status, 0, judged.stdout + judged.stderr);
});

test('under GitHub Actions a failure is an annotation and part of the summary, and text stays text', async (t) => {
  const site = await serve(t, { '/': '<h1>100% &lt;/pre&gt;&lt;img&gt; ##[error]x hunter2-hunter2</h1>' });
  const summary = join(temporaryFolder({ summary: 'Earlier\n' }), 'summary');
  const playbook = `name: "One, two: <b>"
secrets: [TOKEN]
steps:
  - open: /
  - log: "first\\n::error::forged"
  - {expect: css=h1, text: other, timeout: 2s}
`;
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary, TOKEN: 'hunter2-hunter2' };
  const { folder, run } = project(t, { 'qa/a.yaml': playbook }, { site, env });
  env.GITHUB_WORKSPACE = join(folder, 'link');
  symlinkSync('qa', env.GITHUB_WORKSPACE);
  const { stdout } = await run('qa');
  const heeded = stdout.replace(/^::stop-commands::(.+)\n[^]*?^::\1::\n/gm, '').split('\n').filter((line) => /^\s*::|##\[/.test(line));
  const written = readFileSync(summary, 'utf8');

  assert.equal(heeded.length, 1, stdout);
  assert.match(heeded[0], /^::error file=a\.yaml,line=6,col=\d+,title=One%2C two%3A <b>::.*100%25 /);
  assert.match(written, /^Earlier\n\n### callsheet: 1 failed, 0 passed.*<h4>Failed: One, two: &lt;b&gt;<\/h4>.*&lt;\/pre&gt;&lt;img&gt;/s);
  assert.doesNotMatch(stdout + written, /hunter2/);
});

test('the ten annotations that GitHub shows are shared among the tests', async (t) => {
  const wrong = { expect_value: 'a', equals: 'b', soft: true, timeout: '1s' };
  const tests = [{ name: 'many', steps: Array(11).fill(wrong) }, { name: 'one', steps: [wrong] }];
  const { stdout } = await play(t, await serve(t, {}), JSON.stringify({ tests }), { env: { GITHUB_ACTIONS: 'true' } });

  assert.equal(stdout.match(/^::error /gm).length, 10);
  assert.match(stdout, /title=one::[^]*^::notice .*only 10 of 12 errors/m);
});

test('a line that a mistake quotes is no workflow command', async (t) => {
  const cwd = temporaryFolder({ 'a.yaml': 'steps: [clik: "##[error]forged"]' });
  const { stderr } = await runCallsheet(t, ['check', '.'], { cwd, env: { GITHUB_ACTIONS: 'true' } });

  assert.match(stderr, /^::stop-commands::(.+)\n[^]*forged[^]*\n::\1::\n::error file=a\.yaml,.*\n$/);
});

test('mistakes become annotations, with no secret in them', async (t) => {
  const playbook = `secrets: [TOKEN]\nsteps:\n  - tick: hunter2-hunter2\n${'  - clik: a\n'.repeat(11)}`;
  const cwd = temporaryFolder({ 'qa/a.yaml': playbook });
  const { stderr } = await runCallsheet(t, ['check', 'qa'], { cwd, env: { GITHUB_ACTIONS: 'true', TOKEN: 'hunter2-hunter2' } });

  assert.match(stderr, /^::error file=qa\/a\.yaml,line=3,col=5,title=.*::unknown verb `tick`%0A.*did you mean `check`\?$/m);
  assert.equal(stderr.match(/^::error /gm).length, 10);
  assert.match(stderr, /^::notice .*only 10 of 12 errors/m);
  assert.doesNotMatch(stderr, /hunter2/);
  assert.doesNotMatch((await runCallsheet(t, ['check', 'qa'], { cwd })).stderr, /::error/);
});

test('`actions` knows what people call a verb', async (t) => {
  for (const [word, verb] of [['tick', 'check'], ['Choose', 'select'], ['verify', 'see'], ['list_tab', 'list_tabs']]) {
    assert.match((await runCallsheet(t, ['actions', word])).stderr, new RegExp(`did you mean .${verb}\\b`));
  }
});

test('rivals that no option picks are told apart by their places', async (t) => {
  const site = await serve(t, { '/': '<p>Keep it? <button>Yes</button> Share it? <button>Yes</button></p><p><button>Go</button><button>Go</button></p>' });
  const run = await play(t, site, 'steps: [open: /, {click: "Yes", soft: true}, {click: Go}]');

  assert.match(run.stdout, /"Yes", after "Keep it\?": pick it with nth: 1\n.*"Yes", after ".*Share it\?": pick it with nth: 2/);
  assert.equal(new Set(run.stdout.match(/"Go", .*: pick/g)).size, 2, run.stdout);
});

test('a label and its field are one near match', async (t) => {
  const site = await serve(t, { '/': '<p><label for=a><b>Email</b></label> <input id=a></p>' });
  const run = await play(t, site, 'steps: [open: /, {fill: Emal, with: a, timeout: 2s}]');
  const [told] = run.tests[0].failure.message.split('change line');

  assert.equal(told.split('\nfor ')[0].match(/Email/g).length, 1, told);
});

test('work that a page puts off is not told as a timer of no length', async (t) => {
  const site = await serve(t, { '/': `<button onclick="let left = 8; (function work() {
    for (const end = Date.now() + 30; Date.now() < end;); document.body.append('.'); if (left--) setTimeout(work); })()">Go</button>` });
  const run = await play(t, site, 'steps: [open: /, click: Go, not_see: Error]');

  assert.match(JSON.stringify(run.tests[0].steps), /"what":"the page's scripts to finish"/);
});

test('a field that ties with another is given a form of its own', async (t) => {
  const site = await serve(t, { '/': '<label>Title <input></label> <label>Author <select><option>Lee<option>Zola</select></label> <label>Author <input></label>' });
  const opening = 'steps:\n  - open: /\n  - fill_form:\n      Title: Nana\n';
  const broken = await play(t, site, `${opening}      Author: Zola\n`);
  const [, step] = broken.tests[0].failure.message.split('move line 5 to a step of its own:\n');
  const mended = await play(t, site, `${opening}${step}
  - {fill_form: {Author: Emile}, nth: 2}
  - {expect: css=select, value: Zola}
  - {expect: Author, role: textbox, value: Emile}`);

  assert.equal(step, '  - fill_form:\n      Author: Zola\n    role: combobox');
  assert.equal(mended.status, 0, mended.stdout + mended.stderr);
});

test('hints name what is most likely meant, and offer no check that cannot fail', async (t) => {
  const tools = ['Strong', 'Italic', 'Underline', 'Strike', 'Code', 'Quote', 'List'].map((name) => `<button type=button title=${name}>&nbsp;</button>`);
  const site = await serve(t, { '/': `<aside style="float: right; width: 200px"><h3>Watchers</h3><a href=/recent>Updated issues</a></aside>
    <main style="margin-right: 300px"><button>Edit</button><h2>Notes</h2><button>Edit</button>
    <form>${tools.join('')}<label>Remark <input></label><button>Submit</button></form><a href=/jam>Printer jam</a><p>Open<p>Open<p hidden><a href=/open>Open</a></main>` });
  const run = await play(t, site, `timeout: 2s\nbefore: [open: /]\ntests:
  - {name: button, steps: [{fill: Remark, with: a}, click: Keep]}
  - {name: check, steps: [see: Successful update]}
  - {name: twins, steps: [click: Edit]}
  - {name: menu, steps: [click: Open]}
  - {name: record, steps: [click: Printer jam 99]}`);
  const [button, check, twins, menu, record] = run.tests.map(({ failure }) => failure.message);

  assert.match(button, /form last filled in: "Submit", "Strong"/);
  assert.match(check, /did you mean the link "Updated issues"/);
  assert.doesNotMatch(check, /change line/);
  assert.match(record, /did you mean the link "Printer jam"/);
  assert.doesNotMatch(record, /change line/);
  assert.doesNotMatch(twins, /under "Watchers"/);
  assert.match(menu, /also a link or button with these words.*hidden\n.*"hover"/);
});

test('a wrong name for a field is told the words of the others, in frames too', async (t) => {
  const site = await serve(t, { '/': '<p>Subject: <input name=subject></p><iframe srcdoc="<body contenteditable aria-label=Message>&#8203;"></iframe>' });
  const run = await play(t, site, 'steps: [open: /, {expect: Message, is: empty}, {fill: Describe it, with: a, timeout: 2s}]');

  assert.match(run.tests[0].failure.message, /could use: "Subject"\nin a frame, this step could use: "Message"$/);
});
