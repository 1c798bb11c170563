// Records that take several rows of a table, under as many header rows: which rows make one record, and which header
// row goes with which of its lines. A header in groups, or with a row of units, over ordinary rows is no such table.

/**
 * @typedef {object} Slot where each record has one value
 * @property {number} line
 * @property {number} column
 * @property {Element} [heading] if it has words
 */
/**
 * @typedef {object} Stack
 * @property {Element[]} heads the header row of each line
 * @property {Element[][]} records the rows of each
 * @property {Map<Element, Element[]>} grid
 */

const RECORDS_JUDGED = 30;

/** @type {(grid: Stack['grid'], row: Element | undefined, column: number) => Element | undefined} not one that spans into that place */
function cellBegunAt(grid, row, column) {
  const cells = (row && grid.get(row)) ?? [], cell = cells[column];
  return cell && cell !== cells[column - 1] && cell.parentElement?.closest('tr, [role=row]') === row ? cell : undefined;
}

/** @type {(stack: Stack, record: Element[], slot: Slot) => Element | undefined} */
const cellInSlot = ({grid}, record, {line, column}) => cellBegunAt(grid, record[line], column);

/** @type {(stack: Stack) => Slot[]} line by line */
function slotsOf({heads, records, grid}) {
  const width = [...heads, ...records.flat()].reduce((most, row) => Math.max(most, grid.get(row)?.length ?? 0), 0);
  return heads.flatMap((head, line) => Array.from({length: width}, (_, column) => {
    const heading = cellBegunAt(grid, head, column);
    return {line, column, heading: heading && headerText(heading) ? heading : undefined};
  }));
}

/** @type {(stack: Stack, slot: Slot) => Element[]} */
const filledCells = (stack, slot) => stack.records.flatMap(record => cellInSlot(stack, record, slot) ?? []).filter(textOfCell);

/** @type {(stack: Stack) => Slot[]} those worth a column; a lower line is often padded with blanks */
const slotsInUse = stack => slotsOf(stack)
  .filter(slot => slot.heading || (!slot.line && cellInSlot(stack, stack.heads, slot)) || filledCells(stack, slot).length);

/** @type {(rows: Element[], grid: Stack['grid']) => Element[][]} the rows that a `tbody`, or within one a spanning cell, holds together */
function blocksOf(rows, grid) {
  /** @type {(row: Element, above: Element) => boolean} */
  const hangsFrom = (row, above) => !!grid.get(row)?.some((cell, column) => cell === grid.get(above)?.[column]);
  return [...Map.groupBy(rows, row => row.parentElement).values()].flatMap(group => {
    const starts = [...group.keys()].filter(index => !index || !hangsFrom(group[index], group[index - 1]));
    return starts.length === group.length ? [group] : starts.map((start, index) => group.slice(start, starts[index + 1]));
  });
}

/** @type {(block: Element[], size: number) => Element[][]} */
const cutInto = (block, size) => Array.from({length: Math.ceil(block.length / size)}, (_, index) => block.slice(index * size, (index + 1) * size));

/** @type {(stack: Stack, record: Element[], slots: Slot[]) => boolean} under a heading over sub-headings, ordinary rows have several cells */
const mirrorsHeader = (stack, record, slots) => slots.every(slot => {
  const cell = cellInSlot(stack, record, slot);
  return !slot.heading || !stack.grid.get(record[slot.line])?.[slot.column] || (!!cell && spanOf(cell, 'col') === spanOf(slot.heading, 'col'));
});

/** @param {Element} cell */
function kindOfValue(cell) {
  const text = textOfCell(cell), kind = text.includes('@') ? 'address' : /^\P{L}*\d/u.test(text) ? 'number' : 'words';
  return cell.querySelector('a[href]') ? `linked ${kind}` : kind;
}

/** @type {(lower: string, upper: string) => boolean} a unit, or the rest of the heading above */
const continuesHeading = (lower, upper) => !/^\p{L}/u.test(lower) || (/^\p{Ll}/u.test(lower) && /^\p{Lu}/u.test(upper));

/**
 * What a place in a lower line and the one above it tell.
 * @type {(stack: Stack, upper: Slot, lower: Slot) => 'ordinary' | 'unnamed' | 'keyed' | 'unlike' | 'numbers' | undefined}
 */
