// Comparing what a playbook says with what a page says.

const UNSEEN_CHARACTERS = /[\u00ad\u200b\u200e\u200f\u2060\u202a-\u202e\u2066-\u2069\ufeff]/g;
const MARKS = '\\s:*…¶›»‹«<>×•·|\\u2190-\\u21ff\\u25a0-\\u27bf\\u27f0-\\u27ff\\u2900-\\u297f\\u2b00-\\u2bff\\uff1a' +
  '\\p{Extended_Pictographic}\\p{Emoji_Modifier}\\p{Regional_Indicator}\\p{Co}';
const MARK = `[${MARKS}]|\\ufe0f|\\u200d|\\.\\.\\.`;
const COUNT = '\\d[\\d.,+ ]*k?';
const SHORTCUT = '(?:(?:ctrl|control|alt|shift|cmd|meta|option)[ +-]|[⌘⌥⇧⌃])[^)\\]]{1,12}|esc|enter|del|f\\d\\d?';
const BRACKETED = `[(\\[](?:${COUNT}|${SHORTCUT})[)\\]]|\\[[a-z/?]\\]`;

/** Patterns with Unicode classes take a while to build, and most pages never need them. */
const patterns = {
  before: once(() => new RegExp(`^(?:${MARK}|${BRACKETED}|\\+ )*$`, 'u')),
  after: once(() => new RegExp(`^(?:${MARK}|${BRACKETED})*(?:\\.(?:${MARK})*)?$`, 'u')),
  word: once(() => /[\p{L}\p{N}\p{M}]+/gu),
  letter: once(() => /[\p{L}\p{N}\p{M}_]/u),
  unspaced: once(() => /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}ー]/u),
};

/**
 * @template Value
 * @param {() => Value} make
 * @returns {() => Value}
 */
function once(make) {
  /** @type {Value | undefined} */
  let value;
  return () => value ??= make();
}

/** @param {string} text */
const isAscii = text => !/[^\0-\x7f]/.test(text);

/** @param {string} text */
const collapse = text => text.replace(/\s+/g, ' ').trim();

/**
 * Removes the differences that a reader cannot see or does not type, but keeps case and spacing.
 * @param {string} text
 */
function plain(text) {
  if (isAscii(text)) return text;
  return text.normalize().replace(UNSEEN_CHARACTERS, '').replace(/[‘’‚ʼ]/g, '\'').replace(/[“”„]/g, '"').replace(/[‑−]/g, '-');
}

/**
 * Lowering a Greek sigma depends on what follows it, so both forms become one.
 * @param {string} text
 */
const lower = text => plain(text).toLowerCase().replaceAll('ς', 'σ');

/** @param {string} text */
const fold = text => collapse(lower(text));

/** @type {(text: string, length?: number) => string} */
function shorten(text, length = 120) {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/**
 * Pieces of a folded text that every page text which matches it must hold.
 * @param {string} folded
 * @returns {string[]}
 */
function wordsOf(folded) {
  return folded.match(isAscii(folded) ? /[a-z\d]+/g : patterns.word()) ?? folded.split(' ');
}

const EXACT = 0, DECORATED = 1, NO_MATCH = -1;

/**
 * @param {string} text as the page has it
 * @param {Needle} needle
 * @returns {number} EXACT, DECORATED or NO_MATCH
 */
function compare(text, needle) {
  const folded = fold(text), at = folded.indexOf(needle.folded);
  if (at < 0) return NO_MATCH;
  if (folded.length === needle.folded.length || needle.by === 'contains') return EXACT;
  const before = folded.slice(0, at), after = folded.slice(at + needle.folded.length);
  if (needle.by === 'text' || before.length + after.length > 60 || /[a-z]/.test(before) || /^ ?[a-z]/.test(after)) return NO_MATCH;
  return patterns.before().test(before) && patterns.after().test(after) ? DECORATED : NO_MATCH;
}

/** @param {string} character */
const isLetter = character => isAscii(character) ? /\w/.test(character) : patterns.letter().test(character) && !patterns.unspaced().test(character);

/**
 * Whether a word or number goes on across this place: 1,200, -4 and don't are one each.
 * @type {(text: string, at: number) => boolean}
 */
function joinsAt(text, at) {
  if (isLetter(text.charAt(at - 1)) && isLetter(text.charAt(at))) return true;
  if (/^[ (:=$€£¥]?-\d$/.test(text.slice(Math.max(at - 2, 0), at + 1))) return true;
  return [at - 2, at - 1].some(start => start >= 0 && /^(\d[.,]\d|[a-z]'[a-rt-z])$/.test(text.slice(start, start + 3)));
}

/**
 * @param {string} folded
 * @param {string} words
 * @param {number} from the first place at which a match may end
 * @param {number} to the last place at which a match may start
 */
function hasWholeWords(folded, words, from, to) {
  for (let at = folded.indexOf(words, from - words.length); at >= 0 && at <= to; at = folded.indexOf(words, at + 1)) {
    if (!joinsAt(folded, at) && !joinsAt(folded, at + words.length)) return true;
  }
  return false;
}

/**
 * From 0 to 1, by shared pairs of letters.
 * @type {(wanted: string, other: string) => number}
 */
function likeness(wanted, other) {
  const padded = ` ${wanted} `, pairs = ` ${other} `;
  let shared = 0;
  for (let at = 0; at < padded.length - 1; at++) shared += +pairs.includes(padded.slice(at, at + 2));
  const score = 2 * Math.min(shared, pairs.length - 1) / (padded.length + pairs.length - 2);
  return other.includes(wanted) || (other.length > 3 && wanted.includes(other)) ? 0.5 + score / 2 : score;
}
