// What the person does with the keyboard, and to the values of fields.

const SECRET_WORDS = /passw|passcode|passphrase|\bpin\b|secret|token|api.?key|\bcv[cv]\b|one-time-code|cc-(number|csc)/i;
const PICKERS = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range', 'number'];

/** @type {WeakSet<Node>} a field stays secret when the page's "show password" changes its type */
const secretFields = new WeakSet();

/** @type {{field: Element, wording: Wording, untold: boolean, text?: string | null} | undefined} */
let typing;

/** @type {File[]} */
let chosenFiles = [];

/** @type {typeof lastClick} the click with which the page has opened a file chooser */
let chooserClick;

let arrowIsDown = false;

/** @param {Element} field */
function isSecretField(field) {
  const words = [bestNameOf(field), ...['name', 'id', 'autocomplete'].map(name => field.getAttribute(name))].join(' ');
  if (isInput(field, 'password') || SECRET_WORDS.test(words) || styleOf(field).getPropertyValue('-webkit-text-security') !== 'none') secretFields.add(field);
  return secretFields.has(field);
}

function watchPasswordFields() {
  new MutationObserver(changes => {
    for (const {target, oldValue} of changes) if (oldValue === 'password') secretFields.add(target);
  }).observe(document, {subtree: true, attributeFilter: ['type'], attributeOldValue: true});
}

/**
 * A field with no label goes by the words beside it, or by the end of a name such as `user[password]`.
 * @type {(field: Element, wording: Wording) => string}
 */
function labelOfSecret(field, {target}) {
  const beside = !TARGET_PREFIX.test(target) && SECRET_WORDS.test(target) ? target : '';
  return labelWithoutLinks(field) || bestNameOf(field) || beside || (field.getAttribute('name')?.match(/[\w-]+/g)?.at(-1) ?? '');
}

/** @type {(part: Element) => string} one line for each paragraph, which the browser's own reading sets off by empty lines */
function linesOfEditor(part) {
  const blocks = elementsIn(part).filter(child => !isBlank(child));
  const hasOnlyBlocks = blocks.length && !hasOwnText(part) && blocks.every(child => breaksLine(child) && child.localName !== 'br');
  return hasOnlyBlocks ? blocks.map(linesOfEditor).join('\n') : (part instanceof HTMLElement ? part.innerText : '').replace(/\n$/, '');
}

/** @param {Element} field */
const typedInto = field => isEditor(field) ? linesOfEditor(field).replace(/\n+$/, '') : valueOf(field);

/** A secret's value never leaves the page. */
function tellTyping() {
  if (!typing?.untold) return;
  const edit = typing, {field, wording} = edit;
  edit.untold = false;
  forgetPage();
  edit.text = typedInto(field);
  const secret = isSecretField(field) ? labelOfSecret(field, wording) : undefined;
  tellAction(field, stepOf('fill', wording, {with: secret === undefined ? edit.text : ''}), {secret, replaces: 2});
  typing = edit;
}

/** @param {Element} field its value is read once the page has had its turn, as an editor or a mask needs */
function noteEdit(field) {
  if (typing?.field !== field) {
    tellTyping();
    typing = {field, wording: wordingFor(field, 'fill'), untold: true};
  }
  typing.untold = true;
  setTimeout(tellTyping);
}

/** @param {InputEvent} event a script can cause a trusted `input`, but no `beforeinput` */
function onBeforeInput(event) {
  const field = closest(hitBy(event), isTextField);
  if (field && !(field instanceof HTMLInputElement && event.inputType === 'insertLineBreak')) noteEdit(field);
}

/** @param {Event} event an editor may paste and delete by script, so that no `beforeinput` comes */
function noteEditInEditor(event) {
  const editor = closest(hitBy(event), isEditor);
  if (editor) noteEdit(editor);
}

/** Such a script may also finish after the text has been read. */
function rereadEditor() {
  if (!typing || !isEditor(typing.field) || typedInto(typing.field) === typing.text) return;
  typing.untold = true;
  tellTyping();
}

