import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { runCallsheet } from './callsheet.mjs';
import { repository } from './folders.mjs';

/** A page may show some steps alone, or some settings alone, which are made a whole file here. */
function asFile(text) {
  if (text.startsWith('- ')) return { file: 'example.yaml', text: `steps:\n${text}` };
  return { file: /^(steps|tests):/m.test(text) ? 'example.yaml' : 'callsheet.yaml', text };
}

function examplesIn(page, markdown) {
  return [...markdown.matchAll(/^( *)```ya?ml\n(.*?)^\1```/gms)].map((match) => ({
    place: `${page}:${markdown.slice(0, match.index).split('\n').length}`,
    ...asFile(match[2].replaceAll(new RegExp(`^${match[1]}`, 'gm'), '')),
  }));
}

/** Every YAML example of the verbs, the README and docs/, as {place, file, text}. */
export async function examples(t) {
  const pages = ['README.md', ...readdirSync(join(repository, 'docs')).map((name) => `docs/${name}`)]
    .filter((page) => page.endsWith('.md') && page !== 'docs/reference.md');

  return [
    ...examplesIn('actions --markdown', (await runCallsheet(t, ['actions', '--markdown'])).stdout),
    ...pages.flatMap((page) => examplesIn(page, readFileSync(join(repository, page), 'utf8'))),
  ];
}
