// What is `near` an anchor: in its row, card or field, and not in the one next door.

const MOST_LINES_OF_CARD = 12;
const ITEMS = 'li, article, section, fieldset, form, [role=row], [role=listitem]';

/**
 * Two unstyled boxes are lines of one card if the next card has the same lines, with the match in the same one.
 * @type {(own: Element, other: Element, match: Element) => boolean}
 */
function areLinesOfCard(own, other, match) {
  const card = own.parentElement, words = fold(match.textContent ?? '');
  if (!card || own.classList.length || other.classList.length || card.childElementCount > MOST_LINES_OF_CARD) return false;
  const lines = [...card.querySelectorAll(':scope > *')];
  /** @param {Element} line */
  const hasMatch = line => [...line.getElementsByTagName(match.localName)].some(twin => fold(twin.textContent ?? '') === words);
  return [card.previousElementSibling, card.nextElementSibling].some(twin => {
    const twins = twin?.localName === card.localName && twin.classList[0] === card.classList[0] ? twin.querySelectorAll(':scope > *') : [];
    return twins.length === lines.length && lines.every((line, index) => hasMatch(twins[index]) === (line === other));
  });
}

/**
 * In a list with no boxes, an item runs from its heading or term to the next.
 * @type {(own: Element, other: Element) => boolean}
 */
function isUnderOtherHeading(own, other) {
  let heading = own.matches('h1, h2, h3, h4, h5, h6, dt') ? other.previousElementSibling : null;
  while (heading && heading.localName !== own.localName) heading = heading.previousElementSibling;
  return !!heading && heading !== own;
}

/**
 * Plain boxes are items of a list if they are styled alike. A heading's box and one with no heading are the
 * head and body of one card.
 * @type {(own: Element, other: Element, anchor: Element, match: Element) => boolean}
 */
function areAlike(own, other, anchor, match) {
  if (own.matches(ITEMS)) return true;
  if (closest(anchor, at => at.matches(HEADINGS)) && !other.querySelector(HEADINGS)) return false;
  if (own.classList[0] === other.classList[0]) return !areLinesOfCard(own, other, match);
  return [...own.classList].some(name => other.classList.contains(name)) && [other, ...other.getElementsByTagName(anchor.localName)]
    .some(twin => twin.localName === anchor.localName && (twin === other ? own === anchor : twin.classList[0] === anchor.classList[0]));
}

/** @type {(box: Element) => number | undefined} of the heading that it opens with, if it has more than that */
const rankOfBox = remembering(box => {
  const heading = box.querySelector(HEADINGS), title = heading ? collapse(shownText(heading, 200)) : '';
  if (!heading || !title || !collapse(shownText(box, 200)).startsWith(title)) return undefined;
  return collapse(shownText(box, 400)) !== title || box.querySelector('input, select, textarea') ? rankOfHeading(heading) : undefined;
});

/** @type {(box: Element | null) => boolean} a grid wraps each card in a column */
const isCard = box => !!box && (isRow(box) || (box.parentElement?.childElementCount === 1 && isCard(box.parentElement)));

/** @type {(box: Element) => Element[]} */
const fieldsOfBox = remembering(box => [...box.querySelectorAll(CONTROLS)].filter(one => isField(one) && isShown(one)));

/** @type {(box: Element, match: Element) => Element[]} */
const fieldsBeside = (box, match) => fieldsOfBox(box).filter(one => !holds(one, match));

/**
 * However they are styled, boxes under headings of one rank are two things, unless they make up one card. So are
 * the boxes of two fields.
 * @type {(own: Element, other: Element, anchor: Element, match: Element) => boolean}
 */
function haveOwnTitles(own, other, anchor, match) {
  const rank = rankOfBox(other);
  if (rank && rank === rankOfBox(own) && !isCard(parentOf(own))) return true;
  return own !== anchor && isField(anchor) && !closest(match, isControl) && fieldsBeside(other, match).some(field => labelsOf(field).length);
}

/** @type {(box: Element, part: Element) => string} */
const placeIn = (box, part) => pathTo(part).slice(pathTo(box).length).map(at => `${at.nodeName}.${elementOf(at)?.classList[0]}`).join();

/** @type {(box: Element) => (tag: string) => Map<string, Element[]>} kept, since each of a box's many matches asks */
const partsByPlace = remembering(box => remembering(tag => Map.groupBy(box.getElementsByTagName(tag), part => placeIn(box, part))));

/**
 * Whether the other box has something in the very place that the anchor has in its own. Words that are seen
 * may stand bare in a row, so that the match is the whole row, name and all.
 * @type {(own: Element, other: Element, anchor: Element, match: Element) => boolean}
 */
function hasNamesake(own, other, anchor, match) {
  return own !== anchor && !isControl(match) && (partsByPlace(other)(anchor.localName).get(placeIn(own, anchor)) ?? [])
    .some(twin => !holds(twin, match) && /\S/.test(shownText(twin, 1)));
}

/**
 * Whether the other box says what it is about, as a row does and a card's line of buttons does not.
 * @type {(own: Element, other: Element, anchor: Element, match: Element) => boolean}
 */
function hasOwnName(own, other, anchor, match) {
  if (hasNamesake(own, other, anchor, match)) return true;
  if (other === match) return false;
  // Where one row is named by a link or a button, the next one is too.
  const naming = closest(anchor, isControl);
  const around = fold(shownText(other, 400, part => part === match || (isControl(part) && !(naming && roleOf(part) === roleOf(naming)))));
  // A row that is being edited has its name in a field. In a plain box, a number there is more likely a quantity.
  return /[^\s\p{P}\p{S}]/u.test(around) || fieldsBeside(other, match)
    .some(field => other.matches(ITEMS) || (other.classList.length && isTextField(field) && /\p{L}/u.test(valueOf(field) ?? '')));
}

