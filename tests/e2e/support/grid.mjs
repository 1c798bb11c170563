// A stand-in for Selenium Grid, whose sessions all lead to one real browser.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect, createServer as createRelay } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

import { runCallsheet } from './callsheet.mjs';
import { temporaryFolder } from './folders.mjs';

/** Gives {key, cert, file}, signed by itself. */
export function certificateFor(host) {
  const [keyFile, file] = ['key', 'cert'].map((name) => join(temporaryFolder(), name));

  execFileSync('openssl', ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-subj', `/CN=${host}`,
    '-addext', `subjectAltName=DNS:${host}`, '-keyout', keyFile, '-out', file], { stdio: 'ignore' });
  return { key: readFileSync(keyFile), cert: readFileSync(file), file };
}

export const answerWith = (response, status, value) => response.writeHead(status).end(JSON.stringify({ value }));

function relay(request, socket, browser) {
  const { hostname, port, pathname } = new URL(browser.address);
  const far = connect({ host: hostname, port, noDelay: true });
  const kept = ['upgrade', 'connection', 'sec-websocket-key', 'sec-websocket-version'].map((name) => `${name}: ${request.headers[name]}\r\n`);

  far.write(`GET ${pathname} HTTP/1.1\r\nHost: localhost\r\n${kept.join('')}\r\n`);
  for (const [from, to] of [[socket, far], [far, socket]]) from.on('error', () => {}).on('close', () => to.destroy()).pipe(to);
}

/**
 * Gives {port, url, asked, sessions, queue, grant(waiter)}, where a session has its `socket` once it is in use.
 * `onAsk(waiter, grid)` may answer a request for a session itself, and then returns something. It answers under any
 * path, but has its sockets under `socketPath` alone. `onSocket(session)` hears of each.
 */
export async function standInGrid(t, browser, { slots = Infinity, login, certificate, onAsk, onSocket, socketPath = '' } = {}) {
  const server = (certificate ? createSecureServer(certificate) : createServer()).listen(0, '127.0.0.1');
  const grid = { asked: [], sessions: new Map(), queue: new Set() };
  const admits = ({ headers }) => !login || headers.authorization === `Basic ${btoa(login)}`;
  const sessionAt = ({ url }) => grid.sessions.get(url.match(/\/session\/(\w+)/)?.[1]);
  const serveQueue = () => grid.queue.forEach((waiter) => grid.sessions.size < slots && grid.grant(waiter));
  let count = 0;

  grid.grant = (waiter, more = {}) => {
    const sessionId = `s${++count}`;
    const capabilities = { ...waiter.wanted, 'se:cdp': `ws://hub.invalid/session/${sessionId}/se/cdp`, ...more };

    grid.queue.delete(waiter);
    grid.sessions.set(sessionId, { sessionId, capabilities });
    return answerWith(waiter.response, 200, { sessionId, capabilities });
  };
  server.on('request', async (request, response) => {
    const path = request.url.split('?')[0], session = sessionAt({ url: path });

    if (!admits(request)) return response.writeHead(401).end();
    if (path.endsWith('/status')) {
      return answerWith(response, 200, { nodes: [{ slots: [...grid.sessions.values()].map((each) => ({ session: { ...each, socket: null } })) }] });
    }
    if (path.endsWith('/session')) {
      const waiter = { response, wanted: (await json(request)).capabilities.alwaysMatch };

      grid.asked.push(waiter.wanted);
      response.on('close', () => grid.queue.delete(waiter));
      if (!onAsk?.(waiter, grid)) grid.queue.add(waiter);
    } else {
      if (request.method === 'DELETE') grid.sessions.delete(session?.sessionId);
      answerWith(response, session ? 200 : 404, null);
    }
    return serveQueue();
  });
  server.on('upgrade', (request, socket) => {
    const session = sessionAt(request);

    if (admits(request) && session && request.url.startsWith(`${socketPath}/session/`)) relay(request, session.socket = socket, browser);
    else socket.end('HTTP/1.1 401 Unauthorized\r\n\r\n');
    if (session?.socket) onSocket?.(session);
  });
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  await once(server, 'listening');
  const { port } = server.address();
  return Object.assign(grid, { port, url: `${certificate ? 'https' : 'http'}://localhost:${port}` });
}

/** The flags with which callsheet has a Grid start its browsers. */
export async function flagsForGrid(t) {
  const grid = await standInGrid(t, undefined, { onAsk: ({ response }) => answerWith(response, 500, {}) });

  await runCallsheet(t, ['doctor', '--connect', grid.url]);
  return grid.asked[0]['goog:chromeOptions'].args;
}

/** Gives an address that leads to the same browser, with so much added to each round trip. */
export async function delayed(t, address, milliseconds) {
  const { hostname, port, pathname } = new URL(address);
  const later = (act) => (bytes) => setTimeout(act, milliseconds / 2, bytes);
  const server = createRelay({ noDelay: true }, (near) => {
    const far = connect({ host: hostname, port, noDelay: true });

    for (const [from, to] of [[near, far], [far, near]])
      from.on('data', later((bytes) => to.write(bytes))).on('close', later(() => to.destroy())).on('error', () => {});
  }).listen(0, '127.0.0.1');

  t.after(() => server.close());
  await once(server, 'listening');
  return `ws://127.0.0.1:${server.address().port}${pathname}`;
}
