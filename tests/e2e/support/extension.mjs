import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';

import { startBrowser } from './browser.mjs';
import { runCallsheet } from './callsheet.mjs';
import { startExec } from './exec.mjs';
import { temporaryFolder } from './folders.mjs';
import { eventually } from './processes.mjs';
import { openSocket } from './socket.mjs';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Writes the extension for a person with a home of their own. Gives {folder, home, port, args, env}. */
export async function writeExtension(t, port = undefined) {
  const home = temporaryFolder();
  const [folder, env] = [join(home, 'extension'), { HOME: home, XDG_CONFIG_HOME: undefined }];

  port ??= await freePort();
  const run = await runCallsheet(t, ['extension', folder, '--port', port], { env });
  assert.equal(run.status, 0, run.stderr);
  return { folder, home, port, env, args: ['--connect', `extension:${port}`] };
}

/**
 * Starts a Chromium with the extension, at `url` if that is given, on a desktop or else with no screen. To what writeExtension and startBrowser
 * give, it adds `exec(t)`, and `inPage(part of an address, expression)`, with which a test plays the person.
 */
export async function startPersonsBrowser(t, url, desktop = undefined, written = undefined) {
  const extension = written ?? (await writeExtension(t));
  // --test-type keeps the warning about --no-sandbox from hiding the bar that tells of debugging.
  const flags = [`--load-extension=${extension.folder}`, '--test-type', ...(desktop ? [] : ['--headless'])];
  const browser = await startBrowser(t, [...flags, 'about:blank'], { ...desktop?.env, ...extension.env });
  const targets = async () => (await fetch(`${browser.origin}/json/list`)).json();
  const worker = await eventually(async () => (await targets()).find((target) => target.url.endsWith('/worker.js')));

  async function send(part, method, params) {
    const target = await eventually(async () => (await targets()).find((each) => each.url.includes(part)));
    return callOnce(target.webSocketDebuggerUrl, method, params);
  }
  async function inPage(part, expression) {
    const { result, exceptionDetails } = await send(part, 'Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true, userGesture: true });
    return exceptionDetails ? assert.fail(result.description) : result.value;
  }
  await eventually(() => inPage('/worker.js', 'Boolean(globalThis.chrome?.runtime)'));
  // A page that is asked for while the browser installs the extension may never load.
  if (url) await send('about:blank', 'Page.navigate', { url });
  const exec = (scope) => startExec(scope, extension.args, extension.env);
  return { ...extension, ...browser, popup: worker.url.replace('worker.js', 'popup.html'), targets, send, inPage, exec };
}

async function callOnce(url, method, params) {
  const socket = await openSocket(url);
  socket.send({ id: 1, method, params });
  let answer;
  do answer = await socket.next();
  while (!answer.id);
  socket.close();
  return answer.result ?? assert.fail(answer.error.message);
}
