// Reading a table as a grid.

// A widget may make one table for screen readers out of several that only lay it out.
const TABLES = 'table:not(:is([role=table], [role=grid]) :is([role=none], [role=presentation])), [role=table], [role=grid], [role=treegrid]';
const HEADER_CELLS = 'th, thead td, [role=columnheader]';
const SCROLLBAR_ROOM = 20;
const SORTING = '[class*=sort i], [title*=sort i], [aria-label*=sort i], [aria-sort]';
const TOOL_WORDS = /^\W*(?:sort|filter|menu|(?:sort(?:ed)? )?(?:a|de)scending|sort by .*|unsorted)\W*$/i;
const SORT_ARROWS = /^[ ↑↓↕⇅⇵▲△▴▼▽▾]+|[ ↑↓↕⇅⇵▲△▴▼▽▾]+$/g;
const PAGER_WORDS = /first|prev(?:ious)?|next|last|pages?|of|[\d\s….|<>‹›«»←→]/gi;
const TOTAL = /^(?:grand |sub-? ?)?(?:total|sum)\b/i;
const GROUP_SIGNS = '[scope=rowgroup], [scope=colgroup], [class*=group i], [class*=section i], h1, h2, h3, h4, h5, h6, [role=heading]';
const MOST_WORDS_OF_COLUMN = 3;
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';

/** @param {Node} node */
const tablesIn = node => node instanceof Element ? [node, ...node.querySelectorAll(TABLES)].filter(one => one.matches(TABLES) && isLaidOut(one)) : [];

/** @type {(container: Element, selector: string, kind: string) => Element[]} not those of a table inside it */
const ownParts = (container, selector, kind) => [...container.querySelectorAll(selector)].filter(part => part.parentElement?.closest(kind) === container);

/** @param {Element} row */
const cellsIn = row => ownParts(row, CELLS, 'tr, [role=row]').filter(cell => displayOf(cell) !== 'none');

/** @type {(cell: Element, direction: string) => number} */
function spanOf(cell, direction) {
  const span = parseInt(cell.getAttribute(`${direction}span`) ?? cell.getAttribute(`aria-${direction}span`) ?? '');
  return span === 0 && direction === 'row' ? Infinity : Math.min(span > 0 ? span : 1, direction === 'row' ? Infinity : 1000);
}

/**
 * Each row's cells by column, with a spanning cell in every place that it covers.
 * @param {Element[]} rows
 */
function layOut(rows) {
  /** @type {Map<Element, Element[]>} */
  const grid = new Map();
  /** @type {{cell: Element, until: number}[]} */
  let above = [];
  rows.forEach((row, index) => {
    if (row.parentElement !== rows[index - 1]?.parentElement) above = [];
    let column = 0;
    for (const cell of cellsIn(row)) {
      while (above[column]?.until > index) column++;
      for (let left = spanOf(cell, 'col'); left > 0; left--) above[column++] = {cell, until: index + spanOf(cell, 'row')};
    }
    const cells = /** @type {Element[]} */ ([]);
    above.forEach(({cell, until}, place) => { if (until > index) cells[place] = cell; });
    grid.set(row, cells);
  });
  return grid;
}

/** @param {Element} row */
function isHeaderRow(row) {
  const cells = cellsIn(row);
  return cells.some(cell => cell.matches(HEADER_CELLS) && !cell.matches('[scope=row]')) &&
    cells.every(cell => cell.matches(HEADER_CELLS) || (cell === cells[0] && cells.length > 1 && !textOfCell(cell)));
}

