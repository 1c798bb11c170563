// What `make install` puts in place, and the examples for CI.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { promisify } from 'node:util';

import { eventually, program, readResults, repository, runCallsheet, temporaryFolder } from './support/index.mjs';

const execute = promisify(execFile);
const root = join(temporaryFolder(), 'a root');
const prefix = join(root, 'opt/tools');
const env = { ...process.env, PATH: `${prefix}/bin:${process.env.PATH}`, HOME: temporaryFolder(), MAKEFLAGS: '' };

/** Takes the program as it is, whatever flags it was built with. */
function make(goal) {
  const build = temporaryFolder();

  symlinkSync(program, join(build, 'callsheet'));
  return execute('make', [goal, '-o', `${build}/callsheet`, `BUILD=${build}`, `DESTDIR=${root}`, 'PREFIX=/opt/tools'], { cwd: repository, env });
}

await make('install');

test('the man page has every command and flag of the help, and roff has no complaint', async (t) => {
  const { stdout: page, stderr } = await execute('groff', ['-man', '-ww', '-Tascii', '-P-cbou', join(prefix, 'share/man/man1/callsheet.1')]);
  const commands = (await runCallsheet(t, ['--help'])).stdout.match(/(?<=^ {2})\w+/gm);

  assert.equal(stderr, '');
  assert.ok(commands.includes('run'));
  for (const command of commands) {
    const flags = (await runCallsheet(t, ['help', command])).stdout.match(/(?<=^ {2})--(?!help)\S+/gm);
    const section = page.split(/^ {0,3}(?=\S)/m).find((part) => part.startsWith(`callsheet ${command} `));

    assert.deepEqual(section.match(/(?<=^ {7}(-\w, )?)--\S+/gm), flags, command);
  }
});

// What is typed before Tab, and the line after it.
const COMPLETIONS = [
  ['mer', /^merge $/],
  ['--ver', /^--version $/],
  ['help doc', /^help doctor $/],
  ['actions fill_f', /^actions fill_form $/],
  ['completions z', /^completions zsh $/],
  ['run --fail-f', /^run --fail-fast $/],
  ['check --fail-f', /^check --fail-f$/],
  ['run --tag a --ta', /^run --tag a --tag[ =]$/],
  ['run --trace my\\ f', /^run --trace my\\ file.yaml $/],
  ['run --out my', /^run --out my\\ reports\/$/],
  ['run --out=my', /^run --out=my\\ reports\/$/],
  ['run -o my', /^run -o my\\ reports\/$/],
  ['run --browser chromi', /^run --browser chromium $/],
  ['run --browser my\\ f', /^run --browser my\\ file.yaml $/],
  ['run --grep my', /^run --grep my$/],
  ['merge a my', /^merge a my\\ reports\/$/],
];

// Each makes Ctrl-T write the line to the file `lines`, and clear it.
const SHELLS = {
  bash: ['bash --norc', `. '${prefix}/share/bash-completion/completions/callsheet'
    bind -x '"\\C-t": printf "%s\\n" "$READLINE_LINE" >>lines; READLINE_LINE='`],
  zsh: ['zsh -f', `fpath+=('${prefix}/share/zsh/site-functions'); autoload compinit; compinit -u -D
    tell() { print -r -- $BUFFER >>lines; BUFFER= }; zle -N tell; bindkey '^T' tell`],
  fish: ['fish --no-config', `source '${prefix}/share/fish/vendor_completions.d/callsheet.fish'
    bind \\t complete; bind \\ct 'commandline >>lines; commandline ""'`],
};

for (const [shell, [command, setup]] of Object.entries(SHELLS)) {
  test(`${shell} completes`, async (t) => {
    const cwd = temporaryFolder({ 'my file.yaml': '', 'my reports/results.json': '', setup, lines: '' });
    const terminal = spawn('script', ['--quiet', '--command', command, '/dev/null'], { cwd, env: { ...env, TERM: 'xterm' }, stdio: ['pipe', 'ignore', 'inherit'] });
    const lines = () => readFileSync(join(cwd, 'lines'), 'utf8').split('\n').slice(0, -1);

    t.after(() => terminal.kill('SIGKILL'));
    terminal.stdin.write('source setup; echo ready >>lines\n');
    await eventually(() => lines().length);
    for (const [index, [typed, completed]] of COMPLETIONS.entries()) {
      terminal.stdin.write(`callsheet ${typed}\t\x14`);
      assert.match((await eventually(() => lines()[index + 1])).replace('callsheet ', ''), completed);
    }
  });
}

// The services' own parts are played here: numbering the shards, and carrying their folders to the last job.
for (const example of ['github-actions.yml', 'gitlab-ci.yml']) {
  test(`the commands of ${example} run a starter project in shards, and merge them`, async () => {
    const [run, merge] = readFileSync(join(repository, 'packaging', example), 'utf8').match(/(?<=- (run: )?)callsheet .*/g);
    const cwd = temporaryFolder(), starter = temporaryFolder();

    await execute('callsheet', ['init'], { cwd: starter, env });
    cpSync(starter, join(cwd, 'tests'), { recursive: true });
    for (const shard of ['1', '2', '3']) {
      await execute('sh', ['-c', run.replace('${{ matrix.shard }}', shard)], { cwd, env: { ...env, CI_NODE_INDEX: shard, CI_NODE_TOTAL: '3' } });
      if (!run.includes('--out')) cpSync(join(cwd, 'callsheet-report'), join(cwd, 'shards', shard), { recursive: true });
    }
    await execute('sh', ['-c', merge], { cwd, env });
    assert.deepEqual(readResults(join(cwd, 'report')).tests.map(({ status }) => status), ['passed']);
  });
}

test('uninstall leaves no file', async () => {
  await make('uninstall');
  assert.equal((await execute('find', [root, '!', '-type', 'd'])).stdout, '');
});
