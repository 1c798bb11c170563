// Where to look: in front of a modal, `within` a part of the page, and `near` something else.

const SECTIONS = 'dialog, section, article, aside, nav, main, form, fieldset, li, [role=dialog], [role=alertdialog], [role=region]';
const MOST_LINES_OF_CARD = 12;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

/** @param {Element} element */
function isOnTop(element) {
  const {x, y} = middleOf(overlap(element.getBoundingClientRect(), windowEdges()));
  return holds(element, elementAt(x, y));
}

/** Of several, the one that is on top. */
const openModal = remembering((/** @type {Document} */ page) => {
  const modals = rootsOf(page).flatMap(root => [...root.querySelectorAll('dialog, [aria-modal]')])
    .filter(element => element.matches('dialog:modal, [aria-modal=true]:not([aria-hidden=true], [inert])') && isShown(element));
  return modals.length > 1 ? modals.findLast(isOnTop) ?? modals.at(-1) : modals[0];
});

let seesBehindModal = false;

/** @type {<Result>(search: () => Result) => Result} */
function behindModalToo(search) {
  seesBehindModal = true;
  try {
    return search();
  } finally {
    seesBehindModal = false;
  }
}
/**
 * A modal's lists, menus and toasts are often put at the end of the page, and float over it.
 * @param {Node} node
 */
function isInFront(node) {
  const modal = openModal(document);
  if (!modal || seesBehindModal || holds(modal, node)) return true;
  const layer = layerOf(node);
  if (!layer || holds(layer, modal) || modal.matches(':modal')) return false;
  return isOnTop(/** @type {Element} */ (elementOf(node))) || isOnTop(layer) ||
    !!closest(node, at => /^(alert|status|tooltip)$/.test(roleOf(at)));
}

/** @param {Element} element */
function headingAbove(element) {
  const heading = selectAll(HEADINGS).findLast(one => pageOrder(one, element) < 0 && !holds(one, element) && isShown(one));
  return heading ? shownText(heading, 200) : '';
}

/** @param {Element} heading */
const rankOfHeading = heading => +(heading.getAttribute('aria-level') ?? heading.localName[1]) || 2;

/**
 * From a heading to the next of its rank, without leaving the card or section that it heads.
 * @type {(heading: Element) => Node[]}
 */
function sectionOf(heading) {
  /** @param {Node} node */
  const hasRival = node => node instanceof Element && [node, ...node.querySelectorAll(HEADINGS)]
    .some(other => other !== heading && other.matches(HEADINGS) && rankOfHeading(other) <= rankOfHeading(heading) && isShown(other));
  const nodes = /** @type {Node[]} */ ([heading]);
  for (let at = heading; ;) {
    const parent = parentOf(at);
    if (parent?.matches(SECTIONS) && !hasRival(parent)) return [parent];
    for (let next = siblingOf(at, false); next && !hasRival(next); next = siblingOf(next, false)) nodes.push(next);
    if (!parent || hasRival(parent)) return nodes;
    at = parent;
  }
}

/** @type {(element: Element, byWords: boolean) => Node[]} */
function partsOfScope(element, byWords) {
  const heading = byWords && closest(element, at => at.matches(HEADINGS));
  return heading ? sectionOf(heading) : [element];
}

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
  if (own.matches('li, article, section, fieldset, form, [role=row], [role=listitem]')) return true;
  if (closest(anchor, at => at.matches(HEADINGS)) && !other.querySelector(HEADINGS)) return false;
  if (own.classList[0] === other.classList[0]) return !areLinesOfCard(own, other, match);
  return [...own.classList].some(name => other.classList.contains(name)) && [other, ...other.getElementsByTagName(anchor.localName)]
    .some(twin => twin.localName === anchor.localName && (twin === other ? own === anchor : twin.classList[0] === anchor.classList[0]));
}

/**
 * Whether two things lie in different rows or cards of one list. Such a match is never taken: the row that
 * was meant has none, and its neighbour's would be the wrong one.
 * @type {(container: Element, anchor: Element, match: Element) => boolean}
 */
function inOtherItem(container, anchor, match) {
  const [own, other] = [anchor, match].map(element => closest(element, at => parentOf(at) === container));
  if (!own || !other || own === other) return false;
  if (own.localName !== other.localName) return isUnderOtherHeading(own, other);
  if (other === match) return false;
  if (own.localName === 'tr') return own.childElementCount > 1 && other.childElementCount > 1;
  if (own.matches('td, th, [role=cell], [role=gridcell]')) return false;
  // Where one row is named by a link or a button, the next one is too.
  const naming = closest(anchor, isControl);
  const around = fold(shownText(other, 400, part => part === match || (isControl(part) && !(naming && roleOf(part) === roleOf(naming)))));
  return areAlike(own, other, anchor, match) && /[^\s\p{P}\p{S}]/u.test(around);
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
