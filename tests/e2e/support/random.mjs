import { createHash } from 'node:crypto';

/** The seed of every test that draws at random. SEED in the environment tries others. */
export const SEED = Number(process.env.SEED ?? 1);

/** Gives {below(limit), pick(list), several(most, make)}, whose answers follow from `seed` alone. */
export function randomFrom(seed) {
  let drawn = 0;
  const below = (limit) => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() % limit;
  const pick = (list) => list[below(list.length)];
  const several = (most, make) => Array.from({ length: 1 + below(most) }, (_, index) => make(index));

  return { below, pick, several };
}
