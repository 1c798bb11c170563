// Getting an element ready for input: in view, at rest, enabled, and with nothing on top of it.

/** @typedef {{x: number, y: number}} Point */

/** @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ['center', 'end', 'start'];
const TICKER_GAP = 100;
const SPOTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.15], [0.5, 0.85], [0.04, 0.5], [0.96, 0.5]];

/** @type {Element | undefined} what the step acts on */
let chosen;

/** @param {Element} element a field's placeholder often lies under the clear box that takes its clicks */
function isClear(element) {
  const {backgroundColor, backgroundImage, position} = styleOf(element);
  return /, 0\)$/.test(backgroundColor) && backgroundImage === 'none' && position !== 'fixed' && !/\S/.test(shownText(element, 1)) &&
    !isPressed(element) && !element.matches('img, svg, iframe, canvas, video');
}

/**
 * Whether a press on `hit` is a press on `element`.
 * @type {(element: Element, hit: Element | null) => boolean}
 */
function reaches(element, hit) {
  if (!hit) return false;
  if (holds(element, hit) || (element instanceof HTMLAreaElement && hit === pictureOf(element))) return true;
  const label = closest(hit, at => at.localName === 'label' || isPressed(at));
  if (label instanceof HTMLLabelElement && label.control === element) return true;
  const parent = parentOf(element), neighbours = !!parent && parent !== document.body && holds(parent, hit);
  // What a widget draws over its own input, which is small or clear, belongs to it.
  if (isTicked(element) || isChooser(element) || isTextField(element)) {
    return neighbours && !closest(hit, at => at !== parent && holds(parent, at) && isControl(at)) && fitsAround(hit, element);
  }
  if (isControl(element)) return false;
  return (holds(hit, element) && styleOf(element).pointerEvents === 'none' && hit !== document.documentElement) ||
    (neighbours && isClear(hit) && fitsAround(hit, element));
}

/** @type {(cover: Element, element: Element) => boolean} */
function fitsAround(cover, element) {
  return cover.getBoundingClientRect().height <= element.getBoundingClientRect().height + 24 && layoutOf(cover).position !== 'fixed';
}

/** @type {(element: Element) => Edges[]} */
function boxesOf(element) {
  if (element instanceof HTMLAreaElement) return boxesOfArea(element);
  const boxes = [...element.getClientRects()].filter(hasArea);
  if (boxes.length && (styleOf(element).visibility === 'visible' || !isShown(element))) return boxes;
  return Array.from(childrenOf(element)).filter(isShown)
    .flatMap(child => child instanceof Element ? boxesOf(child) : [...boxesOfText(child).getClientRects()]);
}

/**
 * A spot that reaches the element, and if possible no other control inside it, such as the link in a label.
 * @type {(element: Element) => {point?: Point, cover?: Element | null}}
 */
function findSpot(element) {
  let cover, second;
  for (const box of boxesOf(element).map(edges => overlap(edges, windowEdges())).filter(hasArea).slice(0, 4)) {
    for (const [across, down] of SPOTS) {
      const point = {x: box.left + (box.right - box.left) * across, y: box.top + (box.bottom - box.top) * down};
      const hit = elementAt(point.x, point.y), inner = closest(hit, at => at === element || isPressed(at));
      if (!reaches(element, hit)) cover ??= hit;
      else if (inner && inner !== element && holds(element, inner)) second ??= point;
      else return {point};
    }
  }
  return {point: second, cover};
}

/** Before anything is scrolled. */
const spotOn = remembering(findSpot);

/** @type {(edges: Edges) => Point} */
const middleOf = edges => ({x: (edges.left + edges.right) / 2, y: (edges.top + edges.bottom) / 2});

/** @param {Element} element */
const placeOf = element => JSON.stringify(boxesOf(element)[0]);

/**
 * Sticky bars take the edges of the window, so the middle is tried first.
 * @type {(element: Element) => {point?: Point, cover?: Element | null, scrolled?: boolean}}
 */
