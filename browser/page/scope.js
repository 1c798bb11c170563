// Where to look: in front of a modal, `within` a part of the page, and `near` something else.

const SECTIONS = 'dialog, section, article, aside, nav, main, form, fieldset, li, [role=dialog], [role=alertdialog], [role=region]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

/** @param {Element} element */
function isOnTop(element) {
  const {x, y} = middleOf(overlap(element.getBoundingClientRect(), windowEdges()));
  return holds(element, elementAt(x, y));
}

/** Of several, the one that is on top. */
const openModal = remembering((/** @type {Document} */ page) => {
  const modals = rootsOf(page).flatMap(root => [...root.querySelectorAll('dialog, [aria-modal]')])
    .filter(element => element.matches('dialog:modal, [aria-modal=true]') && isShown(element));
  return modals.length > 1 ? modals.findLast(isOnTop) ?? modals.at(-1) : modals[0];
});

/**
 * A modal's lists, menus and toasts are often put at the end of the page, and float over it.
 * @param {Node} node
 */
function isInFront(node) {
  const modal = openModal(document);
  if (!modal || holds(modal, node)) return true;
  const layer = layerOf(node);
  if (!layer || holds(layer, modal) || modal.matches(':modal')) return false;
  return isOnTop(/** @type {Element} */ (elementOf(node))) || isOnTop(layer) ||
    !!closest(node, at => /^(alert|status|tooltip)$/.test(roleOf(at)));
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
 * Whether two things lie in different rows or cards of one list. Such a match is never taken: the row that
 * was meant has none, and its neighbour's would be the wrong one.
 * @type {(container: Element, anchor: Element, match: Element) => boolean}
 */
function inOtherItem(container, anchor, match) {
  const [own, other] = [anchor, match].map(element => closest(element, at => parentOf(at) === container));
  if (!own || !other || own === other || other === match || own.localName !== other.localName) return false;
  if (own.localName === 'tr') return own.childElementCount > 1 && own.childElementCount === other.childElementCount;
  if (own.matches('td, th, [role=cell], [role=gridcell]')) return false;
  const alike = own.matches('li, article, section, fieldset, form, [role=row], [role=listitem]') || own.classList[0] === other.classList[0];
  const ownText = fold(shownText(match, 200)), around = fold(shownText(other, 400, isControl));
  return alike && /[^\s\p{P}\p{S}]/u.test(around.replace(ownText, ''));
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
