// A project's `server: {command, url}`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { eventually, isRunning, project, serve, startCallsheet } from './support/index.mjs';

// It answers through the test's own site, so that no port has to be guessed to be free.
async function projectWithServer(t, command, steps) {
  const started = () => {
    try {
      return Number(readFileSync(join(made.folder, 'child'), 'utf8'));
    } catch {
      return 0;
    }
  };
  const site = await serve(t, {
    '/': (request, response) => (started() ? response.end('Up') : response.destroy()),
    '/once-ended': (request, response) => eventually(() => !isRunning(started())).then(() => response.end('Down')),
  });
  const files = {
    'callsheet.yaml': `secrets: [KEY]\nserver:\n  command: ${command}\n  url: ${site.url}`,
    'a.yaml': `steps: ${steps}`,
  };
  const made = project(t, files, { env: { KEY: 'the-server-key' } });

  return { ...made, site, started };
}

const WITH_CHILD = 'sleep 300 & echo $! >child; wait';

test('a server is started, and stopped with all that it started', async (t) => {
  const { run, started } = await projectWithServer(t, WITH_CHILD, '[open: /, see: Up]');
  const ended = await run('.');

  assert.equal(ended.status, 0, ended.said);
  assert.ok(!isRunning(started()));
  assert.match((await run('.')).stderr, /something answers at .* already/);
});

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`a server does not outlive ${signal}`, async (t) => {
    const { folder, site, started } = await projectWithServer(t, WITH_CHILD, '[open: /?begun, {wait: 1m, timeout: 2m}]');
    const { child, finished } = startCallsheet(t, ['run', '.'], { cwd: folder, env: { KEY: 'the-server-key' } });

    await eventually(() => site.requests.some(({ url }) => url === '/?begun'));
    child.kill(signal);
    await finished;
    await eventually(() => !isRunning(started()));
  });
}

test('a server that does not start is quoted, without secrets', async (t) => {
  const ended = await (await projectWithServer(t, 'echo "bad key $KEY" >&2; exit 4', '[open: /]')).run('.');

  assert.equal(ended.status, 3);
  assert.match(ended.stderr, /ended with 4 before .*\n +it said: bad key \*\*\*/);
});

test('a server that dies during the run is quoted', async (t) => {
  const command = 'echo $$ >child; until [ -d callsheet-report/a ]; do sleep 0.05; done; echo out of memory; exit 5';
  const { run } = await projectWithServer(t, command, '[open: /, screenshot: up, open: /once-ended]');

  assert.match((await run('.')).stderr, /warning: the server's command ended with 5 during the run\n +it said: out of memory/);
});
