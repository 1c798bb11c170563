import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { play } from './play.mjs';
import { serve } from './server.mjs';

const PLAYBOOK = `timeout: 30s
steps:
  - open: /
  - {upload: Files, file: [big.bin, ".odd ü%20.csv", empty.txt]}
  - {remember: said, from: css=output}
  - {expect_value: "\${said}", equals: "big.bin application/octet-stream, .odd ü%20.csv text/csv, empty.txt text/plain"}
  - click: Send
  - see: Thanks
  - back
  - {upload: Pick, file: picture.png}
  - see: picture.png image/png
  - click: Export
  - {wait_download: "*.bin", save_as: back.bin}
  - {download: "/answer?body=", save_as: nothing.txt}
  - pdf: page
  - screenshot: page`;

/** Uploads and downloads through the browser or the Grid at `address`, which knows this machine as `here`. */
export async function checkFilesCross(t, address, here) {
  const bytes = randomBytes(1_500_000), text = bytes.toString('hex');
  const site = await serve(t, {
    '/': `<form method=post action=/sent enctype=multipart/form-data onchange="report([...event.target.files], 12)">
      <label>Files <input type=file name=file multiple></label> <input id=other type=file hidden>
      <button type=button onclick="other.click()">Pick</button> <button>Send</button></form>
      <output id=said>None</output> <a href=/export>Export</a>
      <script>
        // Timers that go on so long with nothing to show are waited for only if input has started them.
        function report(files, turns) {
          if (turns) setTimeout(report, 20, files, turns - 1);
          else said.value = files.map(({name, type}) => name + ' ' + type).join(', ');
        }
      </script>`,
    '/sent': 'Thanks',
    '/export': (request, response) => response.writeHead(200, { 'Content-Disposition': 'attachment; filename=x.bin' }).end(bytes),
  }, undefined, here);
  const files = { 'big.bin': text, '.odd ü%20.csv': 'a,b', 'empty.txt': '', 'picture.png': 'x' };
  const run = await play(t, { a: site.url, b: site.url }, PLAYBOOK, { args: ['--connect', address], files });

  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.ok(site.requests.find(({ path }) => path === '/sent').body.includes(`\r\n\r\n${text}\r\n--`));
  assert.ok(readFileSync(join(run.cwd, 'back.bin')).equals(bytes));
  assert.equal(readFileSync(join(run.cwd, 'nothing.txt'), 'utf8'), '');
}
