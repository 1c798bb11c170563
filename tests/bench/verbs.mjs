// Every verb's milliseconds through `run` and through `exec`, on a small page and on a huge one, which is not
// printed: the browser takes minutes over its 500 sheets.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

import { program, readResults, serve, startExec, temporaryFolder } from '../e2e/support/index.mjs';
import { lines, scope, timed } from './measuring.mjs';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 100_000];
const STEPS = `
  - clock: 2031-12-24T18:00:00Z
  - open: $SITE/
  - wait: settled
  - click: Save
  - double_click: Save
  - right_click: Save
  - hover: Save
  - check: Gift
  - uncheck: Gift
  - {drag: Card, to: Tray}
  - {fill: Name, with: Ada}
  - fill_form: {Name: Grace, Gift: yes}
  - {type: Hopper, into: Name}
  - press: Tab
  - {select: Size, option: Large}
  - {upload: Receipt, file: $FOLDER/verbs.yaml}
  - see: Saved
  - not_see: Sold out
  - {expect: Name, value: GraceHopper}
  - expect_url: /
  - expect_title: Rows
  - {expect_value: Ada, equals: Ada}
  - expect_request: /answer
  - expect_no_errors
  - {remember: said, from: css=output}
  - script: return 1
  - log: Hello
  - request: $SITE/answer
  - {mock: "**/stock", body: none}
  - offline: false
  - {set_cookie: consent, value: all}
  - advance_clock: 1m
  - viewport: 1280x700
  - screenshot: page
  - expect_screenshot: page
  - click: Export
  - wait_download: "*.txt"
  - download: $SITE/answer
  - list_downloads: files
  - {extract: rows, each: li, fields: {name: b, link: {css: a, attribute: href}}, save_as: $FOLDER/rows.csv}
  - {click: Open, near: Row 20}
  - scroll: bottom
  - {set_policy: , block: ads.example}
  - clear_policy
  - {group: g, steps: [see: Saved]}
  - {for_each: [Saved], steps: [see: Saved]}
  - {repeat: 1, steps: [see: Saved]}
  - {retry: 1, steps: [see: Saved]}
  - reload
  - back
  - forward
  - {pdf: page, unless: {see: Row 2000}}
  - create_tab: $SITE/answer
  - list_tabs: tabs
  - switch_tab: last
  - focus_tab: last
  - close_tab: last
  - create_worker_window: $SITE/answer
  - {set_worker_overlay: , active: true}`;

const pageOf = (elements) => `<!doctype html><title>Rows</title><label>Name <input></label> <label><input type=checkbox> Gift</label>
  <label>Size <select><option>Small<option>Large</select></label> <label>Receipt <input type=file></label>
  <button onclick="said.value = 'Saved'; fetch('/answer')">Save</button> <output id=said></output>
  <a href="/answer?attachment=a.txt">Export</a><p draggable=true>Card<p>Tray
  <ul>${lines(elements / 4, (row) => `<li><b>Row ${row}</b> <i>${row * 7}</i> <a href="#${row}">Open</a>`)}</ul>`;

async function throughRun(cwd) {
  await timed(program, ['run', 'verbs.yaml', '--update-screenshots'], cwd);
  return readResults(`${cwd}/callsheet-report`).tests[0].steps;
}

// What `compile` prints is what `exec` takes, but for variables and baselines, of which it has none.
async function throughExec(cwd, url, printed) {
  const commands = execFileSync(program, ['compile', 'verbs.yaml'], { cwd }).toString().trim().split('\n').map(JSON.parse);
  const exec = startExec(scope), times = [];
  let tab = await exec.open(`${url}/answer`);

  for (const { command_type: type, params, step } of commands) {
    const given = { ...params, variable: type === 'extract' ? params.variable : undefined, timeout_ms: 120_000 };
    const start = performance.now();
    const result = type === 'expect_screenshot' || (type === 'pdf' && !printed) ? undefined : await exec.does(type, given, type === 'close_tab' ? tab + 1 : tab);

    times.push((step ? 0 : times.pop()) + (result ? performance.now() - start : NaN));
    if (type === 'create_worker_window') tab = result.initial_tab.id;
  }
  await exec.end();
  return times;
}

const table = {};
for (const size of SIZES) {
  const { url } = await serve(scope, { '/': pageOf(size) });
  const cwd = temporaryFolder();
  writeFileSync(`${cwd}/verbs.yaml`, `base_url: ${url}\ntimeout: 120s\nsteps:${STEPS.replaceAll('$FOLDER', cwd).replaceAll('$SITE', url)}`);
  const steps = await throughRun(cwd), times = await throughExec(cwd, url, steps.every(({ status }) => status === 'passed'));

  steps.forEach(({ title, status, milliseconds }, index) => {
    Object.assign(table[title.replace(url, '').slice(0, 28)] ??= {}, { [`run ${size}`]: status === 'passed' ? milliseconds : NaN, [`exec ${size}`]: Math.round(times[index]) });
  });
}
console.table(table);
process.exit();
