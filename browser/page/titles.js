// Finding a table by what a person reads in or above it, and knowing it again on a later page.

/**
 * @typedef {object} Likeness of a table
 * @property {string} header
 * @property {string} place in the page's structure
 * @property {number} count of the page's tables that are like it
 * @property {number} index among those
 * @property {boolean} isStacked its records take several rows
 */

const ROWS_TO_HEADER = 4, MOST_TABLES_LISTED = 6, MOST_COLUMNS_TRIED = 8;
const ENTRIES = 'input:not([type=hidden]), select, textarea, [role=combobox], [role=textbox]';
const FILTER_BOXES = 'fieldset:has(> legend), search, [role=search], form[method=get i]';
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

/** @param {Element} table a title across it names no columns */
const isHeaded = table => headerNames(table).length > (table.querySelector('th[colspan]') ? 1 : 0);

/** @param {Element} element */
const holdsEntry = element => [...element.querySelectorAll(ENTRIES)].some(isLaidOut);

/** @param {Element} table it has no header, and each cell is empty, holds a control, or is the label of the next one's */
const laysOutForm = table => holdsEntry(table) && !isHeaded(table) && rowsIn(table).filter(row => !isHeaderRow(row)).every(row => cellsIn(row)
  .every((cell, index, cells) => cell.querySelector(`${ENTRIES}, button`) || holdsEntry(cells[index + 1] ?? cell) || !wordsIn(cell)));

/** @type {(table: Element, title: Element) => boolean} it is never the data, not even while there is none */
const isFilterUnder = (table, title) => table.closest(FILTER_BOXES)?.contains(title) === false && laysOutForm(table);

/** @param {Element} table such as a bar that shows progress */
const onlyDraws = table => !/\S/.test(table.textContent ?? '') && rowsIn(table).length === 1 && !table.querySelector(`${ENTRIES}, img, a`);

/** @type {(form: Element, table: Element) => boolean} then the form's fields, such as a basket's, may be what the first heading names */
const hasHeadingBetween = (form, table) => selectAll(HEADINGS).some(one => !holds(form, one) && pageOrder(form, one) < 0 && pageOrder(one, table) < 0 && isShown(one));

/**
 * Leaves out the forms and drawings that come before the data.
 * @type {(group: Element[], title: Element) => {tables: Element[], isUnclear: boolean}}
 */
function dataAmong(group, title) {
  if (group.length > 1 && onlyDraws(group[0])) return dataAmong(group.slice(1), title);
  if (!holdsEntry(group[0]) || isHeaded(group[0]) || group[0].contains(title)) return {tables: group, isUnclear: false};
  const all = separateTables(group), hasHeaded = all.some(isHeaded);
  const first = all.findIndex(table => !(hasHeaded ? laysOutForm(table) : isFilterUnder(table, title))), tables = first < 0 ? [] : all.slice(first);
  if (first > 0 && all.slice(0, first).some(form => !isFilterUnder(form, title) && hasHeadingBetween(form, tables[0]))) return {tables: all, isUnclear: true};
  const isUnclear = tables.length > 1 && (hasHeaded ? !isHeaded(tables[0]) && (first > 0 || holdsEntry(tables[0])) : laysOutForm(tables[0]) && !tables.every(laysOutForm));
  return {tables, isUnclear};
}

/**
 * A heading names the first of the tables `under` it. `nth` counts the forms among them too, and is `second` for the next.
 * @type {(targets: Target[]) => {tables: Element[], under?: Element[], second?: number}}
 */
function findTables(targets) {
  for (const target of targets) {
    const {elements} = findAside([{...target, nth: 0}], 'list'), {nth} = target;
    const named = elements.map(title => ({title, group: tablesNamedBy(title, isByWords(target))})).filter(({group}) => group.length);
    const data = named.map(({title, group}) => nth ? {tables: group, isUnclear: false} : dataAmong(group, title));
    const unclear = data.find(one => one.isUnclear), groups = data.map(one => one.tables).filter(group => group.length);
    if (unclear) return {tables: unclear.tables};
    const tables = [...new Set(named.length ? groups.map(group => group[0]) : elements.flatMap(element => tableBeside(element) ?? []))];
    const under = tables.length === 1 && groups.length && groups.every(group => group.length > 1) ? separateTables(groups[0]) : tables;
    if (!tables.length) continue;
    if (nth) return {tables: under.slice(nth > 0 ? nth - 1 : -1).slice(0, 1)};
    return {tables, under, second: named.length && separateTables(named[0].group).indexOf(under[1]) + 1};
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
  return {...signs, count: alike.length, index: alike.indexOf(table), isStacked: !!stackingOf(table).stack};
}

/**
 * Only a pager vouches for a page: an address past the list's end may show other things under the same header.
 * @type {(likeness: Likeness, byPager: boolean) => Element | undefined}
 */
function findAgain(likeness, byPager) {
  const alike = tablesLike(likeness), table = alike.length === likeness.count ? alike[likeness.index] : undefined;
  return table && ((byPager && alike.length === 1) || placeOfTable(table) === likeness.place) ? table : undefined;
}

/** @type {(targets: Target[], recipe: Recipe) => {table?: Element, lines?: Element[], problem?: string, under?: number, second?: number, likeness?: Likeness, renamed?: boolean}} */
function chooseTable(targets, {likeness, pager, taken}) {
  const {tables, under = [], second} = findTables(targets);
  if (tables.length === 1 && under.filter(isLine).length > 1 && isLine(rowsWithBody(under[0]).at(-1)?.closest(TABLES) ?? under[0])) {
    const areAlike = new Set(under.map(table => rowsIn(table).slice(0, 1).flatMap(cellsIn).length)).size === 1 && !under.slice(1).flatMap(rowsIn).some(isHeaderRow);
    return areAlike ? {table: under[0], lines: under} : {problem: 'several'};
  }
  if (tables.length === 1) return {table: tables[0], under: under.length, second, likeness: taken ? undefined : likenessOfTable(tables[0])};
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
