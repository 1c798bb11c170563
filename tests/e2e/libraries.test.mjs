// Where the defaults of libwebsockets and libcurl are not what a user would expect.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { play, serve, startBrowser } from './support/index.mjs';

test('--connect waits for a service that answers late and at length', async (t) => {
  const site = await serve(t, { '/': 'Home' });
  const address = new URL((await startBrowser(t, ['--headless', 'about:blank'])).address);

  site.server.on('upgrade', async ({ headers }, socket) => {
    socket.on('error', () => {});
    await sleep(6500);
    const browser = connect(address.port, address.hostname).on('error', () => {});
    const lines = Object.entries({ ...headers, host: address.host }).map(([name, value]) => `${name}: ${value}\r\n`);

    browser.write(`GET ${address.pathname} HTTP/1.1\r\n${lines.join('')}\r\n`);
    browser.once('data', (head) => {
      socket.write(head.toString().replace('\r\n', `\r\nSet-Cookie: a=${'a'.repeat(6000)}\r\n`));
      browser.pipe(socket).pipe(browser);
    });
  });
  const run = await play(t, site, 'steps: [open: /, see: Home]', { args: ['--connect', `ws://127.0.0.1:${site.port}/`] });
  assert.equal(run.status, 0, run.stdout + run.stderr);
});

test('--connect refuses an address that would be cut short', async (t) => {
  const site = await serve(t);
  const run = await play(t, site, 'steps: [open: /]', { args: ['--connect', `ws://127.0.0.1:${site.port}/?key=${'a'.repeat(2100)}`] });

  assert.match(run.stderr, /2000 after it/);
  assert.equal(site.connections.length, 0);
});

test('a request gives every line of a header that is repeated', async (t) => {
  const site = await serve(t, { '/': (request, response) => response.setHeader('Link', ['<a>', '<b>']).end() });
  const run = await play(t, site, 'steps: [{request: /, as: got}, {expect_value: "${got.headers.link}", equals: "<a>, <b>"}]');

  assert.equal(run.status, 0, run.stdout + run.stderr);
});
