// Lists that grow, by a button or by scrolling. They may add rows, draw all of them anew, or reuse a few elements.

/** @typedef {{element: Element, text: string, top: number, left: number}} Sighting */

const VIEW_SHARE = 0.85;
const MOST_STEPS = 40;
const NODES_AFTER_LIST = 500;
const ROOM_AFTER_LIST = 200;
const SPINNERS = '[aria-busy=true], [role=progressbar], [class*=spinner i], [class*=loader i], [class*=skeleton i]';

/** The rows of the last answer that the runner has taken, and of the newest one. */
const sightings = {count: -1, taken: /** @type {Sighting[]} */ ([]), newest: /** @type {Sighting[]} */ ([])};

/** @type {(element: Element | null) => number} */
const scrolledAround = remembering(element => element ? element.scrollTop + scrolledAround(parentOf(element)) : 0);

/** @param {Element} element @returns {Sighting} at its place in the whole list */
function sight(element) {
  const {top, left} = element.getBoundingClientRect();
  const text = `${element.textContent}${element.getAttribute('href') ?? element.querySelector('a')?.getAttribute('href')}`;
  return {element, text, top: Math.round(top + scrolledAround(parentOf(element))), left: Math.round(left)};
}

/**
 * Pairs rows with earlier ones that have the same key, and gives those that are left on each side.
 * @type {(rows: Sighting[], earlier: Sighting[], keyOf: (row: Sighting) => unknown, agree?: (row: Sighting, twin: Sighting) => boolean) => Sighting[][]}
 */
function unpaired(rows, earlier, keyOf, agree = () => true) {
  const waiting = Map.groupBy(earlier, keyOf), paired = new Set();
  const left = rows.filter(row => {
    const twins = waiting.get(keyOf(row));
    return !(twins?.length && agree(row, twins[0]) && paired.add(twins.shift()));
  });
  return [left, earlier.filter(row => !paired.has(row))];
}

/** @type {(rows: Element[], recipe: Recipe) => Element[]} */
function rowsNotTaken(rows, {taken: count = 0, growth}) {
  if (count !== sightings.count || !count) Object.assign(sightings, {count, taken: count ? sightings.newest : []});
  const {taken} = sightings, now = sightings.newest = rows.map(sight);
  if (growth === 'scroll' && rows.every(row => styleOf(row).position === 'absolute')) now.sort((one, other) => one.top - other.top || one.left - other.left);
  let [fresh, gone] = unpaired(now, taken, row => `${row.top} ${row.left} ${row.text}`);
  // A row may change its words, as "a minute ago" does.
  const adds = growth === 'scroll' || now.length > taken.length;
  [fresh, gone] = unpaired(fresh, gone, row => row.element, (row, twin) => adds && row.top === twin.top);
  // Rows may have shifted. Those that have scrolled out of the top have not, whatever a new one reads.
  const firstKept = taken.findIndex((row, index) => row !== gone[index]);
  return unpaired(fresh, gone.slice(Math.max(firstKept, 0)), row => row.text)[0].map(row => row.element);
}

/** @type {(last: Element | undefined, counts?: (sign: Element) => boolean) => boolean} by a spinner or a line of text after the list's last row */
function saysLoading(last, counts = () => true) {
  if (!last) return false;
  const walker = document.createTreeWalker(last.getRootNode());
  walker.currentNode = last;
  for (let left = NODES_AFTER_LIST; left > 0 && walker.nextNode(); left--) {
    const node = walker.currentNode, isSign = node instanceof Element ? node.matches(SPINNERS) : /^\s*loading\b/i.test(node.textContent ?? '');
    if (isSign && !last.contains(node) && isShown(node) && counts(node instanceof Element ? node : node.parentElement ?? last)) return true;
  }
  return !!last.closest('[aria-busy=true]');
}

/** @param {Animation} animation */
const runsForEver = ({playState, effect}) => playState === 'running' && effect?.getComputedTiming().endTime === Infinity;

/** @param {Element} sign */
const spins = sign => sign.getAnimations({subtree: true})
  .some(animation => runsForEver(animation) && isShown(/** @type {KeyframeEffect} */ (animation.effect).target ?? sign));

/**
 * Not a spinner in a sidebar or a floating box, a bar that shows an amount, or a box named "loader" that only marks the end.
 * @param {Element | undefined} last
 */
function isPlainlyBusy(last) {
  return !!last && saysLoading(last, sign => {
    const box = sign.getBoundingClientRect(), list = (last.parentElement ?? last).getBoundingClientRect();
    const isAtEnd = box.top < last.getBoundingClientRect().bottom + ROOM_AFTER_LIST && box.left < list.right && box.right > list.left;
    const floating = closest(parentOf(sign), at => styleOf(at).position === 'fixed' && !holds(at, last));
    const isAside = !!floating && /\p{L}/u.test(shownText(floating, 100).replace(/loading.*/is, ''));
    return isAtEnd && !isAside && (sign.matches('[aria-busy=true], [role=progressbar]:not([aria-valuenow])') || LOADING.test(shownText(sign, 100)) || spins(sign));
  });
}