function signOfColumn(stack, upper, lower) {
  const [above, below] = [upper, lower].map(slot => filledCells(stack, slot).map(kindOfValue));
  const shared = [...new Set(above)].filter(kind => below.includes(kind));
  if (!upper.heading && !lower.heading) return undefined;
  if (!upper.heading || !lower.heading) {
    const [named, bare] = upper.heading ? [above, below] : [below, above];
    if (shared.length) return 'ordinary';
    return !bare.length && named.length === stack.records.length ? 'keyed' : undefined;
  }
  if (continuesHeading(headerText(lower.heading), headerText(upper.heading))) return 'unnamed';
  if (shared.length) return shared.includes('number') ? 'numbers' : undefined;
  return Math.min(above.length, below.length) >= Math.min(2, stack.records.length) ? 'unlike' : undefined;
}

/**
 * Groups of ordinary rows may number as many as the header's by chance, so the cells must bear it out: a column that only
 * one line has, such as the record's number, or lines that differ in their spans or in their kinds of value.
 * @type {(stack: Stack, slots: Slot[], isMarked: boolean) => 'sure' | 'unclear' | undefined} marked where each record is a block
 */
function judgeStack(stack, slots, isMarked) {
  const width = slots.length / stack.heads.length, pairs = slots.slice(width).map((lower, index) => [slots[index], lower]);
  const signs = new Set(pairs.map(([upper, lower]) => signOfColumn(stack, upper, lower)));
  if (signs.has('ordinary')) return undefined;
  const names = slots.flatMap(({heading}) => heading ? headerText(heading) : []);
  const areNamed = !signs.has('unnamed') && new Set(names).size === names.length, isKeyed = signs.has('keyed');
  const differ = signs.has('unlike') ||
    pairs.some(([upper, lower]) => upper.heading && lower.heading && spanOf(upper.heading, 'col') !== spanOf(lower.heading, 'col'));
  if (!isMarked) return areNamed && differ ? isKeyed ? 'sure' : 'unclear' : undefined;
  if (areNamed && (differ ? isKeyed || stack.records.length > 1 : isKeyed && !signs.has('numbers'))) return 'sure';
  return areNamed || stack.records.length > 1 ? 'unclear' : undefined;
}

/** @type {(table: Element) => {stack?: Stack, possible?: Stack, isUnclear?: boolean}} possible where the rows fit, whatever the cells say */
const stackingOf = remembering(table => {
  const opening = [...table.querySelectorAll('tr, [role=row]')].slice(0, ROWS_TO_HEADER);
  if (opening.filter(row => row.parentElement?.localName === 'thead' || isHeaderRow(row)).length < 2) return {};
  const rows = rowsWithBody(table).filter(row => displayOf(row) !== 'none'), head = headerRowsOf(rows), grid = layOut(rows);
  const heads = head.filter(row => !isAcross(grid.get(row)) && cellsIn(row).some(headerText));
  if (heads.length < 2) return {};
  const blocks = blocksOf(rows.filter(row => !head.includes(row) && !isHeaderRow(row) && !isAcross(grid.get(row))), grid);
  const stack = {heads, grid, records: blocks.flatMap(block => cutInto(block, heads.length))}, slots = slotsOf(stack);
  const whole = stack.records.filter(record => record.length === heads.length), fitting = whole.filter(record => mirrorsHeader(stack, record, slots));
  const verdict = fitting.length * 2 > whole.length &&
    judgeStack({...stack, records: fitting.slice(0, RECORDS_JUDGED)}, slots, blocks.every(block => block.length === heads.length));
  // In a long block with a row too few or too many, nothing tells where the records after it begin.
  const allFit = blocks.every(block => block.length < heads.length || block.length % heads.length === 0) &&
    stack.records.every(record => mirrorsHeader(stack, record, slots));
  const possible = allFit ? stack : undefined;
  return verdict === 'sure' && possible ? {stack, possible} : {possible, isUnclear: !!verdict};
});

/** @type {(stack: Stack) => Map<Element, Element[]>} */
const recordsByRow = remembering(stack => new Map(stack.records.flatMap(record => record.map(row => [row, record]))));

/** @type {(table: Element, part: Element) => Element[] | undefined} the rows of its record, where the table's records take several */
function linesOfRecord(table, part) {
  const {stack} = stackingOf(table);
  if (!stack) return undefined;
  const records = recordsByRow(stack), row = closest(part, at => records.has(at));
  return row ? records.get(row) : undefined;
}

/** @type {(table: Element, heading: Element, part: Element) => Element[] | undefined} the cell that it names in the part's record, if that takes several rows */
function cellsInRecord(table, heading, part) {
  const {stack} = stackingOf(table), record = linesOfRecord(table, part);
  if (!stack || !record) return undefined;
  const line = stack.heads.findIndex(head => holds(head, heading)), column = stack.grid.get(stack.heads[line])?.indexOf(heading) ?? -1;
  return [cellInSlot(stack, record, {line, column}) ?? []].flat();
}
