// Under the protocol Firefox starts an HTML drag, but never drops or ends it. So its own is called off, and one
// is played out from the pointer's moves.

/** @type {{source: Element, data: DataTransfer, over?: Element | null, accepted?: boolean} | undefined} */
let drag;

/** @type {(type: string, target: EventTarget | null | undefined, pointer: MouseEvent, relatedTarget?: Element | null) => boolean} */
function isDragEventTaken(type, target, {clientX, clientY, screenX, screenY, buttons}, relatedTarget) {
  const cancelable = type !== 'dragleave' && type !== 'dragend';
  const event = new DragEvent(type, {clientX, clientY, screenX, screenY, buttons, relatedTarget, cancelable,
    bubbles: true, composed: true, view: window, dataTransfer: drag?.data});
  return !!target && !target.dispatchEvent(event);
}

/** @param {Event} event */
function keepFromPage(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {DragEvent} event */
function onDragStart(event) {
  if (!event.isTrusted) return;
  keepFromPage(event);
  if (drag) return;
  const node = /** @type {Node} */ (event.composedPath()[0]);
  drag = {source: node instanceof Element ? node : /** @type {Element} */ (node.parentElement), data: new DataTransfer()};
  drag.data.effectAllowed = 'all';
  for (const type of event.dataTransfer?.types ?? []) {
    if (/^text\/(plain|uri-list|html)$/.test(type)) drag.data.setData(type, event.dataTransfer?.getData(type) ?? '');
  }
  if (isDragEventTaken('dragstart', drag.source, event)) drag = undefined;
}

/** @param {PointerEvent} event */
function onDragMove(event) {
  if (!drag) return;
  let over = document.elementFromPoint(event.clientX, event.clientY);
  for (let inner; (inner = over?.shadowRoot?.elementFromPoint(event.clientX, event.clientY)) && inner !== over;) over = inner;
  isDragEventTaken('drag', drag.source, event);
  if (over !== drag.over) {
    isDragEventTaken('dragenter', over, event, drag.over);
    isDragEventTaken('dragleave', drag.over, event, over);
    drag.over = over;
  }
  drag.data.dropEffect = /** @type {DataTransfer['dropEffect']} */ (/copy|link|move/i.exec(drag.data.effectAllowed)?.[0].toLowerCase() ?? 'move');
  drag.accepted = isDragEventTaken('dragover', over, event) && drag.data.dropEffect !== 'none';
}

/** @param {PointerEvent} event */
function onDragRelease(event) {
  if (!drag) return;
  if (!drag.accepted) drag.data.dropEffect = 'none';
  isDragEventTaken(drag.accepted ? 'drop' : 'dragleave', drag.over, event);
  isDragEventTaken('dragend', drag.source, event);
}

/**
 * While something is dragged, a page hears nothing of the pointer.
 * @param {Event} event
 */
function hushPointer(event) {
  if (drag) event.stopImmediatePropagation();
  if (event.type === 'mouseup') drag = undefined;
}

function watchDrags() {
  addEventListener('dragstart', onDragStart, true);
  addEventListener('pointermove', onDragMove, true);
  addEventListener('pointerup', onDragRelease, true);
  for (const type of ['pointermove', 'mousemove', 'pointerup', 'mouseup']) addEventListener(type, hushPointer, true);
}
