// The steps that the toolbar's tools make of what is pointed at.

const MOST_FIELDS = 8, MOST_WORDS_OF_NAME = 3;

/** @type {(element: Element) => Step | undefined} */
function checkOf(element) {
  const field = closest(element, at => isTextField(at) || at instanceof HTMLSelectElement);
  if (field) return isSecretField(field) ? undefined : stepOf('expect', wordingFor(field, 'value'), {value: valueOf(field)});
  if (isTicked(element)) return stepOf('expect', wordingFor(element, 'check'), {is: isChecked(element) ? 'checked' : 'unchecked'});
  const target = [asWords(openingWords(element)), ...wordsFor(element)].find(words => words && meantBy({target: words}, 'see').length);
  return target ? {see: target} : undefined;
}

/** @type {(text: string, otherwise: string) => string} a short text whole, and of a longer one the first word */
function asName(text, otherwise) {
  const words = lower(text).normalize('NFD').replace(/\p{M}/gu, '').match(/[a-z][a-z\d]*/g) ?? [otherwise];
  return words.length > MOST_WORDS_OF_NAME ? words[0] : words.join('_');
}

/** @type {(table: Element) => Step | undefined} */
function tableExtract(table) {
  const titles = usableWords([givenName(table, {subject: table}), headingAbove(table)]);
  const headers = usableWords([...table.querySelectorAll(HEADER_CELLS)].slice(0, MOST_FIELDS).map(headerText));
  const target = [...titles, ...headers, `css=${selectorFor(table)}`].find(written => {
    const found = findTables([readTarget(written)]);
    return found.length === 1 && found[0] === table;
  });
  return target ? {extract: asName(titles[0] ?? '', 'rows'), table: target} : undefined;
}

/** @param {Element} row */
function rowsLike(row) {
  const siblings = [...row.parentElement?.querySelectorAll(':scope > *') ?? []];
  // The class of a list's item tells its state or kind. Among plain boxes, only the class tells a row from the rest.
  const isItem = row.matches('li, [role=listitem]');
  return siblings.filter(other => other.localName === row.localName && (isItem || other.classList[0] === row.classList[0]) && isShown(other));
}

/**
 * The rows of the longest list that the element is in, or is.
 * @param {Element} element
 */
function listAround(element) {
  const own = element.firstElementChild ? [element.firstElementChild] : [];
  const lists = [...pathTo(element), ...own].flatMap(at => at instanceof Element && !isInline(at) ? [rowsLike(at)] : []);
  return lists.reduce((longest, rows) => rows.length > Math.max(longest.length, 1) ? rows : longest, []);
}

/** @type {(row: Element, part: Element) => string | undefined} */
function selectorInRow(row, part) {
  const own = simpleSelector(part), parent = part.parentElement ?? row;
  const place = [...parent.querySelectorAll(':scope > *')].indexOf(part) + 1;
  return [own.replace(/^\w+\./, '.'), own, `${simpleSelector(parent)} > ${own}`, `${own}:nth-child(${place})`]
    .find(selector => row.querySelector(selector) === part);
}

/** @type {(rows: Element[], css: string) => boolean} */
function isInEveryRow(rows, css) {
  const all = new Set(rows);
  return rows.every(row => selectFrom(row, css, all).some(match => match instanceof Element && isLaidOut(match)));
}

/**
 * Rows of different kinds dress the same thing differently, so its bare tag and its wrappers are tried too.
 * @type {(rows: Element[], part: Element, mayWiden: boolean) => string | undefined}
 */
function sharedSelector(rows, part, mayWiden) {
  const [row] = rows, parent = part.parentElement, tag = CSS.escape(part.localName);
  const shared = [selectorInRow(row, part), row.querySelectorAll(tag).length === 1 ? tag : ''].find(css => css && isInEveryRow(rows, css));
  const isWrapped = mayWiden && parent && parent !== row && parent.textContent?.trim() === part.textContent?.trim();
  return shared ?? (isWrapped ? sharedSelector(rows, parent, true) : undefined);
}

/** @param {Element} element */
const hasOwnText = element => [...element.childNodes].some(node => node instanceof Text && /\S/.test(node.data));

/** @param {Element[]} rows */
function fieldsOf(rows) {
  const [row] = rows, fields = /** @type {Step} */ ({});
  /** @type {(wanted: string, part: Element, attribute?: string) => void} */
  const add = (wanted, part, attribute) => {
    const css = part === row ? '.' : sharedSelector(rows, part, !attribute) ?? selectorInRow(row, part);
    if (!css) return;
    const optional = part !== row && !isInEveryRow(rows, css);
    let name = wanted;
    for (let count = 2; Object.hasOwn(fields, name); count++) name = `${wanted}_${count}`;
    fields[name] = attribute || optional ? {css, attribute, optional: optional || undefined} : css;
  };
  const parts = [row, ...row.querySelectorAll('*')].filter(part => hasOwnText(part) && isShown(part) && !part.closest('button, select'));
  for (const part of parts.slice(0, MOST_FIELDS)) {
    add(part.closest(HEADINGS) ? 'title' : asName(part === row ? '' : [...part.classList].find(looksLasting) ?? '', 'text'), part);
  }
  // Without this, a row that has none of the optional texts would come out blank.
  if (!Object.values(fields).some(field => typeof field === 'string')) add('text', row);
  const link = row.matches('a[href]') ? row : row.querySelector('a[href]');
  if (link) add('link', link, 'href');
  return fields;
}

/**
 * A list that holds lists of its own kind is a tree, whose rows are at every depth. A card's list of tags is not.
 * @type {(list: Element, rows: Element[]) => Step | undefined}
 */
function treeExtract(list, rows) {
  const kind = simpleSelector(list), isTree = rows[0].localName === 'li' && [...list.querySelectorAll(kind)].some(inner => simpleSelector(inner) === kind);
  if (!isTree) return undefined;
  return {extract: asName(headingAbove(list), 'rows'), each: `${selectorFor(list)} li`, fields: fieldsOf([...list.querySelectorAll('li')].filter(isShown))};
}

/** @type {(element: Element) => Step | undefined} */
function extractOf(element) {
  const table = element.closest(TABLES), rows = table ? [] : listAround(element), list = rows[0]?.parentElement;
  if (!list) return table ? tableExtract(table) : undefined;
  const own = rows.every(row => row.matches(simpleSelector(rows[0]))) ? simpleSelector(rows[0]) : CSS.escape(rows[0].localName);
  const each = selectAll(own).every(row => row.parentElement === list) && own.includes('.') ? own : `${selectorFor(list)} > ${own}`;
  return treeExtract(list, rows) ?? {extract: asName(headingAbove(list), 'rows'), each, fields: fieldsOf(rows)};
}

/** @type {Record<string, {hint: string, covers: (element: Element) => Element | null, step: (element: Element) => Step | undefined}>} */
const TOOLS = {
  See: {hint: 'Click the words that must be there', covers: element => element, step: checkOf},
  Extract: {
    hint: 'Click a list or a table',
    covers: element => element.closest(TABLES) ?? listAround(element)[0]?.parentElement,
    step: extractOf,
  },
  Hover: {hint: 'Click what the pointer must rest on', covers: element => element, step: element => stepOf('hover', wordingFor(pressedBy(element) ?? element, 'click'))},
};
