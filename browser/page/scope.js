// Where to look: in front of a modal, and `within` a part of the page.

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
    .filter(element => element.matches('dialog:modal, [aria-modal=true]:not([aria-hidden=true], [inert])') && isDrawn(element) && isShown(element));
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

/** @type {(element: Element, counts?: (heading: Element) => boolean) => string} */
function headingAbove(element, counts = () => true) {
  const heading = selectAll(HEADINGS).findLast(one => pageOrder(one, element) < 0 && !holds(one, element) && isShown(one) && counts(one));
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
