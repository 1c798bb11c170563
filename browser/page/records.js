// A row that lacks a control must not borrow the page's, such as a filter or a link in the sidebar. Yet a form's
// button does serve its lines, and so does a card's.

const PAGE_MENUS = 'nav, aside, [role=navigation], [role=complementary]';
const POPUPS = 'dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]';

/** @type {(row: Element) => Element[]} hidden ones too, since they may show under the pointer */
const actionsIn = row => [...row.querySelectorAll(CONTROLS)].filter(isPressed);

/** @type {(row: Element) => Element[]} a box to tick only picks the row */
const entriesIn = row => fieldsOfBox(row).filter(field => !isTicked(field));

/** @type {(row: Element) => boolean} */
const isUnderColumns = remembering(row => {
  const table = row.matches('tr, [role=row]') && row.closest(TABLES);
  if (!table || table.matches('[role=none], [role=presentation]')) return false;
  return [...table.querySelectorAll('tr, [role=row]')].slice(0, ROWS_TO_HEADER)
    .some(head => head.parentElement?.closest(TABLES) === table && cellsIn(head).filter(cell => columnOf(cell).heading).length > 1);
});

/**
 * Whether a row is a thing of its own, and not a line of a form or a part of the page's layout.
 * @type {(row: Element, anchor: Element) => boolean}
 */
function isRecord(row, anchor) {
  if (isUnderColumns(row)) return !columnOf(anchor).heading;
  if (entriesIn(row).length || row.querySelector('table, nav, main') || actionsIn(row).every(action => holds(action, anchor))) return false;
  return [row.previousElementSibling, row.nextElementSibling].some(twin => twin?.childElementCount === row.childElementCount && actionsIn(twin).length);
}

/** @type {(row: Element, match: Element) => boolean} the button under a form that is laid out in rows */
const sendsRow = (row, match) => roleOf(match) === 'button' && pageOrder(row, match) < 0 && entriesIn(row).some(field => formOf(field) === formOf(match));

/** @type {(row: Element, match: Element) => boolean} a row's menu or dialog is often put at the end of the page */
function floatsOver(row, match) {
  const popup = closest(match, at => at.matches(POPUPS)), layer = popup && layerOf(popup);
  return !!layer && !holds(layer, row);
}

/**
 * Whether the list and the match are parts of one card of several, so that a row tells which card is meant.
 * @type {(list: Element, match: Element) => boolean}
 */
function shareCard(list, match) {
  /** @type {(card: Element, twin: Element, part: Element) => Element[]} */
  const counterparts = (card, twin, part) => (partsByPlace(twin)(part.localName).get(placeIn(card, part)) ?? []).filter(isShown);
  /** @type {(card: Element, twin: Element) => boolean} */
  const areTwins = (card, twin) => counterparts(card, twin, match).some(other => bestNameOf(other) === bestNameOf(match)) ||
    (twin.classList[0] === card.classList[0] && counterparts(card, twin, list).length > 0);
  return !!closest(closest(list, at => holds(at, match)), card => [...card.parentElement?.querySelectorAll(':scope > *') ?? []]
    .some(twin => twin !== card && twin.localName === card.localName && areTwins(card, twin)));
}

/**
 * Whether a match outside the anchor's list is the page's, and nothing to do with that row.
 * @type {(anchor: Element, match: Element, target: Target) => boolean}
 */
function isBorrowed(anchor, match, target) {
  const rows = /** @type {Element[]} */ (pathTo(anchor)).filter(isRow), row = rows.at(-1), list = row && parentOf(row);
  if (!row || !list || holds(match, anchor) || rows.some(one => isInListOf(one, match))) return false;
  const menu = closest(match, at => at.matches(PAGE_MENUS)), isInMenu = !!menu && !holds(menu, row);
  if (!isInMenu && floatsOver(row, match)) return false;
  if (hiddenWords(target).some(words => holds(list, words))) return true;
  return (isInMenu || (rows.some(one => isRecord(one, anchor)) && !sendsRow(row, match))) && !shareCard(list, match);
}

/** @type {(anchor: Element, match: Element, target: Target, purpose: string) => boolean} */
function isTooFar(anchor, match, target, purpose) {
  return purpose === 'see' ? isBeyondList(anchor, match) : purpose !== 'scope' && isBorrowed(anchor, match, target);
}
