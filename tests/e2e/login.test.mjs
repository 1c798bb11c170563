// One login for many tests, and keeping it between runs.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { outcomes, play, project, serve } from './support/index.mjs';

/** /in?NAME signs in, and /me tells who has. Clearing `sessions` signs everyone out. */
async function serveAccounts(t) {
  const sessions = new Map();
  const logins = [];
  const site = await serve(t, {
    '/in': (request, response) => {
      const cookie = `session=${logins.push(request.url.split('?')[1])}`;
      sessions.set(cookie, logins.at(-1));
      response.writeHead(200, { 'Set-Cookie': `${cookie}; HttpOnly` }).end('In');
    },
    '/me': (request, response) => response.end(`I am ${sessions.get(request.headers.cookie) ?? 'nobody'}`),
  });
  return { site, sessions, logins };
}

const amI = (name) => `[open: /me, {expect: css=body, text: I am ${name}}]`;

test('a login is made once, kept for its owner alone, and made again once it has lapsed', async (t) => {
  const { site, sessions, logins } = await serveAccounts(t);
  const files = {
    'steps/_in.yaml': 'steps: [open: /in?ada]',
    'a.yaml': `
login: steps/_in.yaml
login_lasts: 1h
login_check: [open: /me, {see: ada, timeout: 2s}]
tests:
  - {name: one, steps: ${amI('ada')}}
  - {name: two, steps: ${amI('ada')}}
  - {name: out, login: none, steps: ${amI('nobody')}}`,
  };
  const { run, folder } = project(t, files, { site });
  const loginsAfterRun = async () => {
    const ended = await run('.');
    assert.equal(ended.status, 0, ended.said);
    return logins.length;
  };

  assert.equal(await loginsAfterRun(), 1);
  const kept = join(folder, 'steps/.callsheet');
  assert.equal(statSync(join(kept, readdirSync(kept).find((name) => name.endsWith('.json')))).mode & 0o777, 0o600);
  assert.equal(await loginsAfterRun(), 1);
  sessions.clear();
  assert.equal(await loginsAfterRun(), 2);
});

test('kept logins whose time is over are removed, whoever they were for, but not one that names no time', async (t) => {
  const { site } = await serveAccounts(t);
  const lasting = (time, user) => `{login: _in.yaml, login_lasts: ${time}, vars: {user: ${user}}, steps: ${amI(user)}}`;
  const { run, folder } = project(t, {
    '_in.yaml': 'steps: [open: "/in?${user}"]',
    'long.yaml': lasting('1h', 'ada'),
    'short.yaml': lasting('1ms', 'bob'),
    'unkept.yaml': `{login: _in.yaml, vars: {user: eve}, steps: ${amI('eve')}}`,
    '.callsheet/login-0123456789abcdef.json': '{"format": 1, "made": 1000000000, "cookies": [], "origins": {}}',
  }, { site });
  const keptAfter = async (playbook) => {
    assert.equal((await run(playbook)).status, 0);
    return readdirSync(join(folder, '.callsheet')).filter((name) => name.endsWith('.json')).length;
  };

  assert.deepEqual([await keptAfter('long.yaml'), await keptAfter('short.yaml'), await keptAfter('unkept.yaml')], [2, 3, 2]);
});

test('playbooks with different users do not share a login', async (t) => {
  const { site } = await serveAccounts(t);
  const as = (user, login) => `vars: {user: ${user}}\nlogin: ${login}\nsteps: ${amI(user)}`;
  const files = {
    '_spaced.yaml': 'steps:\n  - open: /in?${ user }',
    '_script.yaml': 'steps:\n  - open: /me\n  - script: const {user} = vars; await fetch("/in?" + user)',
    'a.yaml': as('ada', '_spaced.yaml'),
    'b.yaml': as('bob', '_spaced.yaml'),
    'c.yaml': as('cy', '_script.yaml'),
    'd.yaml': as('di', '_script.yaml'),
  };
  const run = await project(t, files, { site }).run('.');

  assert.equal(run.status, 0, run.said);
});

test('a login that fails is not tried again for every test', async (t) => {
  const { site, logins } = await serveAccounts(t);
  const files = {
    '_in.yaml': 'steps: [open: /in?ada, {expect_value: a, equals: b}]',
    'a.yaml': 'login: _in.yaml\nretries: 1\ndata: [1, 2, 3, 4]\nsteps: [open: /me]',
  };
  const run = await project(t, files, { site }).run('.');

  assert.equal(logins.length, 2);
  assert.equal(run.tests.filter(({ failure }) => /this was in the login/.test(failure.message)).length, 4);
});

test('a login that names no playbook is explained', async (t) => {
  const files = { 'a.yaml': 'login: [open: /]\nsteps: [log: a]', 'b.yaml': 'login: fresh\nsteps: [log: b]' };

  assert.match((await project(t, files).run('.')).stderr, /put the steps in a file[^]*only one of `tests` can say/);
});

test('a kept login follows a served folder to its next port', async (t) => {
  const { run } = project(t, {
    'callsheet.yaml': 'server: {folder: site}\nlogin: _in.yaml\nlogin_lasts: 1h',
    'site/index.html': 'Home',
    '_in.yaml': 'steps: [open: /, script: localStorage.token = sessionStorage.token = Math.random()]',
    'a.yaml': 'steps: [open: /, {script: return localStorage.token + sessionStorage.token, as: both}, log: "${both}"]',
  });
  const token = async () => (await run('.')).tests[0].steps[2].printed;
  const first = await token();

  assert.match(first, /^(0\.\d+)\1$/);
  assert.equal(await token(), first);
});

test('restoring a login leaves no page to go back to', async (t) => {
  const site = await serve(t);
  const run = await play(t, site, `login: _in.yaml
tests:
  - {name: at once, steps: [open: /answer?body=One, back]}
  - {name: in the end, steps: [open: /answer?body=One, open: /answer?body=Two, back, see: One, back]}
  - {name: stays, steps: [open: /answer?body=One, {back: , optional: true}, see: One]}`,
  { files: { '_in.yaml': 'steps: [open: /answer, script: localStorage.token = 1]' } });

  assert.deepEqual(outcomes(run), { 'at once': 'no_history', 'in the end': 'no_history', stays: 'passed' }, run.stdout + run.stderr);
  assert.deepEqual(run.tests[1].steps.slice(-2).map(({ status }) => status), ['passed', 'failed']);
});