/** @type {(one: Element, other: Element) => boolean} */
const areRowsAlike = (one, other) => !!one.firstElementChild?.nextElementSibling === !!other.firstElementChild?.nextElementSibling;

/** @type {(own: Element) => Set<Element>} those on either side, up to the next that is like it */
const rowsGoingWith = remembering(own => {
  const rows = new Set();
  for (let row = own.nextElementSibling; row && !areRowsAlike(own, row); row = row.nextElementSibling) rows.add(row);
  for (let row = own.previousElementSibling; row && !areRowsAlike(own, row); row = row.previousElementSibling) rows.add(row);
  return rows;
});

/**
 * A table's row of one cell is a title or a detail, and goes with the rows beside it.
 * @type {(own: Element, other: Element, anchor: Element, match: Element) => boolean}
 */
function areOtherRows(own, other, anchor, match) {
  if (areRowsAlike(own, other)) return own.childElementCount > 1 || hasNamesake(own, other, anchor, match);
  return !rowsGoingWith(own).has(other);
}

/**
 * Whether two things lie in different rows or cards of one list. Such a match is never taken: the row that
 * was meant has none, and its neighbour's would be the wrong one.
 * @type {(container: Element, anchor: Element, match: Element) => boolean}
 */
function inOtherItem(container, anchor, match) {
  const [own, other] = [anchor, match].map(element => closest(element, at => parentOf(at) === container));
  if (!own || !other || own === other) return false;
  const table = own.matches('tr, tbody, [role=row], [role=rowgroup]') && own.closest(TABLES);
  const [record, rival] = table ? [anchor, match].map(part => linesOfRecord(table, part)) : [];
  if (record && rival) return record !== rival;
  if (own.localName === 'tr' && other.localName === 'tr') return areOtherRows(own, other, anchor, match);
  if (own.matches('td, th, [role=cell], [role=gridcell]')) return false;
  if (haveOwnTitles(own, other, anchor, match)) return true;
  if (own.localName !== other.localName) return isUnderOtherHeading(own, other);
  return hasOwnName(own, other, anchor, match) && areAlike(own, other, anchor, match);
}

/** @param {Element} element a table's row, or one of several items or titled cards */
function isRow(element) {
  if (element.matches('tr, [role=row]')) return element.childElementCount > 1 && !!element.querySelector('td, [role=cell], [role=gridcell]');
  const isItem = element.matches('li, article, [role=listitem]'), [kind] = element.classList;
  return [element.previousElementSibling, element.nextElementSibling].some(twin => twin?.localName === element.localName &&
    (isItem || (!!kind && twin.classList[0] === kind && !!rankOfBox(twin) && !!rankOfBox(element))));
}

/** @type {(box: Element) => boolean} the box beside it is made of the same parts */
const isRepeated = remembering(box => {
  /** @param {Element} one */
  const makeOf = one => [one, ...one.children].map(part => `${part.localName}.${part.classList[0]}`).join();
  return !!box.classList.length && [box.previousElementSibling, box.nextElementSibling].some(twin => twin && makeOf(twin) === makeOf(box));
});

/** @type {(row: Element, match: Element) => boolean} */
const isInListOf = (row, match) => !!closest(match, at => at.localName === row.localName && parentOf(at) === parentOf(row));

/**
 * Whether a match lies outside the list that the anchor's row is in, as a filter or a legend does. Some match is
 * always the nearest, so without this, words anywhere on the page would be seen near any row.
 * @type {(anchor: Element, match: Element) => boolean}
 */
function isBeyondList(anchor, match) {
  const rows = /** @type {Element[]} */ (pathTo(anchor)).filter(at => isRow(at) && collapse(shownText(at, 400)) !== collapse(shownText(anchor, 400)));
  // A list may be only the lines of one card.
  const card = rows[0]?.localName === 'li' && closest(rows[0], at => holds(at, match));
  if (card && isRepeated(card)) return false;
  return rows.length > 0 && !rows.some(row => isInListOf(row, match));
}

/**
 * The matches that share the smallest container with an anchor, in a group for each such container.
 * @template {{element: Element}} Item
 * @param {Item[]} matches
 * @param {Element[]} anchors
 * @returns {{anchor: Element, matches: Item[]}[]}
 */
function groupsNear(matches, anchors) {
  /** @type {Map<Element, {anchor: Element, steps: number, matches: Item[]}>} */
  const containers = new Map();
  for (const anchor of anchors) {
    for (let at = /** @type {Element | null} */ (anchor), steps = 0; at; at = parentOf(at), steps++) {
      if ((containers.get(at)?.steps ?? Infinity) <= steps) break;
      containers.set(at, {anchor, steps, matches: []});
    }
  }
  const shared = new Set();
  for (const match of matches) {
    const container = closest(match.element, at => containers.has(at));
    if (container) containers.get(container)?.matches.push(match);
    shared.add(container);
  }
  const filled = [...containers].filter(([container]) => shared.has(container));
  for (const [container] of filled) closest(parentOf(container), at => { shared.delete(at); });
  const groups = filled.filter(([container]) => shared.has(container))
    .map(([container, group]) => ({...group, matches: group.matches.filter(match => !inOtherItem(container, group.anchor, match.element))}))
    .filter(group => group.matches.length);
  const fewest = groups.reduce((least, group) => Math.min(least, group.steps), Infinity);
  return groups.filter(group => group.steps === fewest);
}