/**
 * A virtual list draws a few of its rows, and tells a screen reader how many it has. So does one with a pager.
 * @type {(rows: Element[]) => {drawn: number, total: number} | undefined} only where some are not drawn, and no pager leads to them
 */
function countDeclared([row]) {
  const declaring = row && closest(row, at => at.matches('[aria-rowcount], [aria-setsize]'));
  if (!declaring) return undefined;
  const total = Number(declaring.ariaRowCount ?? declaring.ariaSetSize);
  const parts = declaring.ariaRowCount ? [...declaring.querySelectorAll('tr, [role=row]')] : selectAll(`[aria-setsize="${total}"]`);
  const headers = new Set(parts.filter(isHeaderRow));
  // Some pages number the header and the records apart.
  const drawn = new Set(parts.map(part => part.ariaRowIndex ? `${headers.has(part)} ${part.ariaRowIndex}` : part)).size;
  const countsHeaderElsewhere = !!declaring.ariaRowCount && !headers.size && parts[0]?.ariaRowIndex !== '1';
  return drawn && drawn + +countsHeaderElsewhere < total && !showsPager(row) ? {drawn, total} : undefined;
}

/** @param {Element} element */
const canScrollDown = element => element.scrollTop + element.clientHeight < element.scrollHeight - 1;

/** @param {Element | undefined} row @returns {Element[]} from the innermost out */
function scrollersAround(row) {
  const panes = /** @type {Element[]} */ (row ? pathTo(row).slice(0, -1).reverse() : [])
    .filter(element => /auto|scroll/.test(styleOf(element).overflowY) && !scrollsWindow(element));
  return [...panes, document.scrollingElement ?? document.documentElement];
}

/** The list's last row and its place, as the wheel last found them. */
let wheeledAt = '';

/**
 * For a list that has no scroll bar, and moves or grows by itself under the wheel.
 * @returns {Promise<boolean>} whether the turn before this one has had any effect
 */
async function turnWheel() {
  const last = sightings.newest.at(-1);
  if (!last?.element.isConnected) return false;
  const {top, left} = last.element.getBoundingClientRect(), before = wheeledAt;
  const panes = /** @type {Element[]} */ (pathTo(last.element).slice(0, -1)).filter(pane => styleOf(pane).overflowY !== 'visible');
  const view = Math.min(innerHeight, ...panes.map(pane => pane.clientHeight || innerHeight));
  const drifts = closest(last.element, at => at.getAnimations().some(runsForEver));
  wheeledAt = `${sightings.count} ${drifts ? '' : Math.round(top)} ${last.text}`;
  tellHookOfInput();
  last.element.dispatchEvent(new WheelEvent('wheel', {deltaY: view / 2, clientX: left, clientY: top, bubbles: true, cancelable: true, composed: true}));
  await nextFrame();
  await nextFrame();
  return wheeledAt !== before;
}

/**
 * Goes down by less than a view at a time, since a jump can pass what sets off the next load, until the page
 * does something.
 */
async function scrollOn() {
  forgetPage();
  const scrollers = scrollersAround(sightings.newest.at(-1)?.element ?? undefined), {activity} = askHook();
  let changed = false, moved = false;
  const observer = new MutationObserver(() => { changed = true; });
  for (const root of rootsOf(document)) observer.observe(root, {subtree: true, childList: true, characterData: true});
  for (let steps = 0; steps < MOST_STEPS && !changed && askHook().activity === activity; steps++) {
    const scroller = scrollers.find(canScrollDown), before = scroller?.scrollTop;
    if (scroller && scroller !== scrollers.at(-1)) scroller.scrollIntoView({block: 'nearest', behavior: 'instant'});
    tellHookOfInput();
    scroller?.scrollBy({top: VIEW_SHARE * Math.min(scroller.clientHeight, innerHeight), behavior: 'instant'});
    await nextFrame();
    await nextFrame();
    if (scroller?.scrollTop === before) break;
    moved = true;
  }
  observer.disconnect();
  return {moved: moved || (!changed && askHook().activity === activity && await turnWheel())};
}

/** Leaves the end of the list and comes back to it, so that a load which has failed is tried again. */
async function scrollAway() {
  const last = sightings.newest.at(-1)?.element;
  last?.scrollIntoView({block: 'end', behavior: 'instant'});
  scrollersAround(last).find(scroller => scroller.scrollTop)?.scrollBy({top: -innerHeight, behavior: 'instant'});
  await nextFrame();
  await nextFrame();
  return {};
}
