// `callsheet merge`: one report from several output folders, and the folders that it refuses.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { readResults, runCallsheet, temporaryFolder } from './support/index.mjs';
import { failed, JPEG, passed, resultsText } from './support/results.mjs';

const shard = (index, count, tests, more) => resultsText(tests, { shard: { index, count, selection: 'abc' }, ...more });
const picture = (text) => Buffer.concat([JPEG, Buffer.from(text)]);

async function merge(t, cwd, folders, out = 'all') {
  const run = await runCallsheet(t, ['merge', ...folders, '--out', out], { cwd });
  return { ...run, read: (path) => readFileSync(join(cwd, out, path)), results: () => readResults(join(cwd, out)) };
}

test('shards merge in the original order, each test with its own files', async (t) => {
  const steps = [{ picture: 'x/1.jpg', comparison: { actual: 'x/a.png' }, files: [{ name: 'o', path: 'x/o.csv', kind: 'download' }] }];
  const earlier = { failure: { message: 'busy' }, steps: [{ title: 'group', steps }] };
  const cwd = temporaryFolder({
    'one/results.json': shard(1, 2, [passed('a', { order: 0, picture: 'x/last.jpg' }), passed('c', { order: 2 })]),
    'one/x/last.jpg': picture('one'),
    'two/results.json': shard(2, 2, [passed('b', { order: 1, picture: 'x/last.jpg', flaky: true, earlier_tries: [earlier] })]),
    'two/x/last.jpg': picture('two'),
    'two/x/1.jpg': 'frame',
    'two/x/a.png': 'actual',
    'two/x/o.csv': 'orders',
  });
  await merge(t, cwd, ['one', 'two']);
  const run = await merge(t, cwd, ['two', 'one']);
  const { tests, shard: mark } = run.results();
  const step = tests[1].earlier_tries[0].steps[0].steps[0];

  assert.deepEqual([run.status, run.stderr, mark], [0, '', undefined]);
  assert.match(run.stdout, /^3 passed \(1 flaky\) in 10ms$/m);
  assert.deepEqual(tests.map(({ name }) => name), ['a', 'b', 'c']);
  assert.deepEqual([run.read(tests[0].picture), run.read(tests[1].picture)], [picture('one'), picture('two')]);
  assert.deepEqual([step.picture, step.comparison.actual, step.files[0].path].map((path) => `${run.read(path)}`), ['frame', 'actual', 'orders']);
  assert.deepEqual(readdirSync(join(cwd, 'all')).sort(), ['.callsheet-files', 'a', 'b', 'junit.xml', 'report.html', 'results.json']);
});

test('other folders merge too, with clashing names told apart, and a failure is status 1', async (t) => {
  const cwd = temporaryFolder({
    'phone/results.json': resultsText([passed('pay'), passed('swipe')]),
    'desk/results.json': resultsText([failed('pay', 'no button')]),
  });
  const run = await merge(t, cwd, ['phone/', 'desk']);

  assert.equal(run.status, 1);
  assert.deepEqual(run.results().tests.map(({ name }) => name), ['pay (phone)', 'swipe', 'pay (desk)']);
});

test('an interrupted shard fails the merge in every view', async (t) => {
  const cwd = temporaryFolder({
    'one/results.json': shard(1, 2, [passed('a')]),
    'two/results.json': shard(2, 2, [passed('b', { status: 'skipped' })], { interrupted: 'SIGTERM' }),
  });
  const run = await merge(t, cwd, ['one', 'two']);

  assert.deepEqual([run.status, run.results().interrupted], [1, 'SIGTERM']);
  assert.match(run.stdout, /Interrupted by SIGTERM/);
  assert.match(`${run.read('junit.xml')}`, /<failure type="interrupted"/);
});

test('no path or link is followed out of a folder', async (t) => {
  const outside = picture('private');
  const cwd = temporaryFolder({ 'private/p.jpg': outside, 'one/results.json': '' });
  const paths = ['../private/p.jpg', join(cwd, 'private/p.jpg'), 'link.jpg', 'linked/p.jpg', 'pipe', 'gone.jpg', '.', ''];
  writeFileSync(join(cwd, 'one/results.json'), resultsText(paths.map((path, index) => passed(`t${index}`, { picture: path }))));
  execFileSync('mkfifo', [join(cwd, 'one/pipe')]);
  symlinkSync('../private/p.jpg', join(cwd, 'one/link.jpg'));
  symlinkSync('../private', join(cwd, 'one/linked'));
  const run = await merge(t, cwd, ['one']);

  assert.equal(run.status, 0);
  assert.equal(run.stderr.match(/was left out/g).length, paths.length);
  assert.deepEqual(run.results().tests.filter((each) => 'picture' in each), []);
  assert.ok(!run.read('report.html').includes(outside.toString('base64')));
});

test('each fault is status 2, and leaves the last report alone', async (t) => {
  const cwd = temporaryFolder({
    'one/results.json': shard(1, 2, [passed('a')]),
    'two/results.json': shard(2, 2, [passed('b')]),
    'again/results.json': shard(1, 2, [passed('a')]),
    'third/results.json': shard(2, 3, []),
    'other/results.json': resultsText([], { shard: { index: 2, count: 2, selection: 'xyz' } }),
    'beyond/results.json': shard(3, 2, []),
    'cut/results.json': shard(2, 2, []).slice(0, 30),
    'foreign/results.json': '[1]',
    'future/results.json': resultsText([], { format: 2 }),
    'odd/results.json': resultsText([passed('a', { steps: [{ notes: 'text' }] })]),
    'vague/results.json': resultsText([passed('a', { status: 'running' })]),
  });
  symlinkSync('all', join(cwd, 'alias'));
  const before = (await merge(t, cwd, ['one', 'two'])).read('results.json');

  for (const [folders, message] of [
    ['one', 'shard 2/2 is missing'],
    ['third', 'shards 1/3, 3/3 are missing'],
    ['one two again', 'one and again are both shard 1/2'],
    ['one two ./one', 'are the same folder'],
    ['one third', 'one is one of 2 shards, but third is one of 3'],
    ['one other', 'different selections'],
    ['one two alias', 'both a folder to merge and the output folder'],
    ['beyond', 'shard.index is not from 1 to shard.count'],
    ['nowhere', 'there is no nowhere/results.json'],
    ['cut', 'cut/results.json is damaged at line 1'],
    ['foreign', 'was not written by callsheet'],
    ['future', 'has format 2'],
    ['odd', 'tests[0].steps[0].notes is not a list'],
    ['vague', 'tests[0].status is not passed, failed or skipped'],
  ]) {
    const run = await merge(t, cwd, folders.split(' '));

    assert.ok(run.status === 2 && run.stderr.includes(message), `${folders}: ${run.status} ${run.stderr}`);
    assert.deepEqual(run.read('results.json'), before);
  }
});

test('what merge says of a folder steers neither a terminal nor GitHub', async (t) => {
  const cwd = temporaryFolder({ 'one/results.json': resultsText([passed('a', { picture: '##[error]gone.jpg' })]) });
  const run = (folder) => runCallsheet(t, ['merge', folder], { cwd, env: { GITHUB_ACTIONS: 'true' } });

  assert.match((await run('one')).stderr, /^::stop-commands::.*\ncallsheet: warning: .*gone.jpg was left out/);
  assert.match((await run('\x1b[2J')).stderr, /there is no ␛\[2J/);
});