function bringIntoView(element) {
  const here = spotOn(element), before = placeOf(element);
  if (here.point) return here;
  let {cover} = here;
  for (const block of [...ALIGNMENTS, ALIGNMENTS[0]]) {
    /** @type {ScrollIntoViewOptions} */
    const how = {block, inline: block === 'center' ? 'nearest' : 'center', behavior: 'instant'};
    if (element instanceof HTMLAreaElement) scrollToArea(element, how);
    else element.scrollIntoView(how);
    const there = findSpot(element);
    if (there.point) return {...there, scrolled: placeOf(element) !== before};
    cover ??= there.cover;
  }
  return {cover};
}

/**
 * On a settled page only a ticker or an animation that was not waited for can move anything, so elsewhere no
 * frame need pass to know that the element is at rest.
 * @param {Element} element
 */
function mayBeMoving(element) {
  return askHook().sinceTick <= TICKER_GAP ||
    !!closest(element, at => at.getAnimations().some(animation => animation.playState === 'running' && movesThings(animation)));
}

/** @param {Element} element */
async function isMoving(element) {
  if (!mayBeMoving(element)) return false;
  const before = placeOf(element);
  await nextFrame();
  await nextFrame();
  forgetPage();
  return placeOf(element) !== before;
}

/** @param {Element} cover */
function wholeCover(cover) {
  const layer = closest(cover, at => /fixed|absolute|sticky/.test(layoutOf(at).position));
  return !bestNameOf(cover) && layer ? layer : cover;
}

const COVER_ADVICE = 'close that first; if it comes and goes, as a banner does, name its button under "dismiss" at the top of the playbook';

/** @param {Element} cover */
const describeCover = cover => describe(wholeCover(cover));

/** @param {Element} element */
function kindOf(element) {
  if (element instanceof HTMLSelectElement) return 'select';
  if (isInput(element, 'file')) return 'file';
  if (isInput(element, 'date', 'time', 'datetime-local', 'month', 'week', 'color', 'range')) return 'picker';
  if (isChecked(element) !== undefined) return /radio$/.test(roleOf(element)) ? 'radio' : 'box';
  if (isChooser(element) && !element.matches('input[list], input:is([aria-haspopup=dialog], [aria-haspopup=grid])')) return 'chooser';
  if (isTextField(element)) return 'text';
  return isControl(element) || !element.querySelector('[type=radio], [role=radio]') ? 'other' : 'radios';
}

/** @param {Element} element */
function factsOf(element) {
  const autocomplete = element.getAttribute('autocomplete') ?? '';
  return {
    kind: kindOf(element),
    field: isTextField(element),
    typeable: isTextField(element) && !isReadOnly(element),
    boxed: /^(type|keys)$/.test(offered.question.purpose ?? '') && isOneOfBoxes(element),
    password: isInput(element, 'password') || /password/.test(autocomplete),
    name: isTextField(element) ? bestNameOf(element) : undefined,
    checked: isChecked(element),
    mixed: isMixed(element),
    expanded: element.getAttribute('aria-expanded') === 'true' || roleOf(element) === 'listbox',
    multiple: element.matches('[multiple]'),
  };
}

/**
 * A calendar or a list of suggestions lies over the next field until the focus leaves its own, which it is
 * about to do anyway.
 * @param {Element} target
 */
function leaveField(target) {
  const field = focusedElement();
  if (!(field instanceof HTMLInputElement) || field === target || field.ariaExpanded !== 'true') return false;
  tellHookOfInput();
  field.blur();
  return true;
}

/**
 * A list box scrolls itself into view as it takes the focus, which would move an option from under a second click.
 * @param {Element} element
 */
function revealsList(element) {
  const before = placeOf(element);
  element.closest('select')?.scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'});
  return placeOf(element) !== before;
}

/**
 * A box that cannot be reached itself is pressed through its label.
 * @type {(element: Element, surface: Element, isDrop: boolean) => ReturnType<typeof bringIntoView> & {pressed: Element}}
 */
function approach(element, surface, isDrop) {
  const direct = {...bringIntoView(surface), pressed: surface};
  // What is being dragged may itself lie over the place where it is to be dropped.
  if (isDrop && direct.cover) direct.point ??= middleOf(overlap(surface.getBoundingClientRect(), windowEdges()));
  for (const label of direct.point || !isTicked(element) ? [] : labelsOf(element).filter(isShown)) {
    const indirect = bringIntoView(label);
    if (indirect.point) return {...indirect, pressed: label};
  }
  return direct;
}

