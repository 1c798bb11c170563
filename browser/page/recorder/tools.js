// The toolbar's tools, and the steps that Extract and Pages make of what is pointed at.

const MOST_FIELDS = 12, MOST_ROWS_SEARCHED = 50, MOST_WORDS_OF_NAME = 5;
const GROWS = /\b(more|mehr|plus|más|meer)\b/i;
// A bare "More" that is a link turns the page. With one of these, its address is for browsers without scripts.
const LOADS = /\b(load|show|view|see|laden|anzeigen|charger|afficher|voir|cargar|mostrar|ver|tonen)\b/i;

/** @type {(text: string, otherwise: string) => string} from the first few words */
function asName(text, otherwise) {
  const words = lower(text).normalize('NFD').replace(/\p{M}/gu, '').match(/[a-z][a-z\d]*/g) ?? [otherwise];
  return words.slice(0, MOST_WORDS_OF_NAME).join('_');
}

/** @type {(table: Element) => Step} */
function tableExtract(table) {
  return {extract: asName(titlesOfTable(table)[0] ?? '', 'rows'), table: targetForTable(table) ?? `css=${selectorFor(table)}`};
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

/** @param {Element} part */
const byPlace = part => `${simpleSelector(part)}:nth-child(${[...part.parentElement?.querySelectorAll(':scope > *') ?? []].indexOf(part) + 1})`;

/** @type {(row: Element, part: Element) => string} */
const pathInRow = (row, part) => `${part.parentElement && part.parentElement !== row ? `${pathInRow(row, part.parentElement)} ` : ''}> ${byPlace(part)}`;

/** @type {(row: Element, part: Element) => string} */
function selectorInRow(row, part) {
  const own = simpleSelector(part), parent = part.parentElement ?? row;
  const fitting = [own.replace(/^\w+\./, '.'), own, `${simpleSelector(parent)} > ${own}`, byPlace(part), `${byPlace(parent)} > ${own}`]
    .filter(selector => row.querySelector(selector) === part);
  // The first of several bare tags is another part in a row that lacks it.
  return fitting.find(selector => own.includes('.') || row.querySelectorAll(selector).length === 1) ?? fitting[0] ?? pathInRow(row, part);
}

/** @type {(rows: Element[], css: string) => boolean} */
function isInEveryRow(rows, css) {
  const all = new Set(rows);
  return rows.every(row => selectFrom(row, css, all).some(match => match instanceof Element && isLaidOut(match)));
}

/**
 * Rows of different kinds dress the same thing differently, so its bare tag and its wrappers are tried too.
 * @type {(rows: Element[], row: Element, part: Element, mayWiden: boolean) => string | undefined}
 */
function sharedSelector(rows, row, part, mayWiden) {
  const parent = part.parentElement, tag = CSS.escape(part.localName);
  const shared = [selectorInRow(row, part), row.querySelectorAll(tag).length === 1 ? tag : ''].find(css => css && isInEveryRow(rows, css));
  const isWrapped = mayWiden && parent && parent !== row && parent.textContent?.trim() === part.textContent?.trim();
  return shared ?? (isWrapped ? sharedSelector(rows, row, parent, true) : undefined);
}

/** @param {Element} element */
const hasOwnText = element => [...element.childNodes].some(node => node instanceof Text && /\S/.test(node.data));

/** @param {Element} row */
const textPartsOf = row => [row, ...row.querySelectorAll('*')].filter(part => hasOwnText(part) && isShown(part) && !part.closest('button, select'));

/** @type {(rows: Element[], row: Element, part: Element, mayWiden: boolean) => string | undefined} */
const selectorOfPart = (rows, row, part, mayWiden) => part === row ? '.' : sharedSelector(rows, row, part, mayWiden) ?? selectorInRow(row, part);

/**
 * Words that stand in every row, such as "edit", tell nothing. A badge that only some have does.
 * @type {(rows: Element[], css: string) => boolean}
 */
function varies(rows, css) {
  const all = new Set(rows), texts = new Set(rows.map(row => String(readField(row, {name: '', css}, all) || '')).filter(Boolean));
  const [only] = texts;
  return texts.size > 1 || !rows.every(row => wordsIn(row).includes(only));
}

/**
 * The model row's parts, and then those with a class that only other rows have.
 * @type {(rows: Element[], model: Element) => {part: Element, css: string}[]}
 */
function textColumnsOf(rows, model) {
  const columns = /** @type {{part: Element, css: string}[]} */ ([]), all = new Set(rows);
  for (const row of new Set([model, ...rows.slice(0, MOST_ROWS_SEARCHED)])) {
    /** @param {Element} part */
    const isNew = part => simpleSelector(part).includes('.') && part !== row && closest(part, at => all.has(at)) === row && !model.querySelector(simpleSelector(part)) &&
      !columns.some(({css}) => css !== '.' && selectFrom(row, css, all).some(match => match.contains(part)));
    for (const part of textPartsOf(row)) {
      const css = (row === model || isNew(part)) && selectorOfPart(rows, row, part, true);
      if (css) columns.push({part, css});
    }
  }
  return columns.filter(({css}) => varies(rows, css)).slice(0, MOST_FIELDS);
}

/** @type {(rows: Element[], model: Element, hit: Element) => string | undefined} the one that was clicked, or else the first whose words vary */
function linkColumnOf(rows, model, hit) {
  const links = [model, ...model.querySelectorAll('a[href]')].filter(part => part.matches('a[href]')), clicked = links.find(link => link.contains(hit));
  const selectors = (clicked ? [clicked] : links).flatMap(link => selectorOfPart(rows, model, link, false) ?? []);
  return selectors.find(css => varies(rows, css)) ?? selectors[0];
}

/** @type {(rows: Element[], hit: Element) => Step} */
function fieldsOf(rows, hit) {
  // A branch of a tree has the parts of its rows too.
  const model = rows.find(row => row.contains(hit) && !rows.some(other => other !== row && row.contains(other))) ?? rows[0];
  const fields = /** @type {Step} */ ({});
  /** @type {(wanted: string, css: string, attribute?: string) => void} */
  const add = (wanted, css, attribute) => {
    const optional = !isInEveryRow(rows, css);
    let name = wanted;
    for (let count = 2; Object.hasOwn(fields, name); count++) name = `${wanted}_${count}`;
    fields[name] = attribute || optional ? {css, attribute, optional: optional || undefined} : css;
  };
  for (const {part, css} of textColumnsOf(rows, model)) {
    add(part.closest(HEADINGS) ? 'title' : asName(css === '.' ? '' : [...part.classList].find(looksLasting) ?? '', 'text'), css);
  }
  // Without this, a row that has none of the optional texts would come out blank.
  if (!Object.values(fields).some(field => typeof field === 'string')) add('text', '.');
  const link = linkColumnOf(rows, model, hit);
  if (link) add('link', link, 'href');
  return fields;
}

/**
 * A list that holds lists of its own kind is a tree, whose rows are at every depth. A card's list of tags is not.
 * @type {(list: Element, rows: Element[], hit: Element) => Step | undefined}
 */
function treeExtract(list, rows, hit) {
  const kind = simpleSelector(list), isTree = rows[0].localName === 'li' && [...list.querySelectorAll(kind)].some(inner => simpleSelector(inner) === kind);
  if (!isTree) return undefined;
  return {extract: asName(headingAbove(list), 'rows'), each: `${selectorFor(list)} li`, fields: fieldsOf([...list.querySelectorAll('li')].filter(isShown), hit)};
}

/** @param {Element} table @returns {Element[]} it and its like, where each line of a list is a table */
function linesAround(table) {
  const lines = [...table.parentElement?.querySelectorAll(':scope > *') ?? []].filter(other => other.matches(TABLES) && isLaidOut(other) && !rowsIn(other).some(isHeaderRow));
  // A line that has been unfolded has more rows.
  const alike = lines.filter(line => isLine(line) && (isLine(table) || [...line.classList].some(name => table.classList.contains(name))));
  return lines.includes(table) && alike.length > 1 ? lines : [];
}

/**
 * A class that they share also finds those under other headings, such as the days of a log.
 * @type {(lines: Element[], hit: Element) => Step}
 */
function linesExtract(lines, hit) {
  const [first] = lines, list = first.parentElement ?? first, tag = CSS.escape(first.localName);
  const shared = [...first.classList].filter(looksLasting).map(name => `${tag}.${name}`).find(css => lines.every(line => line.matches(css)));
  const each = shared && selectAll(shared).every(line => !rowsIn(line).some(isHeaderRow)) ? shared
    : `${selectorFor(list)} > ${tag}${list.querySelector(':scope > table th') ? ':has(td)' : ''}`;
  return {extract: asName(headingAbove(first), 'rows'), each, fields: fieldsOf(selectAll(each).filter(isShown), hit)};
}

/** @type {(element: Element) => Step | undefined} */
function extractOf(element) {
  const table = element.closest(TABLES), rows = table ? [] : listAround(element), list = rows[0]?.parentElement;
  if (table && linesAround(table).length) return linesExtract(linesAround(table), element);
  if (!list) return table ? tableExtract(table) : undefined;
  const own = rows.every(row => row.matches(simpleSelector(rows[0]))) ? simpleSelector(rows[0]) : CSS.escape(rows[0].localName);
  const each = selectAll(own).every(row => row.parentElement === list) && own.includes('.') ? own : `${selectorFor(list)} > ${own}`;
  return treeExtract(list, rows, element) ?? {extract: asName(headingAbove(list), 'rows'), each, fields: fieldsOf(rows, element)};
}

/** @type {(count: number, word: string) => string} */
const counting = (count, word) => `${count} ${word}${count === 1 ? '' : 's'}`;

/**
 * Reads the step's rows as a run will, to outline them.
 * @type {(step: any) => string} how many there are
 */
function markTaken({table, each, fields = {}}) {
  const grid = table ? readTable(findTables([readTarget(table)]).tables[0], []) : undefined;
  const rows = (grid?.rows ?? selectRows(each)).filter(isRowShown), all = new Set(rows);
  /** @param {Element} row */
  const partsOf = row => Object.values(fields).flatMap(field => selectFrom(row, field.css ?? field, all).slice(0, 1)).filter(part => part instanceof Element);
  const names = grid?.columns ?? Object.keys(fields);
  taken = rows.map(row => ({row, parts: grid ? cellsIn(row) : partsOf(row)}));
  return `${counting(rows.length, 'row')}, ${counting(names.length, 'field')}: ${names.join(', ')}`;
}

/** @type {(element: Element) => Told | undefined} */
function useExtract(element) {
  const step = extractOf(element);
  return step && {step, note: markTaken(step)};
}

/**
 * Tried with the code that turns pages, to which the pagers above and below a list are one.
 * @type {(hit: Element) => Step | undefined}
 */
function pagerOf(hit) {
  const element = pressedBy(hit), rows = new Set(taken.map(({row}) => row));
  if (!element) return undefined;
  const text = collapse(shownText(element, LONGEST_NAME)), growth = GROWS.test(text) && (LOADS.test(text) || !realAddressOf(element)) ? 'button' : undefined;
  /** @param {Recipe['pager']} pager */
  function wayOn(pager) {
    const found = findPager({pager, growth, fields: []}, rows);
    return found.kind === 'text' ? undefined : found.element;
  }
  if (numberIn(text)) return wayOn('numbered') ? {next: 'numbered'} : undefined;
  if (!isControl(element) && !looksPressable(element)) return undefined;
  const target = wordsFor(element).find(words => {
    const found = wayOn([readTarget(words)]);
    return found && likenessOf(found) === likenessOf(element);
  });
  return {[growth ? 'load_more' : 'next']: target ?? asOption(wordingFor(element, 'click'))};
}

/** @type {(element: Element) => Told | undefined} */
function usePages(element) {
  const pager = pagerOf(element), [how] = Object.entries(pager ?? {});
  return how && {pager, note: `A run takes every page · ${how[0]}: ${Object(how[1]).target ?? how[1]}`};
}

/** @type {Record<string, {hint: string, covers: (element: Element) => Element | null, use: (element: Element) => Told | undefined}>} */
const TOOLS = {
  See: {hint: 'Click the words that must be there', covers: element => element, use: useSee},
  Extract: {
    hint: 'Click a list or a table',
    covers: element => element.closest(TABLES) ?? listAround(element)[0]?.parentElement,
    use: useExtract,
  },
  Pages: {hint: 'Click Next, a page number or Load more', covers: pressedBy, use: usePages},
  Hover: {
    hint: 'Click what the pointer must rest on',
    covers: element => element,
    use: element => ({step: stepOf('hover', wordingFor(pressedBy(element) ?? element, 'click'))}),
  },
};
