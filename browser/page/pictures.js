// Getting the page ready for a picture, and putting it back afterwards.

const LONGEST_PICTURE_WAIT = 3000;

/** @type {Element | undefined} */
let coverLayer;

/** @type {(edges: Edges) => {x: number, y: number, width: number, height: number}} */
const boxOf = ({left, top, right, bottom}) => ({x: left, y: top, width: right - left, height: bottom - top});

/**
 * Where a text node, or markup around several, shows a secret.
 * @type {(seed: Node, secret: string) => Edges[]}
 */
function boxesShowing(seed, secret) {
  const holder = closest(seed, at => collapse(rawTextOf(at)).includes(fold(secret)));
  const at = seed instanceof Text ? seed.data.indexOf(secret) : -1;
  if (at < 0 || seed.textContent?.includes(secret, at + 1)) {
    const whole = seed instanceof Text && fold(seed.data).includes(fold(secret)) ? seed : holder;
    return whole && isShown(whole) ? [...boxesOfText(whole).getClientRects()] : [];
  }
  const range = new Range();
  range.setStart(seed, at);
  range.setEnd(seed, at + secret.length);
  return isShown(seed) ? [...range.getClientRects()] : [];
}

/**
 * UTF-8, a character to a byte. In Firefox the library may not read the typed array that TextEncoder gives.
 * @param {string} text
 */
const bytesOf = text => encodeURIComponent(text.toWellFormed()).replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** @param {string} secret */
function boxesOfSecret(secret) {
  const spellings = new Set([secret, encodeURIComponent(secret), new URLSearchParams({'': secret}).toString().slice(1),
    JSON.stringify(secret).slice(1, -1), secret.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;'),
    btoa(bytesOf(secret.slice(0, 5000))).replace(/=+$/, '')]);
  const fields = selectAll('input:not([type=password]), textarea, select').filter(field => valueOf(field)?.includes(secret) && isShown(field));
  return [...spellings].filter(spelling => fold(spelling))
    .flatMap(spelling => textSeeds(needleFor('contains', spelling)).flatMap(seed => boxesShowing(seed, spelling)))
    .concat(fields.map(field => field.getBoundingClientRect()));
}

/**
 * An element of the top layer, so that it lies over dialogs too, and that neither the page's styles nor targets see into.
 * @type {(style: string) => {layer: HTMLElement, inside: ShadowRoot}}
 */
function addLayer(style) {
  const layer = document.createElement('callsheet-layer'), inside = layer.attachShadow({mode: 'closed'});
  layer.style.cssText = `all: initial; pointer-events: none; ${style};`.replaceAll(';', ' !important;');
  layer.popover = 'manual';
  document.documentElement.append(layer);
  layer.showPopover();
  return {layer, inside};
}

/** @param {Edges[]} boxes */
function drawCovers(boxes) {
  const {layer, inside} = addLayer('position: absolute; left: 0; top: 0'), origin = layer.getBoundingClientRect();
  coverLayer = layer;
  for (const {x, y, width, height} of boxes.map(boxOf)) {
    inside.appendChild(document.createElement('div')).style.cssText =
      `position: absolute; background: #3c4043; left: ${x - origin.x}px; top: ${y - origin.y}px; width: ${width}px; height: ${height}px`;
  }
}

/** @type {(() => void)[]} what undoes holdStill() */
const stillness = [];

function holdStill() {
  const caret = focusedElement()?.animate({caretColor: ['transparent', 'transparent']}, {duration: 1, fill: 'both'});
  for (const animation of rootsOf(document).flatMap(root => root.getAnimations())) {
    if (animation === caret || animation.playState !== 'running' || !(animation.timeline instanceof DocumentTimeline)) continue;
    const {currentTime} = animation, end = Number(animation.effect?.getComputedTiming().endTime);
    animation.pause();
    // Just short of its end, so that the page is not told of one.
    animation.currentTime = Number.isFinite(end) ? end - 0.001 : 0;
    stillness.push(() => { animation.currentTime = currentTime; animation.play(); });
  }
  stillness.push(() => caret?.cancel());
}

