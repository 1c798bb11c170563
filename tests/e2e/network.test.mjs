// What servers and proxies are sent: headers, credentials and cookies go only where they belong.
import assert from 'node:assert/strict';
import test from 'node:test';

import { everythingWritten, outcomes, play, serve } from './support/index.mjs';

const sentTo = (site, host) => site.requests.filter(({ headers }) => headers.host.startsWith(host));
const bodiesAt = (site, path) => site.requests.filter((request) => request.path === path).map(({ method, body }) => `${method} ${body}`);

test("headers and credentials stay with base_url's origin, across redirects too", async (t) => {
  const other = await serve(t, { '/end': 'End' });
  const site = await serve(t, {
    '/end': 'End',
    '/': `<img src="{{site_b}}/end"><iframe src="/answer?location={{site_b}}/end"></iframe>
      <script>
        fetch('/answer?location={{site_b}}/end', {mode: 'no-cors'});
        fetch('/answer?status=307&location=${other.a}/end', {mode: 'no-cors'});
      </script>`,
  });
  const run = await play(t, site, `
browser:
  headers: {X-Api-Key: key-for-home}
  basic_auth: {user: ada, password: fiddle-leaf}
steps:
  - open: /
  - open: /answer?location=\${site_b}/end
  - open: \${site_b}/answer?location=${site.a}/end
  - request: /answer?location=\${site_b}/end
    headers: {X-Own: key-for-step}
  - request: /answer?location=${other.a}/end
  - download: /answer?location=\${site_b}/end`);

  assert.equal(run.status, 0, run.stdout);
  assert.equal(other.requests.length, 2);
  assert.doesNotMatch(JSON.stringify([other.requests, sentTo(site, 'b.')]), /key-for|Basic/);
  for (const { url, headers } of sentTo(site, 'a.').filter(({ path }) => path !== '/favicon.ico')) {
    assert.deepEqual([url, headers['x-api-key'], headers.authorization], [url, 'key-for-home', `Basic ${btoa('ada:fiddle-leaf')}`]);
  }
});

test('a request shares cookies with the page, and redirects as a browser does', async (t) => {
  const site = await serve(t, {
    '/': '<script>document.cookie = "page=1"</script>',
    '/in': (request, response) => response.writeHead(303, { 'Set-Cookie': 'session=2; HttpOnly', Location: '/end' }).end(),
    '/out': (request, response) => response.writeHead(200, { 'Set-Cookie': 'session=; Max-Age=0' }).end(),
    '/end': 'End',
  });
  const run = await play(t, site, `
steps:
  - open: /
  - {request: /in, form: {name: Ada & Bob}}
  - open: /end
  - request: /out
  - {request: "/answer?status=307&location=/end", method: put, json: {id: 7, code: "7"}}`);
  const cookies = site.requests.filter(({ path }) => path === '/end').map(({ headers }) => headers.cookie.split('; ').sort().join());

  assert.equal(run.status, 0, run.stdout);
  assert.deepEqual(bodiesAt(site, '/in'), ['POST name=Ada%20%26%20Bob']);
  assert.deepEqual(bodiesAt(site, '/end'), ['GET ', 'GET ', 'PUT {"id":7,"code":"7"}']);
  assert.deepEqual(cookies, ['page=1,session=2', 'page=1,session=2', 'page=1']);
});

test('a request obeys the policy at every redirect', async (t) => {
  const site = await serve(t);
  const run = await play(t, site, `
policy: {block: b.localhost}
tests:
  - {name: direct, steps: [request: "\${site_b}/answer"]}
  - {name: redirected, steps: [request: "/answer?location=\${site_b}/answer"]}
  - {name: by the tab, steps: [{set_policy: , block: c.localhost}, request: "/answer?location=http://c.localhost:${site.port}/"]}`);

  assert.deepEqual(run.tests.map(({ failure }) => /policy/.test(failure?.message)), [true, true, true], run.stdout);
  assert.equal(sentTo(site, 'a.').length, site.requests.length);
});

