import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../../..', import.meta.url));

// Folders go last of all, when no browser can still be writing to them.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'e2e-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** Makes a folder that holds `files`, given as {relative path: content}, and returns its path. */
export function temporaryFolder(files = {}) {
  const folder = mkdtempSync(`${scratch}/`);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