/** @param {HTMLInputElement} input */
function tellUpload(input) {
  chosenFiles = [...input.files ?? []];
  const file = chosenFiles.map(one => one.name), opener = chooserClick;
  chooserClick = undefined;
  if (!file.length) return;
  if (!opener) return tellAction(input, stepOf('upload', wordingFor(input, 'upload'), {file}));
  tellAction(opener.element, {...withVerb(opener.step, 'upload'), holding: undefined, file}, {replaces: 1});
}

/** @param {Event} event */
function onInput(event) {
  const element = hitBy(event);
  if (element instanceof HTMLSelectElement) {
    const labels = [...element.selectedOptions].map(option => collapse(option.label) || option.value);
    const step = stepOf('select', wordingFor(element, 'select'), {option: labels.length === 1 ? labels[0] : labels});
    if (labels.length) tellAction(element, step, {replaces: 1});
  } else if (isInput(element, 'file')) {
    tellUpload(/** @type {HTMLInputElement} */ (element));
  } else if (isInput(element, 'radio')) {
    if (arrowIsDown) tellAction(element, stepOf('check', wordingFor(element, 'check')));
  } else if (isTextField(element) && !(event instanceof InputEvent)) {
    noteEdit(element);
  }
}

/** @param {MouseEvent} event a page's own button opens the chooser with a click that is not trusted */
function onAnyClick(event) {
  if (isInput(hitBy(event), 'file')) chooserClick = event.isTrusted ? undefined : lastClick;
}

/** @type {(event: KeyboardEvent, element: Element) => Step} */
function pressOf(event, element) {
  const modifiers = modifiersOf(event).filter((name, _, all) => name !== 'Shift' || event.key.length > 1 || all.length > 1);
  const into = element === lastSubject || !isField(element) ? undefined : asOption(wordingFor(element, 'press'));
  return {press: [...modifiers, event.key === ' ' ? 'Space' : event.key].join('+'), into};
}

/** @type {(event: KeyboardEvent, element: Element) => boolean} */
function activates({key}, element) {
  if (key === ' ') return isTicked(element) || roleOf(element) === 'button';
  return key === 'Enter' && /^(button|link)$/.test(roleOf(element));
}

/** @type {(event: KeyboardEvent, element: Element) => boolean} whatever it does shows in the field's value */
function onlyEdits({key, ctrlKey, metaKey}, element) {
  if (element instanceof HTMLSelectElement || isInput(element, 'radio', ...PICKERS)) return key !== 'Enter' || element instanceof HTMLSelectElement;
  if (!isTextField(element)) return false;
  if (key.length === 1) return !(ctrlKey || metaKey) || /[acvxyz]/i.test(key) || isSecretField(element);
  return /^(Backspace|Delete|Home|End|ArrowLeft|ArrowRight)$/.test(key);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const element = hitBy(event), {key} = event;
  arrowIsDown = /^Arrow/.test(key);
  if (!key || event.isComposing || /^(Control|Alt|AltGraph|Shift|Meta|CapsLock|Dead|Process|Unidentified)$/.test(key)) return;
  if (key === 'Escape' && toolbarState.tool) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return chooseTool('');
  }
  if (/^(Backspace|Delete)$/.test(key)) noteEditInEditor(event);
  if (onlyEdits(event, element)) return;
  tellTyping();
  if (activates(event, element)) {
    const activation = activationOf(element);
    return activation && tellClick(element, activation);
  }
  const step = pressOf(event, element), tellPress = () => tellAction(element, step, {stays: true});
  if (key === 'Escape' || (key === 'Enter' && element instanceof HTMLInputElement) || (arrowIsDown && isChooser(element))) tellPress();
  else ifPageTakes(event, tellPress);
}

function onKeyUp() {
  rereadEditor();
  arrowIsDown = false;
}
