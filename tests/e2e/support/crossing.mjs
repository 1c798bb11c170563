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
  - see: big.bin application/octet-stream, .odd ü%20.csv text/csv, empty.txt text/plain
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
    '/': `<form method=post action=/sent enctype=multipart/form-data
        onchange="said.value = [...event.target.files].map(({name, type}) => name + ' ' + type).join(', ')">
      <label>Files <input type=file name=file multiple></label> <input id=other type=file hidden>
      <button type=button onclick="other.click()">Pick</button> <button>Send</button></form>
      <output id=said></output> <a href=/export>Export</a>`,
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
