import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';

import { startCallsheet } from './callsheet.mjs';
import { temporaryFolder } from './folders.mjs';

/**
 * Starts `callsheet exec`. `does(type, params, target)` gives a command's result and `refuses(...)` its error; a
 * number as target is a tab. `open(url, params)` gives a new tab's number once its page has settled.
 */
export function startExec(t, args = [], env = {}) {
  const cwd = temporaryFolder();
  const run = startCallsheet(t, ['exec', '--out', 'out', ...args], { cwd, env, input: null });
  const lines = createInterface({ input: run.child.stdout })[Symbol.asyncIterator]();

  async function say(line) {
    run.child.stdin.write(`${line}\n`);
    return JSON.parse((await lines.next()).value ?? assert.fail(`no answer: ${run.output.stderr}`));
  }
  async function command(member, type, params, target) {
    const address = typeof target === 'number' ? { tab_id: target } : target;
    const answer = await say(JSON.stringify({ command_type: type, params, target: address }));
    return answer[member] ?? assert.fail(`${type} gave ${JSON.stringify(answer)}`);
  }
  const does = (...given) => command('result', ...given);
  const refuses = (...given) => command('error', ...given);
  const open = async (url, params) => (await does('create_tab', { url, check_page: true, ...params })).tab_id;

  async function end() {
    run.child.stdin.end();
    assert.equal((await run.finished).status, 0, run.output.stderr);
  }
  return { ...run, cwd, say, does, refuses, open, end };
}
