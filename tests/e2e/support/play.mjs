import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { readResults, startCallsheet } from './callsheet.mjs';
import { temporaryFolder } from './folders.mjs';

/** As startCallsheet, for `run` of one playbook against `site`. What it gives also has `cwd`, `out` and `tests`. */
export function startPlay(t, site, playbook, { args = [], files = {}, env, cwd, before } = {}) {
  cwd ??= temporaryFolder({ 'playbook.yaml': playbook, ...files });
  const out = join(cwd, 'out');
  const sites = ['--base-url', site.a, '--var', `site_b=${site.b}`];
  const run = startCallsheet(t, ['run', 'playbook.yaml', ...sites, '--out', 'out', ...args], { cwd, env, before });
  const tests = () => (existsSync(join(out, 'results.json')) ? readResults(out).tests : []);

  return { ...run, finished: run.finished.then((ended) => ({ ...ended, cwd, out, tests: tests() })) };
}

export function play(t, site, playbook, options) {
  return startPlay(t, site, playbook, options).finished;
}

/** Gives {test name: its failure's code, or else its status}. */
export function outcomes(run) {
  return Object.fromEntries(run.tests.map(({ name, status, failure }) => [name, failure?.code ?? status]));
}

/** Gives all the text that a run has printed or put in its reports, but not its pictures, whose base64 holds short words by chance. */
export function everythingWritten(run) {
  const files = readdirSync(run.out).filter((name) => /\.(json|xml|html)$/.test(name));
  return [run.stdout, run.stderr, ...files.map((name) => readFileSync(join(run.out, name), 'utf8'))].join('\n')
    .replace(/data:image\/\w+;base64,[\w+/=]+/g, '');
}
