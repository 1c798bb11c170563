// A playbook with each verb in it, and a page for it.
import { writeFileSync } from 'node:fs';

import { program, readResults, serve, temporaryFolder } from '../e2e/support/index.mjs';
import { lines, scope, timed } from './measuring.mjs';

const MOST_PRINTED = 8000;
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
  - pdf: page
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

/** Serves a page of so many elements. `run(...flags)` gives the steps' results, under short titles. */
export async function everyVerb(elements, isWanted = () => true) {
  const { url } = await serve(scope, { '/': pageOf(elements) });
  const cwd = temporaryFolder();
  const steps = STEPS.split('\n').filter((step) => isWanted(step) && !(step.includes('pdf') && elements > MOST_PRINTED));
  const run = async (...flags) => {
    await timed(program, ['run', 'verbs.yaml', '--update-screenshots', ...flags], cwd);
    return readResults(`${cwd}/callsheet-report`).tests[0].steps.map((step) => ({ ...step, title: step.title.replace(url, '').slice(0, 28) }));
  };

  writeFileSync(`${cwd}/verbs.yaml`, `base_url: ${url}\ntimeout: 120s\nsteps:${steps.join('\n').replaceAll('$FOLDER', cwd).replaceAll('$SITE', url)}`);
  return { url, cwd, run };
}