test('a proxy gets what the policy lets through, but for 127.0.0.1', async (t) => {
  const site = await serve(t, { '/': 'Direct' });
  const proxy = await serve(t, { '/': '<img src="http://b.localhost/"> Proxied' });
  const run = await play(t, site, `
browser: {proxy: "http://ada:tulip%40harbour@127.0.0.1:${proxy.port}"}
policy: {block: b.localhost}
tests:
  - name: through
    steps: [open: /, see: Proxied, {request: /, as: got}, {expect_value: "\${got.text}", contains: Proxied}]
  - name: past
    steps: [open: "${site.url}/", see: Direct, request: "${site.url}/"]`);

  assert.deepEqual(outcomes(run), { through: 'passed', past: 'passed' }, run.stdout);
  for (const { url, headers } of proxy.requests) {
    assert.ok(url.startsWith(site.a), url);
    assert.equal(headers['proxy-authorization'], `Basic ${btoa('ada:tulip@harbour')}`);
  }
  assert.doesNotMatch(JSON.stringify(site.requests), /proxy-authorization|a\.localhost/);
});

test('credentials stay out of the reports, even where the server repeats them', async (t) => {
  const echo = (request, response) => {
    const { authorization, cookie, 'x-token': token } = request.headers;
    response.writeHead(400).end([authorization, cookie?.split('=')[1], token, site.requests.at(-1).body].join(' '));
  };
  const site = await serve(t, { '/echo': echo, '/': '<p>Your code: tulip-seven</p>' });
  const run = await play(t, site, `
browser:
  basic_auth: {user: ada, password: tulip-one}
tests:
  - {name: browser, steps: [request: /echo]}
  - name: headers
    steps: [{request: /echo, headers: {Authorization: Bearer tulip-two, X-Token: tulip-three, Cookie: id=tulip-four}}]
  - {name: json, steps: [{request: /echo, json: {user: {password: tulip-five, pin: 80417263}}}]}
  - {name: form, steps: [{request: /echo, form: {password: tulip six}}]}
  - name: remembered
    steps:
      - open: /
      - {remember: code, from: css=p, pattern: 'code: (.+)', secret: true}
      - log: ${'x'.repeat(9993)}\${code}
      - {expect_value: "\${code}", equals: other, soft: true}
      - script: throw new Error(vars.code)
  - name: not reached
    steps: [{expect_value: a, equals: b}, {remember: code, value: tulip-eight, secret: true}]
  - name: remembered as written
    steps: [{remember: code, value: tulip-nine, pattern: '\\d', secret: true}]`);

  assert.deepEqual(run.tests.map(({ status }) => status), Array(7).fill('failed'), run.stderr);
  assert.deepEqual(everythingWritten(run).match(new RegExp(`.{0,40}(tulip.{0,9}|80417263|${btoa('ada:tulip-one').slice(4, 16)})`, 'g')), null);
});

test('a mock answers for a script that the browser has cached', async (t) => {
  const site = await serve(t, {
    '/': '<script src="/word.js"></script>',
    '/word.js': (request, response) => response.writeHead(200, { 'Cache-Control': 'max-age=3600' }).end('document.write("Real")'),
  });
  const run = await play(t, site, `steps: [open: /, see: Real, {mock: /word.js, body: 'document.write("Mocked")'}, open: "/?again", see: Mocked]`);

  assert.equal(run.status, 0, run.stdout);
});

test("expect_request counts workers' requests, each once, and does not guess at a blob", async (t) => {
  const script = (text) => (request, response) => response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(text);
  const asking = (name) => `fetch('/answer?${name}', {method: 'POST', body: 'Fern'})`;
  const site = await serve(t, {
    '/workers': '<script>new Worker("/outer.js"); new SharedWorker("/shared.js")</script>',
    '/outer.js': script(`${asking('outer')}; new Worker('/inner.js')`),
    '/inner.js': script(asking('inner')),
    '/shared.js': script(asking('shared')),
    '/served': `<body><script>navigator.serviceWorker.register('/service.js');
      navigator.serviceWorker.oncontrollerchange = () => ${asking('relayed')}.then(() => document.body.append('Done'))</script>`,
    '/service.js': script(`onactivate = event => event.waitUntil(${asking('service')}.then(() => clients.claim()));
      onfetch = event => event.respondWith(fetch(event.request))`),
    '/blob': '<script>fetch("/answer", {method: "POST", body: new File(["Fern"], "fern.txt")})</script>',
  });
  const once = (name) => `{expect_request: "?${name}", contains: Fern, status: 200, count: 1}`;
  const run = await play(t, site, `tests:
  - {name: workers, steps: [open: /workers, ${['outer', 'inner', 'shared'].map(once)}]}
  - {name: served, steps: [open: /served, see: Done, ${['service', 'relayed'].map(once)}]}
  - {name: blob, steps: [open: /blob, {expect_request: /answer, contains: Fern, count: 0}]}`);

  assert.deepEqual(outcomes(run), { workers: 'passed', served: 'passed', blob: 'unsupported' }, run.stdout);
});
