// The heading of a table's column, and the cells that it names.

const HEAD_ROW = 'thead:has(~ tbody) > tr';

/**
 * A header may have a cell without words, such as a box that ticks every row. So may a record with a heading of its
 * own, but that lies further down, or has as many fields after it as headings.
 * @type {(row: Element, heading: Element) => boolean}
 */
function headsColumns(row, heading) {
  const plain = [...row.querySelectorAll('td:not(:empty), [role=cell], [role=gridcell]')];
  if (!plain.length) return true;
  if (heading.matches('[scope^=row]')) return false;
  if (row.matches(HEAD_ROW)) return true;
  const isAtEdge = !row.previousElementSibling || heading.matches('[scope^=col], [role=columnheader]');
  const following = plain.filter(cell => cell.matches('th ~ *'));
  return isAtEdge && cellsIn(row).length - plain.length > following.length &&
    plain.every(cell => !/[\p{L}\p{N}]/u.test(shownText(cell, 200)));
}

/** @param {Element} text gives the heading of a column that it is in, and the table */
function columnOf(text) {
  const heading = closest(text, at => at.matches(`th, [role=columnheader], ${HEAD_ROW} > td`)), row = heading?.closest('tr, [role=row]');
  const table = row?.closest('table, [role=table], [role=grid]');
  return heading && row && table && headsColumns(row, heading) ? {heading, table} : {};
}

/** @type {(text: Element, anchor: Element) => Element[]} where a heading's column crosses the anchor's row; a field stands for its bare cell */
function cellsAt(text, anchor) {
  const {heading, table} = columnOf(text);
  const cells = table && holds(table, anchor) && !columnOf(anchor).heading ? ownParts(table, CELLS, 'table, [role=table], [role=grid]') : [];
  const own = cells.find(cell => holds(cell, anchor));
  if (!heading || !own) return [];
  const {left, right} = heading.getBoundingClientRect(), {top, bottom} = own.getBoundingClientRect();
  const crossing = cellsInRecord(table, heading, anchor) ??
    cells.filter(cell => hasArea(overlap(cell.getBoundingClientRect(), {left, right, top, bottom})) && !columnOf(cell).heading);
  return crossing.flatMap(cell => fieldsOfBox(cell).length && !/\S/.test(shownText(cell, 1)) ? fieldsOfBox(cell) : cell);
}
