// What the last question was about, for a person's eyes: in the picture of a failure, and in a visible window.

/** @typedef {{element: Element, label: string, colour: string}} Mark */

const MOST_MARKED = 8;
const [LETTER_WIDTH, LABEL_HEIGHT] = [8, 18];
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

/** @type {(element: Element) => Edges} */
function frameAround(element) {
  const {left, top, right, bottom} = edgesInWindow(element), margin = 5;
  return overlap({left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin}, windowEdges());
}

/** @param {Edges} edges whether there are words or a control there */
function hidesSomething(edges) {
  const {x, y, width, height} = boxOf(edges);
  const under = [0.05, 0.25, 0.5, 0.75, 0.95].flatMap(across => [0.2, 0.8].flatMap(down => elementAt(x + width * across, y + height * down) ?? []));
  return under.some(element => isControl(element) || Array.from(childrenOf(element))
    .some(node => node instanceof Text && /\S/.test(node.data) && [...boxesOfText(node).getClientRects()].some(line => hasArea(overlap(line, edges)))));
}

/**
 * The first place around the frame that hides least. A cover's label begins below, since a cover often has just the target's size.
 * @type {(frame: Edges, mark: Mark, others: Edges[], labels: Edges[]) => Edges}
 */
function placeOfLabel({left, top, right, bottom}, {label, colour}, others, labels) {
  const width = LETTER_WIDTH * (label.length + 1), above = top - LABEL_HEIGHT;
  const beside = [[right, top], [left - width, top]], across = [[left, above], [right - width, above], [left, bottom], [right - width, bottom]];
  const places = [...colour === COVER_COLOUR ? across.reverse() : [...beside, ...across], [right - width, top], [right - width, bottom - LABEL_HEIGHT]]
    .map(([x, y]) => ({left: x, top: y, right: x + width, bottom: y + LABEL_HEIGHT}));
  const harms = places.map(place => {
    /** @param {Edges} edges */
    const meets = edges => hasArea(overlap(place, edges));
    const isCutOff = place.left < 0 || place.top < 0 || place.right > innerWidth || place.bottom > innerHeight;
    return 8 * +isCutOff + 4 * +labels.some(meets) + 2 * +hidesSomething(place) + +others.some(meets);
  });
  return places[harms.indexOf(Math.min(...harms))];
}

/** @type {(inside: ShadowRoot, edges: Edges, style: string) => Element} */
function drawBox(inside, edges, style) {
  const {x, y, width, height} = boxOf(edges), box = inside.appendChild(document.createElement('div'));
  box.style.cssText = `position: absolute; box-sizing: border-box; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; ${style}`;
  return box;
}

/** @type {(inside: ShadowRoot, marks: Mark[]) => void} the first lies on top */
function drawMarks(inside, marks) {
  const frames = marks.map(({element}) => frameAround(element)), labels = /** @type {Edges[]} */ ([]);
  for (const [index, mark] of marks.entries()) labels.push(placeOfLabel(frames[index], mark, frames, labels));
  for (const [index, {label, colour}] of [...marks.entries()].reverse()) {
    drawBox(inside, frames[index], `border: 3px solid ${colour}; box-shadow: 0 0 0 1px white`);
    drawBox(inside, labels[index], `z-index: 1; text-align: center; white-space: nowrap; background: ${colour}; color: white;
      font: bold 12px/${LABEL_HEIGHT}px sans-serif`).textContent = label;
  }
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
  drawMarks(inside, marks.filter(({element}) => hasArea(edgesInWindow(element))));
  return {};
}

function removeOutlines() {
  outlineLayer?.remove();
  return {};
}
