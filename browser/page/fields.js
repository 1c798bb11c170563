// Work on the chosen field that keys and the pointer cannot do.

/** @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
  element.dispatchEvent(new Event('change', {bubbles: true}));
}

/** @type {(field: HTMLElement, all: boolean) => void} */
function placeCaret(field, all) {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    const {value} = field;
    if (all || !value) field.select();
    else if (field.selectionStart !== null) field.setSelectionRange(value.length, value.length);
    // An email or number field has no selection range to set, but a new value puts its caret at the end.
    else [field.value, field.value] = ['', value];
  } else if (field.isContentEditable) {
    getSelection()?.selectAllChildren(field);
    if (!all) getSelection()?.collapseToEnd();
  }
}

const DEPTH_OF_TAGS = 3;

/** @type {(field: Element, text: string) => boolean} and no tag was made of it */
function hasLost(field, text) {
  if (!field.isConnected || valueOf(field)) return false;
  forgetPage();
  return !fold(shownText(pathTo(field).slice(-DEPTH_OF_TAGS - 1)[0], 5000)).includes(fold(text));
}

/**
 * Nothing else happens between the two looks at the field that is left, so a form that is sent or reset is never blamed.
 * @type {(field: HTMLElement) => string | undefined} the field that was emptied as the focus left it
 */
function moveFocusTo(field) {
  const left = focusedElement(), text = left && left !== field && isTextField(left) && valueOf(left)?.trim();
  field.focus({preventScroll: true});
  return text && hasLost(left, text) ? describe(left) : undefined;
}

/**
 * @param {object} order
 * @param {boolean} [order.replace] whether what is typed next takes the place of what is there
 * @param {string} [order.keys] for watchKeys()
 */
async function takeFocus({replace = false, keys}) {
  forgetPage();
  const field = /** @type {HTMLElement} */ (chosen), wasFocused = holds(field, focusedElement());
  tellHookOfInput();
  const emptied = moveFocusTo(field);
  // To keep the browser from filling it in, a field may be read-only until it has the focus.
  if (replace && isReadOnly(field)) return {obstacle: `${describe(field)} is read-only`};
  // An editor sets its own caret once it has the focus, and learns of ours a moment later.
  if (field.isContentEditable) await nextFrame();
  if (replace || !wasFocused) placeCaret(field, replace);
  await (field.isContentEditable ? nextFrame() : null);
  if (!field.isConnected) return {again: true};
  const holder = focusedElement();
  if (!holds(field, holder)) return {obstacle: `${describe(field)} does not keep the focus${holder ? `, which goes to ${describe(holder)}` : ''}`};
  lastFilledForm = formOf(field);
  return {value: valueOf(field), emptied, ...watchKeys({keys})};
}

/** @type {Record<string, string>} */
const PICKER_EXAMPLES = {
  date: '2026-03-04', time: '17:05', 'datetime-local': '2026-03-04T17:05', month: '2026-03', week: '2026-W10', color: '#336699',
};

/**
 * Keys in a date field mean different things in each locale, so the value is set, and the page is told.
 * @param {{value: string}} order
 */
function setPicker({value}) {
  const field = /** @type {HTMLInputElement} */ (chosen), trial = /** @type {HTMLInputElement} */ (field.cloneNode());
  trial.value = value;
  if (trial.value !== value.toLowerCase() && trial.value !== value && !(trial.value && /time/.test(field.type))) {
    const wanted = PICKER_EXAMPLES[field.type] ? `a value such as ${PICKER_EXAMPLES[field.type]}` : `a step from ${field.min || 0} to ${field.max || 100}`;
    return {refusal: `${describe(field)} takes ${wanted}, not "${value}"`};
  }
  tellHookOfInput();
  field.value = value;
  announceChange(field);
  return {value: trial.value};
}

/** @type {(options: HTMLOptionElement[], text: string) => HTMLOptionElement | undefined} */
function optionReading(options, text) {
  const needle = needleFor('words', text), usable = options.filter(option => !option.hidden);
  return usable.find(option => option.label === text) ?? usable.find(option => compare(option.label, needle) === EXACT) ??
    usable.find(option => needle.folded && compare(option.label, needle) === DECORATED) ?? usable.find(option => option.value === text);
}

