// To a browser that is far away, the runner sends keys without waiting for each. One that comes before the page has had
// its turn after the last is kept from the page, with all that follow, and the runner types those again more slowly.

/** @type {{keys: string, seen: number, taken: number, stopped: boolean, isDown: boolean, turnsOwed: number} | undefined} */
let keyWatch;

/** @type {EventTarget | undefined} */
let lastKeyed;

function isTypingField() {
  forgetPage();
  const field = focusedElement();
  return !!field && isTextField(field);
}

/**
 * Elsewhere than in a field, a key may open a list of the browser's own, which takes the next ones unseen.
 * @param {{keys?: string}} order
 */
function watchKeys({keys}) {
  if (!keys || !isTypingField()) return {};
  keyWatch = {keys, seen: 0, taken: 0, stopped: false, isDown: false, turnsOwed: 0};
  beginWatch();
  return {watched: true};
}

/** A page may put off moving the focus or the caret by a moment, but not by as long as it waits before a search. */
const hasPutWorkOff = () => askHook().items.some(item => item.kind === 'timer' && item.byInput && !item.label.startsWith('a timer'));

/** @param {NonNullable<typeof keyWatch>} watch */
async function oweTurn(watch) {
  watch.turnsOwed++;
  // The first is ahead of whatever the page's listeners queue.
  await nextTask();
  await nextTask();
  watch.turnsOwed--;
}

/** @param {Event} event */
function onKey(event) {
  if (event.isTrusted && event.type === 'keydown') lastKeyed = event.composedPath()[0];
  if (!keyWatch || !event.isTrusted) return;
  const goesDown = event.type === 'keydown';
  if (goesDown) {
    keyWatch.seen++;
    const isNext = /** @type {KeyboardEvent} */ (event).key === keyWatch.keys[keyWatch.taken];
    keyWatch.stopped ||= !isNext || (keyWatch.taken > 0 && (keyWatch.turnsOwed > 0 || hasPutWorkOff() || !isTypingField()));
  }
  const passes = goesDown ? !keyWatch.stopped : keyWatch.isDown;
  keyWatch.isDown = goesDown && passes;
  if (keyWatch.isDown) keyWatch.taken++;
  if (passes) {
    oweTurn(keyWatch);
  } else {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
