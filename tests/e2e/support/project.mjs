import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { readResults, runCallsheet } from './callsheet.mjs';
import { temporaryFolder } from './folders.mjs';

/**
 * A folder of `files` for several runs. `run(...args)` gives what runCallsheet does, with `said` (all that was
 * printed) and `tests` (from the default output folder). With a `site`, that is the base_url.
 */
export function project(t, files, { site, env } = {}) {
  const folder = temporaryFolder(files);
  const out = join(folder, 'callsheet-report');
  const run = async (...args) => {
    const ended = await runCallsheet(t, ['run', ...(site ? ['--base-url', site.a] : []), ...args], { cwd: folder, env });
    const tests = existsSync(join(out, 'results.json')) ? readResults(out).tests : [];
    return { ...ended, said: ended.stdout + ended.stderr, tests };
  };
  return { folder, out, run };
}

export const namesOf = (run) => run.tests.map(({ name }) => name);

/** The queries of the requests for /mark, by which a playbook tells how far it came. */
export const marksAt = (site) => site.requests.filter(({ path }) => path === '/mark').map(({ url }) => url.split('?')[1]);
