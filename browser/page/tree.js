// The page as it is drawn: shadow trees in place of their hosts' children, and slots filled.
//
// A form's fields hide its properties of the same name, and `children` is a common name for a field. So
// nothing here reads that property.

/** What has been worked out about the page since it last had a chance to change. */
const worked = new Map();

const forgetPage = () => worked.clear();

/**
 * @template Key, Value
 * @param {(key: Key) => Value} work
 * @returns {(key: Key) => Value}
 */
function remembering(work) {
  return key => {
    let known = worked.get(work);
    if (!known) worked.set(work, known = new Map());
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key);
  };
}

const styleOf = remembering((/** @type {Element} */ element) => getComputedStyle(element));
const displayOf = remembering((/** @type {Element} */ element) => styleOf(element).display);

/** @type {(node: Node) => Element | null} */
function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** @type {(node: Node) => ArrayLike<Node>} */
function childrenOf(node) {
  if (node instanceof HTMLSlotElement && node.assignedNodes().length) return node.assignedNodes();
  return (/** @type {Element} */ (node).shadowRoot ?? node).childNodes;
}

/** @type {(node: Node, backwards: boolean) => Node | null} */
function siblingOf(node, backwards) {
  const slotted = /** @type {Element} */ (node).assignedSlot?.assignedNodes();
  if (slotted) return slotted[slotted.indexOf(node) + (backwards ? -1 : 1)] ?? null;
  return backwards ? node.previousSibling : node.nextSibling;
}

/** @type {(node: Node) => Element | null} */
const elementOf = node => node instanceof Element ? node : parentOf(node);

/**
 * The element itself or its nearest ancestor that passes the test.
 * @type {(node: Node | null, test: (element: Element) => unknown) => Element | null}
 */
function closest(node, test) {
  let element = node && elementOf(node);
  while (element && !test(element)) element = parentOf(element);
  return element;
}

/** @type {(container: Node, node: Node | null) => boolean} */
const holds = (container, node) => container === node || !!closest(node, element => element === container);

/** @type {(node: Node) => Node[]} from the top down to the node */
function pathTo(node) {
  const path = [node];
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) path.push(parent);
  return path.reverse();
}

/** @type {(first: Node, second: Node) => number} */
function pageOrder(first, second) {
  if (first.getRootNode() !== second.getRootNode()) {
    const one = pathTo(first), other = pathTo(second), fork = one.findIndex((node, depth) => node !== other[depth]);
    if (fork < 0 || !other[fork]) return one.length - other.length;
    [first, second] = [one[fork], other[fork]];
  }
  if (first === second) return 0;
  return first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** @type {<Top extends ParentNode>(root: Top | ShadowRoot, roots: (Top | ShadowRoot)[]) => (Top | ShadowRoot)[]} */
function gatherRoots(root, roots) {
  roots.push(root);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const {shadowRoot} = /** @type {Element} */ (walker.currentNode);
    if (shadowRoot) gatherRoots(shadowRoot, roots);
  }
  return roots;
}

// Finding shadow roots takes a walk over every element. Only scripts and the parser make them, so a page on
// which neither has is walked once.
let parsedWithoutRoots = false;

const rootsOf = remembering((/** @type {Document} */ page) => {
  if (parsedWithoutRoots && !askHook().hasShadowRoots) return [page];
  const roots = gatherRoots(page, []);
  parsedWithoutRoots = roots.length === 1 && page.readyState !== 'loading';
  return roots;
});

const MOST_SORTED = 500;

/**
 * The browser compares two rows by walking their siblings, so many are put in order by one pass over the page.
 * @type {(elements: Set<Element>) => Element[]}
 */
function inPageOrder(elements) {
  if (elements.size <= MOST_SORTED || rootsOf(document).length > 1) return [...elements].sort(pageOrder);
  return selectAll('*').filter(element => elements.has(element));
}

/** @type {(selector: string) => Element[]} in page order */
function selectAll(selector) {
  const roots = rootsOf(document), elements = roots.flatMap(root => [...root.querySelectorAll(selector)]);
  return roots.length > 1 ? elements.sort(pageOrder) : elements;
}

/** @type {(element: Element, attribute: string) => Element[]} */
function referencedBy(element, attribute) {
  const root = /** @type {Document} */ (element.getRootNode());
  return element.getAttribute(attribute)?.split(/\s+/).flatMap(id => root.getElementById?.(id) ?? []) ?? [];
}

/** @type {(x: number, y: number) => Element | null} */
function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (let inner; (inner = element?.shadowRoot?.elementFromPoint(x, y)) && inner !== element;) element = inner;
  return element;
}

function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body && !document.body?.isContentEditable ? null : element;
}
