// Finding a table by what a person reads in or above it, and knowing it again on a later page.

/**
 * @typedef {object} Likeness of a table
 * @property {string} header
 * @property {string} place in the page's structure
 * @property {number} count of the page's tables that are like it
 * @property {number} index among those
 */

const ROWS_TO_HEADER = 4, MOST_TABLES_LISTED = 6, MOST_COLUMNS_TRIED = 8;
const FLEETING = /\S*\d\S*|\b(?:january|february|march|april|may|june|july|august|september|october|november|december|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day)\b/i;

/** @param {Element[]} tables @returns {Element[]} without those that are a part of the one before them */
function separateTables(tables) {
  const outer = tables.filter(table => !tables.some(other => other !== table && other.contains(table)));
  return outer.filter((table, index) => !index || !table.contains(rowsWithBody(outer[index - 1]).at(-1) ?? null));
}

/** @type {(element: Element, byWords: boolean) => Element[]} */
function tablesNamedBy(element, byWords) {
  if (element.matches(TABLES)) return [element];
  if (!byWords && tablesIn(element).length) return tablesIn(element);
  const heading = closest(element, at => at.matches(HEADINGS));
  if (element.closest(`caption, ${HEADER_CELLS}`) || (!byWords && !heading)) return [element.closest(TABLES) ?? []].flat();
  if (element.closest('figcaption')) return tablesIn(element.closest('figure') ?? element);
  return heading ? sectionOf(heading).flatMap(tablesIn).filter(table => pageOrder(heading, table) < 0) : [];
}

/** @param {Element} element a line that only looks like a heading, or a first row that only looks like a header */
function tableBeside(element) {
  const row = element.closest('tr');
  if (row?.rowIndex === 0) return row.closest(TABLES);
  const next = closest(element, at => !isInline(at) && at.nextElementSibling)?.nextElementSibling;
  return next && !closest(element, isControl) ? tablesIn(next)[0] : undefined;
}

/** @type {(targets: Target[]) => {tables: Element[], under?: Element[]}} a heading names the first of the tables `under` it */
function findTables(targets) {
  for (const target of targets) {
    const {elements} = findAside([{...target, nth: 0}], 'list'), {nth} = target;
    const groups = elements.map(element => tablesNamedBy(element, isByWords(target))).filter(group => group.length);
    const tables = [...new Set(groups.length ? groups.map(group => group[0]) : elements.flatMap(element => tableBeside(element) ?? []))];
    const under = tables.length === 1 && groups.length && groups.every(group => group.length > 1) ? separateTables(groups[0]) : tables;
    if (tables.length) return nth ? {tables: under.slice(nth > 0 ? nth - 1 : -1).slice(0, 1)} : {tables, under};
  }
  return {tables: []};
}

/** @param {Element} table @returns {string[]} from its first row of names, without reading all of it */
function headerNames(table) {
  const rows = [...table.querySelectorAll('tr, [role=row]')].slice(0, ROWS_TO_HEADER).filter(row => row.parentElement?.closest(TABLES) === table && isHeaderRow(row));
  const row = rows.find(one => cellsIn(one).length > 1) ?? rows.at(-1);
  return row ? cellsIn(row).map(headerText).filter(Boolean) : [];
}

/** @param {Element} table */
const placeOfTable = table => `${pathTo(table).map(at => at.nodeName).join()} ${table.className}`;

/** @type {(likeness: {header: string, place: string}) => Element[]} by their header, or without one by their place */
const tablesLike = ({header, place}) =>
  selectAll(TABLES).filter(table => isLaidOut(table) && (header || placeOfTable(table) === place) && headerNames(table).join('\n') === header);

/** @param {Element} table @returns {Likeness} */
function likenessOfTable(table) {
  const signs = {header: headerNames(table).join('\n'), place: placeOfTable(table)}, alike = tablesLike(signs);
  return {...signs, count: alike.length, index: alike.indexOf(table)};
}

/**
 * Only a pager vouches for a page: an address past the list's end may show other things under the same header.
 * @type {(likeness: Likeness, byPager: boolean) => Element | undefined}
 */
function findAgain(likeness, byPager) {
  const alike = tablesLike(likeness), table = alike.length === likeness.count ? alike[likeness.index] : undefined;
  return table && ((byPager && alike.length === 1) || placeOfTable(table) === likeness.place) ? table : undefined;
}

/** @type {(targets: Target[], recipe: Recipe) => {table?: Element, lines?: Element[], problem?: string, under?: number, likeness?: Likeness, renamed?: boolean}} */
function chooseTable(targets, {likeness, pager, taken}) {
  const {tables, under = []} = findTables(targets);
  if (tables.length === 1 && under.filter(isLine).length > 1 && isLine(rowsWithBody(under[0]).at(-1)?.closest(TABLES) ?? under[0])) {
    const areAlike = new Set(under.map(table => rowsIn(table).slice(0, 1).flatMap(cellsIn).length)).size === 1 && !under.slice(1).flatMap(rowsIn).some(isHeaderRow);
    return areAlike ? {table: under[0], lines: under} : {problem: 'several'};
  }
  if (tables.length === 1) return {table: tables[0], under: under.length, likeness: taken ? undefined : likenessOfTable(tables[0])};
  const table = !tables.length && likeness && findAgain(likeness, !!pager);
  if (table) return {table, renamed: true};
  return {problem: tables.length ? 'several' : selectAll(TABLES).some(isLaidOut) && !findAside(targets, 'scope').elements.length ? 'none' : 'absent'};
}

/** @param {Element} table */
const titlesOfTable = table => [givenName(table, {subject: table}), headingAbove(table)].map(title => tidy(title).replace(/\s*(\(\d+\)|:)$/, '')).filter(Boolean);

/** @param {string} title */
const lastingPart = title => title.split(FLEETING).map(part => part.replace(/^\P{L}+|\P{L}+$/gu, '')).sort((one, other) => other.length - one.length)[0];

/** @param {Element} table @returns {string | undefined} a target for it alone, in words that will still be there tomorrow if it has any */
function targetForTable(table) {
  const titles = titlesOfTable(table), all = [...titles, ...headerNames(table).slice(0, MOST_COLUMNS_TRIED)].filter(text => !/^\w+=/.test(text));
  const lasting = all.filter(text => /\p{L}/u.test(text) && !FLEETING.test(text));
  const parts = titles.map(lastingPart).filter(part => part.length > 3);
  const tried = [['words', lasting], ['contains', parts], ['words', all]].flatMap(([by, texts]) => [...texts].map(text => ({by: String(by), text})));
  const target = tried.find(one => {
    const {tables, under} = findTables([one]);
    return under?.length === 1 && tables[0] === table;
  });
  return target && (target.by === 'words' ? target.text : `contains=${target.text}`);
}

/** For a step that has named none of them. */
function listTables() {
  forgetPage();
  const all = selectAll(TABLES).filter(isLaidOut), outer = separateTables(all.filter(table => !table.querySelector(TABLES) || headerNames(table).length));
  const tables = outer.slice(0, MOST_TABLES_LISTED).map(table => ({
    about: [titlesOfTable(table)[0], headerNames(table).slice(0, 4).join(', ')].filter(Boolean).join(': ').toWellFormed(),
    target: targetForTable(table) ?? (table.getRootNode() === document ? `xpath=(//${table.localName})[${[...document.querySelectorAll(table.localName)].indexOf(table) + 1}]` : undefined),
  }));
  return {tables, more: outer.length - tables.length};
}