/** @param {{options: string[]}} order */
function chooseOptions({options: wanted}) {
  forgetPage();
  const list = /** @type {HTMLSelectElement} */ (chosen), options = [...list.options];
  const picks = wanted.map(text => optionReading(options, text));
  const wrong = picks.findIndex(option => !option || option.matches(':disabled'));
  if (wanted.length > 1 && !list.multiple) return {refusal: `${describe(list)} takes one option, not ${wanted.length}`};
  if (wrong >= 0 && picks[wrong]) return {obstacle: `the option "${wanted[wrong]}" is disabled`};
  if (wrong >= 0) {
    const nearest = options.map(option => option.label).sort((one, other) => likeness(fold(wanted[wrong]), fold(other)) - likeness(fold(wanted[wrong]), fold(one)));
    const offer = nearest.slice(0, MOST_DESCRIBED).map(label => `"${shorten(label)}"`).join(', ');
    return {obstacle: `${describe(list)} has no option "${wanted[wrong]}"\nit has ${offer || 'none'}${nearest.length > MOST_DESCRIBED ? ' and more' : ''}`};
  }
  tellHookOfInput();
  list.focus({preventScroll: true});
  lastFilledForm = formOf(list);
  if (options.every(option => option.selected === picks.includes(option))) return {};
  list.selectedIndex = -1;
  for (const option of picks) if (option) option.selected = true;
  announceChange(list);
  return {};
}

/** @type {Element | undefined} the list box or radio group whose choices the next searches are for */
let heldGroup;

function holdGroup() {
  heldGroup = chosen;
  return {};
}

/** @param {Node} node */
const layerOf = node => closest(node, at => /fixed|absolute/.test(layoutOf(at).position));

/**
 * A combo box may name its list. One that does not can have it anywhere on the page, and a long list is often
 * drawn with no roles, beside a hidden one for screen readers.
 * @returns {(node: Node) => boolean}
 */
function scopeOfChoices() {
  const group = heldGroup;
  if (!group) return () => false;
  if (!isChooser(group) || roleOf(group) === 'listbox') return node => holds(group, node);
  const lists = [...referencedBy(group, 'aria-controls'), ...referencedBy(group, 'aria-owns')]
    .flatMap(list => (isShown(list) ? list : layerOf(list)) ?? []).filter(list => !holds(list, group));
  if (lists.length) return node => lists.some(list => holds(list, node));
  return node => isInFront(node) && !!closest(node, at => /^(option|listbox|menu|tree)$/.test(roleOf(at)));
}

function shownOptions() {
  const counts = scopeOfChoices();
  return selectAll('[role=option]').filter(option => isShown(option) && counts(option));
}

/** @param {Element} option */
const isOn = option => option.matches('[aria-selected=true], [aria-checked=true]');

/** @param {Element[]} options */
const takesSeveral = options => options.some(option => option.closest('[aria-multiselectable=true]')) || options.filter(isOn).length > 1;

/**
 * In a list that takes several, a click turns an option on or off.
 * @param {{options: string[]}} order
 */
function optionsToToggle({options}) {
  forgetPage();
  const shown = shownOptions(), several = options.length > 1 || takesSeveral(shown);
  const on = several ? shown.filter(isOn).map(bestNameOf) : [];
  /** @type {(name: string, text: string) => boolean} */
  const isSame = (name, text) => compare(name, needleFor('words', text)) !== NO_MATCH;
  return {
    off: on.filter(name => !options.some(text => isSame(name, text))),
    on: options.filter(text => !on.some(name => isSame(name, text))),
    several,
  };
}

/** What a combo box shows around its empty field: the tags of what has been chosen, which its list may leave out. */
function tagsBeside() {
  forgetPage();
  const field = heldGroup, counts = scopeOfChoices();
  if (!field || field !== focusedElement() || !isTextField(field) || valueOf(field)) return {};
  const box = pathTo(field).slice(-5).find(node => node instanceof Element && node.querySelectorAll('input:not([type=hidden])').length === 1);
  return {tags: shownText(box ?? field, 2000, counts)};
}

function listState() {
  forgetPage();
  const options = shownOptions();
  return {open: options.length > 0 || heldGroup?.ariaExpanded === 'true', expanded: !!heldGroup && roleOf(heldGroup) !== 'listbox' && heldGroup.ariaExpanded === 'true'};
}

/** The field that searches an open list is the combo box itself, or one that took the focus as the list opened. */
function focusSearch() {
  forgetPage();
  const field = [heldGroup, focusedElement()].find(element => element && isTextField(element) && !isReadOnly(element));
  if (!(field instanceof HTMLElement)) return {};
  field.focus({preventScroll: true});
  placeCaret(field, true);
  return {focused: true};
}
