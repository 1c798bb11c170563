// What the person does with the pointer.

const MOST_SLIP = 6;

/** @typedef {{step: Step, hovers: Step[]}} Activation with the steps that make its control show */

/**
 * A press is worded as it begins, while the page is still as the playbook will find it.
 * @type {{element: Element, activation?: Activation, x: number, y: number} | undefined}
 */
let pressBegun;

/** @type {{element: Element, step: Step} | undefined} */
let lastClick;

/** Where the last step leaves the pointer of a run, if that is known. @type {Element | undefined} */
let restsOn;

/** The press that is under way is the toolbar's or a tool's, and the page hears nothing of it. */
let pressIsOurs = false;

/** @type {{element: Element, activation: Activation} | undefined} */
let dragged;

/** @type {(hit: Element) => Element | null} what a press there is meant for; null for empty space */
function pressedBy(hit) {
  const control = closest(hit, at => isControl(at) || (at instanceof HTMLLabelElement && at.control));
  if (control) return control instanceof HTMLLabelElement ? control.control : control;
  if (looksPressable(hit)) return closest(hit, at => at.hasAttribute('onclick') || !looksPressable(parentOf(at) ?? document.body));
  return hasOwnText(hit) || hit.matches('img, svg, svg *, canvas') || styleOf(hit).position === 'fixed' ? hit : null;
}

/** @param {MouseEvent | KeyboardEvent} event */
const modifiersOf = event => ['Control', 'Alt', 'Shift', 'Meta'].filter(name => event.getModifierState(name));

/** @type {(verb: string, element: Element, purpose?: string) => Activation} */
function activationBy(verb, element, purpose = 'click') {
  const {wording, hovers} = wordingToPress(element, purpose);
  // Moving within the row could close a menu that the last step has opened.
  const reached = hovers.findLastIndex(({areas}) => areas.some(area => restsOn && holds(area, restsOn)));
  return {step: stepOf(verb, wording), hovers: hovers.slice(reached + 1).map(hover => stepOf('hover', hover.wording))};
}

/** @type {(element: Element, activation: Activation, more?: {replaces: number}) => void} */
function tellActivation(element, {step, hovers}, more = undefined) {
  for (const hover of hovers) tellAction(element, hover, {stays: true});
  tellAction(element, step, more);
}

/** @type {(element: Element) => Activation | undefined} nothing for a control whose change tells more than its press */
function activationOf(element) {
  if (element.closest('select') || isInput(element, 'file', 'range', 'color') || isDisabled(element)) return undefined;
  const purpose = !isTicked(element) || /^menuitem/.test(roleOf(element)) ? 'click' : 'check';
  const verb = purpose === 'check' && isChecked(element) && roleOf(element) !== 'radio' ? 'uncheck' : purpose;
  return activationBy(verb, element, purpose);
}

/** @param {Element} element */
function useTool(element) {
  const told = TOOLS[toolbarState.tool].use(element);
  if (!told) return changeToolbar({miss: 'Nothing to use there. '});
  tell(told);
  if (told.step?.hover) restsOn = element;
  chooseTool('');
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const part = toolbarPartAt(event), hit = hitBy(event);
  tellTyping();
  pressBegun = optionPressed = undefined;
  pressIsOurs = part !== undefined || !!toolbarState.tool;
  if (part !== undefined) return pressToolbar(part);
  if (toolbarState.tool) return useTool(hit);
  const element = pressedBy(hit), holding = modifiersOf(event);
  if (!element || event.button === 2) return;
  const activation = activationOf(element), step = activation?.step;
  optionPressed = hit instanceof HTMLOptionElement ? stepOf('double_click', wordingFor(hit, 'click')) : undefined;
  if (event.button === 1) holding.push('Control');
  if (step?.click && holding.length && !isField(element)) step.holding = holding.length > 1 ? holding : holding[0];
  pressBegun = {element, activation, x: event.clientX, y: event.clientY};
}

/** @param {PointerEvent} event */
function onPointerUp(event) {
  const {element, activation, x = 0, y = 0} = pressBegun ?? {};
  pressBegun = lastClick = undefined;
  if (!element || !activation) return;
  // A press that has moved selects text, unless it has stayed on a control.
  if (Math.hypot(event.clientX - x, event.clientY - y) > MOST_SLIP && !(isControl(element) && holds(element, hitBy(event)))) return;
  tellClick(element, activation);
}

/** @type {(element: Element, activation: Activation) => void} */
function tellClick(element, activation) {
  const {step} = activation;
  lastClick = step.click ? {element, step} : undefined;
  tellActivation(element, activation, {replaces: +(isTextField(element) && element === lastSubject && !typing)});
  restsOn = element;
}

/** @type {(step: Step, verb: string) => Step} */
const withVerb = ({click, ...options}, verb) => ({[verb]: click, ...options});

/** An option is worded before a double click takes it away. @type {Step | undefined} */
let optionPressed;

function onDoubleClick() {
  if (optionPressed && lastSubject) return tellAction(lastSubject, optionPressed);
  if (!lastClick || isControl(lastClick.element)) return;
  tellAction(lastClick.element, withVerb(lastClick.step, 'double_click'), {replaces: 2});
}

/** @param {MouseEvent} event the browser's own menu is no part of the page */
function onContextMenu(event) {
  const element = pressedBy(hitBy(event)) ?? hitBy(event), activation = activationBy('right_click', element);
  ifPageTakes(event, () => tellActivation(element, activation));
}

/** @param {DragEvent} event */
function onDragStart(event) {
  dragged = {element: hitBy(event), activation: activationBy('drag', hitBy(event))};
}

/** @param {DragEvent} event */
function onDrop(event) {
  if (!dragged) return;
  dragged.activation.step.to = asOption(wordingFor(hitBy(event), 'click'));
  tellActivation(dragged.element, dragged.activation);
  dragged = undefined;
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  const tool = TOOLS[toolbarState.tool];
  if (!toolbarParts().host.isConnected) drawToolbar();
  if (tool) drawOutline(toolbarPartAt(event) === undefined ? tool.covers(hitBy(event)) : null);
}

/** @param {MouseEvent} event */
function keepFromPage(event) {
  if (!pressIsOurs || (event.type === 'click' && !event.detail)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