/**
 * @param {object} order
 * @param {number} order.index among the matches that were last offered
 * @param {boolean} [order.disabledToo]
 * @param {boolean} [inPlace] it has just been found and may not be wanted, so the page is left as it is
 * @returns {Promise<Partial<ReturnType<typeof factsOf>> & {again?: boolean, obstacle?: string, point?: Point}>}
 */
async function aim({index, disabledToo}, inPlace = false) {
  dismissQuestion();
  if (!inPlace) forgetPage();
  const element = chosen = offered.elements[index];
  if (!element?.isConnected) return {again: true};
  setMarks([targetMark(element)]);
  const facts = factsOf(element), {purpose} = offered.question;
  /** @param {string} obstacle */
  const hindered = obstacle => ({...facts, obstacle: `${describe(element)} ${obstacle}`});
  if (!disabledToo && isDisabled(element)) return hindered('is disabled');
  if (offered.question.about === 'focus') return facts;
  if (purpose === 'look' || (purpose === 'upload' && facts.kind === 'file')) return facts;
  const surface = surfaceOf(element);
  if (!surface) return {again: true};
  const isOption = element instanceof HTMLOptionElement;
  if (inPlace && (isOption || mayBeMoving(surface) || !spotOn(surface).point)) return {again: true};
  if (!inPlace && await isMoving(surface)) return hindered('keeps moving');
  const {point, cover, scrolled, pressed} = approach(element, surface, purpose === 'drop');
  if (!point && cover && leaveField(element)) return {again: true};
  if (!point && cover) setMarks([targetMark(element), coverMark(wholeCover(cover))]);
  if (!point) return hindered(cover ? `is covered by ${describeCover(cover)}\n${COVER_ADVICE}` : 'cannot be scrolled into view');
  if (scrolled || (isOption && revealsList(element))) return afterScrolling();
  watchPress(pressed);
  return {...facts, point};
}

/** Scrolling sets things going with the next frame: sticky bars, lazy loading, virtual lists. */
async function afterScrolling() {
  await nextFrame();
  return {again: true};
}

/**
 * Takes a point in a child frame to this frame's window, and makes sure that a press there gets through.
 * @param {{frame: string, point: Point}} order
 */
async function lift({frame, point}) {
  forgetPage();
  const owner = /** @type {HTMLElement | undefined} */ (frameOwners.get(frame));
  if (!owner?.isConnected) return {again: true};
  const locate = () => {
    const {x = 0, y = 0, scale = 1} = placeOfFrame({frame});
    return {x: x + point.x * scale, y: y + point.y * scale};
  };
  const before = locate();
  // The browser sends input to another process by where that frame was last drawn.
  await nextFrame();
  await nextFrame();
  let lifted = locate();
  if (lifted.x !== before.x || lifted.y !== before.y) return {obstacle: 'its frame keeps moving'};
  if (elementAt(lifted.x, lifted.y) !== owner) {
    owner.scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'});
    lifted = locate();
    scrollBy({top: lifted.y - innerHeight / 2, behavior: 'instant'});
    lifted = locate();
    const hit = elementAt(lifted.x, lifted.y);
    return hit === owner ? afterScrolling() : {obstacle: `its frame is ${hit ? `covered by ${describeCover(hit)}` : 'out of reach'}`};
  }
  watchPress(null);
  return {point: lifted};
}

/** @param {{end?: string}} order */
async function scrollPage({end}) {
  forgetPage();
  const page = document.scrollingElement ?? document.documentElement;
  /** @param {Element} element */
  const overflows = element => element.scrollHeight > element.clientHeight + 1;
  /** @param {Element} element */
  const area = element => element.clientWidth * element.clientHeight;
  const modal = openModal(document);
  // An application often keeps the page still and scrolls its largest pane.
  const pane = !end || (overflows(page) && !modal) ? page : selectAll('*')
    .filter(element => overflows(element) && /auto|scroll/.test(styleOf(element).overflowY) && isShown(element) && isInFront(element))
    .sort((one, other) => area(other) - area(one))[0] ?? page;
  tellHookOfInput();
  if (end) pane.scrollTo({top: end === 'top' ? 0 : pane.scrollHeight, behavior: 'instant'});
  else chosen?.scrollIntoView({block: 'center', inline: 'nearest', behavior: 'instant'});
  await nextFrame();
  return {};
}