/** @param {{secrets?: string[], masks?: Target[], still?: boolean}} order */
function cover({secrets = [], masks = [], still = false}) {
  coverLayer?.remove();
  drawOverlay(false);
  forgetPage();
  if (still) holdStill();
  const masked = masks.map(target => findAside([target], 'list').elements);
  const boxes = [...secrets.flatMap(boxesOfSecret), ...masked.flat().map(element => element.getBoundingClientRect())];
  if (boxes.length) drawCovers(boxes);
  return {masked: masked.map(elements => elements.length)};
}

function uncover() {
  coverLayer?.remove();
  drawOverlay(true);
  for (const undo of stillness.splice(0)) undo();
  return {};
}

/** @type {ScrollToOptions | undefined} */
let placeBeforePicture;

/** Goes down the page a window at a time. An endless page is followed to three times its first height. */
async function loadLazyContent() {
  const page = document.scrollingElement ?? document.documentElement, furthest = 3 * page.scrollHeight;
  placeBeforePicture = {left: scrollX, top: scrollY, behavior: 'instant'};
  for (let top = 0; top < Math.min(page.scrollHeight, furthest) && page.scrollHeight > innerHeight; top += innerHeight) {
    scrollTo({top, behavior: 'instant'});
    await nextFrame();
  }
  scrollTo({left: 0, top: 0, behavior: 'instant'});
  await nextFrame();
  return {};
}

function scrollBack() {
  if (placeBeforePicture) scrollTo(placeBeforePicture);
  placeBeforePicture = undefined;
  return {};
}

async function readyChosenForPicture() {
  const element = chosen;
  element?.scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'});
  await nextFrame();
  await awaitPictures(image => !!element && holds(element, image) && image.loading !== 'lazy');
  return {};
}

/** In this frame's window. */
function boxOfChosen() {
  forgetPage();
  const element = chosen?.isConnected && surfaceOf(chosen);
  return element ? boxOf(element.getBoundingClientRect()) : {again: true};
}

/**
 * Where a child frame's window begins in this one, and how it is scaled.
 * @param {{frame: string}} order
 */
function placeOfFrame({frame}) {
  const owner = /** @type {HTMLElement | undefined} */ (frameOwners.get(frame));
  if (!owner?.isConnected) return {again: true};
  const box = owner.getBoundingClientRect(), style = getComputedStyle(owner), scale = box.width / owner.offsetWidth;
  return {
    x: box.left + (owner.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (owner.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/** @param {(image: HTMLImageElement) => boolean} matters */
const picturesToCome = matters =>
  /** @type {HTMLImageElement[]} */ (selectAll('img')).filter(image => !image.complete && image.checkVisibility() && matters(image));

/** @param {HTMLImageElement} image */
const loadsUnscrolled = image => image.loading !== 'lazy' || hasArea(overlap(image.getBoundingClientRect(), windowEdges()));

/** @param {(image: HTMLImageElement) => boolean} matters */
async function awaitPictures(matters) {
  forgetPage();
  const arrivals = picturesToCome(matters).map(image => new Promise(resolve => {
    for (const type of ['load', 'error']) image.addEventListener(type, resolve, {once: true});
  }));
  await Promise.race([Promise.all([document.fonts.ready, ...arrivals]), pause(LONGEST_PICTURE_WAIT)]);
}

function measurePage() {
  const page = document.scrollingElement ?? document.documentElement;
  return {
    window: {x: scrollX, y: scrollY, width: innerWidth, height: innerHeight},
    page: {x: 0, y: 0, width: Math.max(page.scrollWidth, innerWidth), height: Math.max(page.scrollHeight, innerHeight)},
    density: devicePixelRatio,
  };
}

/**
 * Waits for fonts and pictures, and measures the page.
 * @param {{whole?: boolean}} order
 */
async function readyForPicture({whole}) {
  await awaitPictures(image => !!whole || loadsUnscrolled(image));
  return measurePage();
}

/** The same for the window, if there is nothing to wait for. Measuring lays the page out, which asks for its fonts. */
function sizesIfReady() {
  const sizes = measurePage();
  return document.fonts.status === 'loaded' && !picturesToCome(loadsUnscrolled).length ? sizes : {};
}
