// What the last question was about, for a person's eyes: in the picture of a failure, and in a visible window.

/** @typedef {{element: Element, label: string, colour: string}} Mark */

const MOST_MARKED = 8;
const [LABEL_WIDTH, LABEL_HEIGHT] = [90, 18];
const [TARGET_COLOUR, NEAR_COLOUR, COVER_COLOUR] = ['#d6006f', '#b85c00', '#1a56db'];

/** @type {WeakMap<object, Mark[]>} by what was offered, so that marks lapse with the next answer */
const marksGiven = new WeakMap();

/** @type {Element | undefined} */
let outlineLayer;

/** @type {(element: Element, label?: string) => Mark} */
const targetMark = (element, label = 'target') => ({element, label, colour: TARGET_COLOUR});

/** @type {(element: Element) => Mark} */
const nearMark = element => ({element, label: 'near match', colour: NEAR_COLOUR});

/** @type {(element: Element) => Mark} */
const coverMark = element => ({element, label: 'covered by this', colour: COVER_COLOUR});

/** @param {Mark[]} marks */
const setMarks = marks => marksGiven.set(offered, marks);

function elementsAskedFor() {
  const {elements, question: {about, targets = [], purpose = 'see', inside}} = offered, nth = targets[0]?.nth;
  if (about === 'seen') return targets.flatMap(target => findAside([target], purpose, inside).elements);
  return nth && nth <= elements.length ? elements.slice(nth > 0 ? nth - 1 : -1).slice(0, 1) : elements;
}

function currentMarks() {
  forgetPage();
  const marks = marksGiven.get(offered) ?? elementsAskedFor().slice(0, MOST_MARKED).map(element => targetMark(element));
  return marks.filter(({element}) => element.isConnected).map(mark => ({...mark, element: surfaceOf(mark.element) || mark.element}));
}

/** @type {(element: Element) => Edges} */
const edgesInWindow = element => overlap(element.getBoundingClientRect(), windowEdges());

/** In this frame's window. */
function boxOfFirstMark() {
  const edges = currentMarks().map(({element}) => edgesInWindow(element)).find(hasArea);
  return edges ? boxOf(edges) : {};
}

/**
 * Beside the box if there is room, where it hides no other row of a list. A cover's label goes below, since a
 * cover often has just the target's size.
 * @type {(box: ReturnType<typeof boxOf>, isCover: boolean) => string}
 */
function placeOfLabel({x, y, width, height}, isCover) {
  if (isCover) return `right: -3px; ${y + height + LABEL_HEIGHT < innerHeight ? 'top: 100%' : 'bottom: 0'}`;
  if (x + width + LABEL_WIDTH < innerWidth) return 'left: 100%; top: -3px';
  return `right: -3px; ${y >= LABEL_HEIGHT ? 'bottom: 100%' : 'top: 0'}`;
}

/** @type {(inside: ShadowRoot, mark: Mark) => void} */
function drawMark(inside, {element, label, colour}) {
  const edges = edgesInWindow(element), margin = 5;
  if (!hasArea(edges)) return;
  const {x, y, width, height} = boxOf(overlap(
    {left: edges.left - margin, top: edges.top - margin, right: edges.right + margin, bottom: edges.bottom + margin}, windowEdges()));
  const frame = inside.appendChild(document.createElement('div')), tag = frame.appendChild(document.createElement('div'));
  frame.style.cssText = `position: absolute; box-sizing: border-box; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px;
    border: 3px solid ${colour}; box-shadow: 0 0 0 1px white`;
  tag.style.cssText = `position: absolute; z-index: 1; ${placeOfLabel({x, y, width, height}, colour === COVER_COLOUR)}; padding: 0 6px;
    white-space: nowrap; background: ${colour}; color: white; font: bold 12px/${LABEL_HEIGHT}px sans-serif`;
  tag.textContent = label;
}

/** @param {Mark[]} marks the first, and with it as many of the near matches or rivals after it as fit in the window */
function scrollToMarks(marks) {
  const [{element: first}] = marks;
  if (!hasArea(edgesInWindow(first))) first.scrollIntoView({block: 'center', behavior: 'instant'});
  const {top} = first.getBoundingClientRect(), margin = 2 * LABEL_HEIGHT;
  const bottoms = marks.filter(({colour, label}) => colour === NEAR_COLOUR || label.startsWith('nth')).map(({element}) => element.getBoundingClientRect().bottom + margin);
  const lacking = Math.max(...bottoms.filter(bottom => bottom - top < innerHeight - margin)) - innerHeight;
  if (lacking > 0) scrollBy({top: lacking, behavior: 'instant'});
}

function drawOutlines() {
  const marks = currentMarks();
  if (!marks.length) return {};
  if (window === top) scrollToMarks(marks);
  const {layer, inside} = addLayer('position: fixed; left: 0; top: 0');
  outlineLayer = layer;
  for (const mark of [...marks].reverse()) drawMark(inside, mark);
  return {};
}

function removeOutlines() {
  outlineLayer?.remove();
  return {};
}
