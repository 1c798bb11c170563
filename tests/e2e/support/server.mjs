import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const HTML = 'text/html; charset=utf-8';
const TYPES = {
  '.css': 'text/css',
  '.html': HTML,
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

/** /answer?delay=MS&status=N&body=TEXT&type=MIME&location=URL&attachment=NAME, every part optional. */
async function answerAsAsked(request, response) {
  const asked = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
  const headers = { 'Content-Type': asked.type ?? HTML, 'Access-Control-Allow-Origin': '*' };
  if (asked.location) headers.Location = asked.location;
  if (asked.attachment) {
    headers['Content-Disposition'] = `attachment; filename*=UTF-8''${encodeURIComponent(asked.attachment)}`;
  }
  await sleep(Number(asked.delay ?? 0), undefined, { ref: false });
  response
    .writeHead(Number(asked.status ?? (asked.location ? 302 : 200)), headers)
    .end(asked.body ?? 'answer');
}

function sendPage(response, page, site) {
  const filled = page.replaceAll('{{site_a}}', site.a).replaceAll('{{site_b}}', site.b);
  response.writeHead(200, { 'Content-Type': HTML }).end(filled);
}

async function sendFile(response, file, site) {
  const content = await readFile(file);
  if (extname(file) === '.html') sendPage(response, content.toString(), site);
  else response.writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'text/plain' }).end(content);
}

async function answer(request, response, { routes, folder, site }) {
  const path = decodeURI(new URL(request.url, site.url).pathname);
  const route = routes[path];
  const { method, url, headers } = request;
  const notFound = () => response.writeHead(404, { 'Content-Type': HTML }).end('Not found');

  site.requests.push({ method, url, path, headers, body: await text(request) });
  if (typeof route === 'function') await route(request, response);
  else if (route !== undefined) sendPage(response, route, site);
  else if (folder) await sendFile(response, join(folder, path), site).catch(notFound);
  else notFound();
}

/**
 * Serves `routes`, given as {path: HTML or (request, response) => ...}, and then the files of `folder`.
 * Gives {url, a, b, port, requests, connections, server}: `a` and `b` are two sites on the same port, which
 * pages can name as {{site_a}} and {{site_b}}. `connections` holds a socket even if nothing was sent on it.
 */
export async function serve(t, routes = {}, folder = undefined, address = '127.0.0.1') {
  const server = createServer().listen(0, address);
  await once(server, 'listening');
  const { port } = server.address();
  const [url, a, b] = [address, 'a.localhost', 'b.localhost'].map((host) => `http://${host}:${port}`);
  const site = { url, a, b, port, requests: [], connections: [], server };
  const content = { routes: { '/answer': answerAsAsked, ...routes }, folder, site };

  server.on('connection', (socket) => site.connections.push(socket));
  server.on('request', (request, response) =>
    answer(request, response, content).catch((error) => {
      t.diagnostic(`could not answer ${request.url}: ${error}`);
      response.destroy();
    }),
  );
  t.after(() => {
    server.close();
    site.connections.forEach((socket) => socket.destroy());
  });
  return site;
}