/** @param {Element} part of a header cell: a badge, an icon or a control that sorts or filters by it */
function isColumnTool(part) {
  if (isFieldOrIcon(part)) return true;
  const text = tidy(part.textContent ?? '');
  return part.matches(SORTING) ? !/[\p{L}\p{Sc}%#]|\d{3}/u.test(text) || TOOL_WORDS.test(text) : isPressed(part) && TOOL_WORDS.test(text);
}

/** @param {Element} cell its name is the same however the table is sorted */
function headerText(cell) {
  const words = wordsIn(cell, isColumnTool) || wordsIn(cell, isField);
  const sorts = cell.matches(SORTING) || cell.querySelector(`${SORTING}, a, button`) || looksPressable(cell);
  return (sorts && words.replace(SORT_ARROWS, '')) || words || tidy(cell.querySelector('img')?.alt ?? '');
}

/** @param {Element} row some grids keep their pager in a row of one cell */
function isPagerRow(row) {
  const words = cellsIn(row).length === 1 && row.querySelector('a[href], button, [type=submit]') ? wordsIn(row) : '';
  // A lone number may be a group's title, such as a year.
  return /\D/.test(words) && !words.replace(PAGER_WORDS, '');
}

/** @param {number} column */
const unnamedColumn = column => `column_${column + 1}`;

/** @typedef {{headings: Element[], cellOf: (record: Element[]) => Element | undefined}} Column */

/** @type {(headers: Element[], grid: Map<Element, Element[]>, width: number) => Column[]} where each row is a record */
function plainColumns(headers, grid, width) {
  // A row of one cell is the table's title.
  const naming = headers.map(row => grid.get(row) ?? []).filter(cells => width === 1 ? !isAcross(cells) : new Set(cells).size > 1);
  return Array.from({length: width}, (_, column) => ({headings: naming.flatMap(cells => cells[column] ?? []), cellOf: ([row]) => grid.get(row)?.[column]}));
}

/** @type {(stack: Stack) => Column[]} */
const stackedColumns = stack => slotsInUse(stack).map(slot => ({headings: slot.heading ? [slot.heading] : [], cellOf: record => cellInSlot(stack, record, slot)}));

/** @param {Column[]} columns */
function nameColumns(columns) {
  const names = /** @type {Set<string>} */ (new Set());
  for (const [column, {headings}] of columns.entries()) {
    const name = [...new Set(headings)].map(headerText).filter(Boolean).join(' ') || unnamedColumn(column);
    let unique = name;
    for (let count = 2; names.has(unique); count++) unique = `${name}_${count}`;
    names.add(unique);
  }
  return [...names];
}

/** @param {Element[]} rows */
function headerRowsOf(rows) {
  const head = rows.filter(row => row.parentElement?.localName === 'thead');
  const first = rows.findIndex(row => !isHeaderRow(row));
  return head.length ? head : rows.slice(0, first < 0 ? 1 : first);
}

/** @param {Element} table */
const rowsIn = table => ownParts(table, 'tr, [role=row]', TABLES).filter(row => row.parentElement?.localName !== 'tfoot' && cellsIn(row).length);

/** @param {Element} row it is only there to give the columns their widths */
const isFlat = row => row.getBoundingClientRect().height < 2 && displayOf(row) !== 'none' && displayOf(row) !== 'contents';

/**
 * A header that stays while its rows scroll is often a table of its own, just above theirs.
 * @param {Element} table
 */
function rowsWithBody(table) {
  const own = rowsIn(table);
  if (!own.length || !own.every(isHeaderRow)) return own;
  const neighbour = closest(table, at => at.nextElementSibling)?.nextElementSibling, next = neighbour && tablesIn(neighbour)[0];
  if (!next || neighbour.querySelector(HEADINGS)) return own;
  const headers = new Set(own.map(row => tidy(row.textContent ?? ''))), scrolls = /auto|scroll/.test(styleOf(neighbour).overflowY);
  const body = rowsIn(next).filter(row => !isFlat(row) && !(scrolls && headers.has(tidy(row.textContent ?? ''))));
  const isAsWide = Math.abs(next.getBoundingClientRect().width - table.getBoundingClientRect().width) <= SCROLLBAR_ROOM;
  return (scrolls || isAsWide) && !body.some(isHeaderRow) ? [...own, ...body] : own;
}

/** @param {Element} table some lists make one of each line */
const isLine = table => rowsIn(table).filter(isLaidOut).length === 1 && !rowsIn(table).some(isHeaderRow);

/** @param {Element[]} cells a row's, by column: one cell alone stretches across them */
const isAcross = (cells = []) => cells.length > 1 && cells.every(cell => cell === cells[0]);

/** @type {(cells: Element[] | undefined, names: string[]) => boolean} a group's heading may say again what the other columns are */
const repeatsNames = (cells, names) => names.length > 2 && cells?.length === names.length &&
  names.slice(1).every((name, index) => tidy(cells[index + 1]?.textContent ?? '') === name);

/** @param {Element} row across the table */
const mayBeDetail = row => !isHeaderRow(row) && !TOTAL.test(wordsIn(row));

/** @param {Element} row across the header, where it could also be a note or a filter */
const readsAsName = row => !!row.querySelector('th, [role=columnheader]') && !row.querySelector('input, select') &&
  !/\d/.test(row.textContent ?? '') && wordsIn(row).split(' ').length <= MOST_WORDS_OF_COLUMN;

/** @param {Element} row */
const looksLikeGroup = row => row.matches(GROUP_SIGNS) || !!row.querySelector(GROUP_SIGNS);

/**
 * Rows across the header, below the columns' names, name the like rows that follow each record. The last is the first
 * group's heading instead, if it says so or that group alone has none. Outside a `thead`, names need rows to show for them.
 * @type {(headers: Element[], across: Element[], body: Element[], grid: Map<Element, Element[]>) => {details: Element[], groups: Element[]}}
 */
function sortLowerHeaders(headers, across, body, grid) {
  const last = headers.findLastIndex(row => !isAcross(grid.get(row)));
  const lower = last < 0 ? [] : headers.slice(last + 1).filter(row => headerText(cellsIn(row)[0]));
  if (!lower.length) return {details: [], groups: []};
  const hasGroups = across.some(isHeaderRow), hasDetails = across.some(mayBeDetail);
  if (lower[0].parentElement?.localName !== 'thead' && (!hasDetails || hasGroups)) return {details: [], groups: lower};
  const isHeadedAbove = hasDetails && isAcross(grid.get(headers[0]));
  // Markup proves less than a row under each record for each of these names.
  const areAllFilled = hasDetails && across.filter(mayBeDetail).length === lower.length * (body.length - across.length);
  const endsInGroup = across[0] !== body[0] && ((!areAllFilled && looksLikeGroup(lower[lower.length - 1])) || (hasGroups && !isHeadedAbove));
  return {details: lower.slice(0, lower.length - +endsInGroup).filter(readsAsName), groups: endsInGroup ? lower.slice(-1) : []};
}

/**
 * A group's heading may stop short of the last columns, and is across the table all the same.
 * @type {(grid: Map<Element, Element[]>, head: Element[]) => void}
 */
function stretchHeadings(grid, head) {
  const namesRow = head.findLast(row => cellsIn(row).filter(textOfCell).length > 1), names = namesRow && grid.get(namesRow);
  if (!names || names[0] === names[1]) return;
  const rows = [...grid];
  for (const [row, cells] of rows.slice(rows.findIndex(([one]) => one === namesRow) + 1)) {
    const [first, second = first] = cells;
    const isHeading = first === second && first?.parentElement === row && isHeaderRow(row) && cells.every(cell => cell === first || !textOfCell(cell));
    if (isHeading) grid.set(row, names.map(() => first));
  }
}

/**
 * Each record's own rows across the table. If one stands before all records, they are headings of groups. Where a record
 * has fewer than the header names, nothing tells which is which.
 * @type {(body: Element[], across: Set<Element>, count: number) => Map<Element, Element[]>}
 */
function detailsByRecord(body, across, count) {
  const details = new Map();
  if (!count || across.has(body[0])) return details;
  body.forEach((row, index) => {
    const below = body.slice(index + 1, index + 1 + count);
    if (!across.has(row) && below.length === count && below.every(one => across.has(one) && !isHeaderRow(one))) details.set(row, below);
  });
  return details;
}

/** @type {(tables: Element[], fields: Field[]) => {grid: Map<Element, Element[]>, headers: Element[], body: Element[]}} without what only repeats, turns pages or makes room */
function partsOfTable(tables, fields) {
  const all = tables.flatMap(rowsWithBody), laidOut = all.filter(row => displayOf(row) !== 'none'), grid = layOut(laidOut), head = headerRowsOf(laidOut);
  stretchHeadings(grid, head);
  const repeats = new Map(head.toReversed().map(row => [tidy(row.textContent ?? ''), row]));
  /** @param {Element} row */
  const repeatsHeader = row => row.querySelector(HEADER_CELLS) && repeats.has(tidy(row.textContent ?? '')) && (/\S/.test(row.textContent ?? '') || isHeaderRow(row));
  /** @param {Element} row */
  const isEmpty = row => grid.get(row)?.every(cell => !textOfCell(cell)) && !fields.some(field => field.attribute && String(readField(row, field, new Set()) || ''));
  return {
    grid,
    headers: head.filter(row => repeats.get(tidy(row.textContent ?? '')) === row),
    body: all.filter(row => !head.includes(row) && !repeatsHeader(row) && !(isAcross(grid.get(row)) && isPagerRow(row)) && !isEmpty(row)),
  };
}

/**
 * A field takes the place of a column of its name. `asides` are the rows across the table that belong to no record. Each of
 * `rows` is a record's first, and `details` are the others. A later page may have too few records to show that they take
 * several rows, so it goes by whether the first `wasStacked`.
 * @type {(table: Element, fields: Field[], lines?: Element[], wasStacked?: boolean) => {rows: Element[], details: Element[], asides: Element[], columns: string[], cellsOf: (row: Element) => string[],
 *   rowsOf: (row: Element) => Element[], unreadColumns: (rows: Element[]) => string[], mayBeStacked?: boolean}}
 */
function readTable(table, fields, lines = [table], wasStacked = false) {
  const {grid, headers, body} = partsOfTable(lines, fields);
  const width = [...grid.values()].reduce((most, cells) => Math.max(most, isAcross(cells) ? 1 : cells.length), 0);
  // With nothing to stretch across, such rows are the records.
  const isOneColumn = width === 1 && body.length > 1 && body.every(row => !grid.has(row) || isAcross(grid.get(row)));
  // "No matching records" may not trouble to span the table.
  const isNotice = body.length === 1 && width > 1 && cellsIn(body[0]).length === 1;
  const across = new Set(body.filter(row => (isNotice || (!isOneColumn && isAcross(grid.get(row)))) && isRowShown(row)));
  const lower = sortLowerHeaders(headers, [...across], body, grid), byRecord = detailsByRecord(body, across, lower.details.length);
  const details = new Set([...byRecord.values()].flat());
  const stacking = stackingOf(table), stack = wasStacked ? stacking.possible : stacking.stack;
  /** @param {Element} row */
  const rowsOf = row => (stack && recordsByRow(stack).get(row)) ?? [row];
  /** @type {Column[]} */
  const further = lower.details.map((row, index) => ({headings: [cellsIn(row)[0]], cellOf: record => grid.get(byRecord.get(record[record.length - 1])?.[index] ?? table)?.[0]}));
  const columns = [...stack ? stackedColumns(stack) : plainColumns(headers, grid, width), ...further], names = nameColumns(columns);
  const headings = new Set(body.filter(row => repeatsNames(grid.get(row), names) && looksLikeGroup(row)));
  const kept = [...names.keys()].filter(column => !fields.some(field => field.name === names[column]));
  /** @type {(row: Element, column: number) => Element | undefined} */
  const cellAt = (row, column) => columns[column].cellOf(rowsOf(row));
  const rows = [...new Set(body.filter(row => !across.has(row) && !headings.has(row)).map(row => rowsOf(row)[0]))];
  return {
    rows, rowsOf,
    mayBeStacked: !stack && stacking.isUnclear,
    details: [...details, ...rows.flatMap(row => rowsOf(row).slice(1))],
    asides: [...lower.groups, ...body.filter(row => across.has(row) || headings.has(row))].filter(row => !details.has(row)),
    columns: kept.map(column => names[column]),
    cellsOf: row => kept.map(column => cellAt(row, column)).map(cell => cell && isLaidOut(cell) ? textOfCell(cell) : ''),
    unreadColumns: rows => kept.filter(column => !headers.length || names[column] !== unnamedColumn(column))
      .filter(column => rows.some(row => isUnread(cellAt(row, column), !!headers.length))).map(column => names[column]),
  };
}
