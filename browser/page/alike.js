// What reads nearly like a missing target, and whether it could be what was meant.

const MOST_COMPARED = 20000;
const LEAST_LIKENESS = 0.4, LEAST_SHARE_OF_WORD = 0.6, SHORTEST_STEM = 4;

/** @typedef {{score: number, element: Element, text: string}} LookAlike with the folded text that is alike */

/**
 * The same word but for a slip or its ending. "Date" is in "Update", and is another word all the same.
 * @type {(one: string, other: string) => boolean}
 */
function areKin(one, other) {
  const shorter = Math.min(one.length, other.length), longer = Math.max(one.length, other.length);
  let opening = 0, ending = 0;
  while (opening < shorter && one[opening] === other[opening]) opening++;
  while (opening + ending < shorter && one.at(-ending - 1) === other.at(-ending - 1)) ending++;
  if (opening === shorter && shorter >= SHORTEST_STEM) return true;
  return opening + ending >= LEAST_SHARE_OF_WORD * longer && (opening > 0 || longer - ending === 1);
}

/**
 * Unrelated words share pairs of letters by chance.
 * @type {(needle: Needle, text: string) => boolean}
 */
function sharesWord({folded, words}, text) {
  const others = wordsOf(text);
  if (!isAscii(folded) && patterns.unspaced().test(folded)) return true;
  return [...words, words.join('')].some(word => [...others, others.join('')].some(other => areKin(word, other)));
}

/** @type {(needle: Needle, counts: (element: Element) => boolean) => LookAlike[]} */
function lookAlikes(needle, counts) {
  /** @type {Map<Element, LookAlike>} */
  const found = new Map();
  /** @type {(element: Element | null, written: string) => void} */
  const consider = (element, written) => {
    if (!element || written.length >= 2000) return;
    const text = fold(written), score = likeness(needle.folded, text);
    if (score > (found.get(element)?.score ?? LEAST_LIKENESS) && sharesWord(needle, text) && counts(element)) found.set(element, {score, element, text});
  };
  for (const root of textRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let count = 0; count < MOST_COMPARED && walker.nextNode(); count++) {
      const parent = parentOf(walker.currentNode), text = /** @type {Text} */ (walker.currentNode).data;
      if (!parent || !/\S/.test(text)) continue;
      const owner = parent.closest('a[href], button, label, p, li, td, h1, h2, h3') ?? parent;
      consider(parent.closest('a[href], button') ?? parent.closest('label')?.control ?? parent, text);
      if (owner.childElementCount && owner.childElementCount < 8) consider(/** @type {HTMLLabelElement} */ (owner).control ?? owner, owner.textContent ?? '');
    }
  }
  for (const {element} of attributeTexts(document)) {
    for (const name of ['aria-label', 'placeholder', 'alt', 'title']) consider(element, element.getAttribute(name) ?? '');
    consider(element, captionOf(element) ?? '');
  }
  const best = [...found.values()].sort((one, other) => other.score - one.score).slice(0, 200).filter(({element}) => surfaceOf(element) && isInFront(element));
  // The paragraph around a near match is not a second one.
  return best.filter(outer => !best.some(inner => inner !== outer && inner.score >= outer.score && holds(outer.element, inner.element))).slice(0, 6);
}

/** @type {(needle: Needle, text: string) => boolean} */
const hasNumbersOf = ({folded}, text) => (folded.match(/\d+/g) ?? []).every(number => text.match(/\d+/g)?.some(own => +own === +number));

/**
 * "Ticket 34" is no slip for "Ticket 44", but another record.
 * @type {(needle: Needle, text: string) => boolean}
 */
function isOtherNumber(needle, text) {
  const [wanted, other] = [needle.words, wordsOf(text)].map(words => ` ${words.join(' ').replace(/\d+/g, '0')} `);
  return !hasNumbersOf(needle, text) && other.includes('0') && (other.includes(wanted) || (/\p{L}/u.test(other) && wanted.includes(other)));
}
