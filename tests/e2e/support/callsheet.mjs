import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { repository, temporaryFolder } from './folders.mjs';

export const program = resolve(process.env.CALLSHEET ?? join(repository, 'build/callsheet'));

// Under GitHub Actions, the failures that tests cause on purpose would become annotations of the job itself.
for (const name of ['GITHUB_ACTIONS', 'GITHUB_STEP_SUMMARY', 'GITHUB_WORKSPACE']) delete process.env[name];

const HUNG_AFTER_MS = 300_000;
const SANITIZER_STATUS = 99; // as `make sanitize` and `make races` set it

/** A sanitizer takes terabytes of addresses, and holds on to memory that has been freed. */
export const isSanitized = Boolean(process.env.ASAN_OPTIONS ?? process.env.TSAN_OPTIONS);

async function outcomeOf(child, output) {
  const [status, signal] = await once(child, 'close');
  if (status === SANITIZER_STATUS || ['SIGABRT', 'SIGBUS', 'SIGSEGV'].includes(signal)) {
    throw new Error(`callsheet crashed (${signal ?? 'sanitizer'}):\n${output.stderr}`);
  }
  return { status, signal, ...output };
}

/**
 * Starts callsheet. `output` grows as it prints, and `finished` gives {status, signal, stdout, stderr}.
 * `temporary` is this run's own TMPDIR. In `env`, undefined removes a name. A null `input` leaves it open.
 * `before` is a line for the shell that then becomes callsheet, such as `ulimit -n 64`.
 */
export function startCallsheet(t, args, { cwd = temporaryFolder(), env = {}, input = '', before } = {}) {
  const temporary = temporaryFolder();
  const [first, ...words] = [...(before ? ['sh', '-ec', `${before}; exec "$@"`, 'sh'] : []), program, ...args];
  const child = spawn(first, words, {
    cwd,
    env: { ...process.env, TMPDIR: temporary, ...env },
    timeout: HUNG_AFTER_MS,
    killSignal: 'SIGKILL',
  });
  t.after(() => child.kill('SIGKILL'));

  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  }
  // Most commands end without reading their input, which breaks the pipe.
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  return { child, output, temporary, finished: outcomeOf(child, output) };
}

/** Runs callsheet to its end, and gives {status, signal, stdout, stderr}. */
export function runCallsheet(t, args, options) {
  return startCallsheet(t, args, options).finished;
}

export function readResults(outputFolder) {
  return JSON.parse(readFileSync(join(outputFolder, 'results.json'), 'utf8'));
}
