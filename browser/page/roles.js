// What an element is, by HTML-AAM and ARIA, and the state that it is in.

/** @type {Record<string, string>} */
const ROLE_OF_TAG = {
  article: 'article', aside: 'complementary', blockquote: 'blockquote', button: 'button', caption: 'caption', code: 'code',
  dd: 'definition', details: 'group', dialog: 'dialog', dt: 'term', em: 'emphasis', fieldset: 'group', figure: 'figure',
  form: 'form', h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading', hr: 'separator',
  li: 'listitem', main: 'main', menu: 'list', meter: 'meter', nav: 'navigation', ol: 'list', optgroup: 'group',
  option: 'option', output: 'status', p: 'paragraph', progress: 'progressbar', search: 'search', strong: 'strong',
  summary: 'button', svg: 'img', table: 'table', tbody: 'rowgroup', textarea: 'textbox', tfoot: 'rowgroup',
  thead: 'rowgroup', time: 'time', tr: 'row', ul: 'list',
};

/** @type {Record<string, string>} */
const ROLE_OF_INPUT = {
  button: 'button', checkbox: 'checkbox', file: 'button', hidden: '', image: 'button', number: 'spinbutton', radio: 'radio',
  range: 'slider', reset: 'button', search: 'searchbox', submit: 'button',
};

const PRESSED_ROLES = /^(button|link|menuitem|tab|option|treeitem)$/;
const TICKED_ROLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const FIELD_ROLES = /^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/;
const CONTROLS = 'a[href], button, input, select, textarea, summary, [role], [contenteditable], [aria-haspopup]';

/** @type {(element: Element, ...types: string[]) => boolean} */
const isInput = (element, ...types) => element instanceof HTMLInputElement && types.includes(element.type);

/** @param {Element} element */
const isEditor = element => element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;

/** @param {Element} element */
function implicitRole(element) {
  const tag = element.localName;
  if (element instanceof HTMLInputElement) return element.list ? 'combobox' : ROLE_OF_INPUT[element.type] ?? 'textbox';
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  if (tag === 'img') return element.getAttribute('alt') === '' ? '' : 'img';
  if (tag === 'td') return element.closest('[role=grid], [role=treegrid]') ? 'gridcell' : 'cell';
  if (tag === 'th') return element.matches('[scope^=row], :not([scope^=col], thead *):has(~ td)') ? 'rowheader' : 'columnheader';
  if (tag === 'section') return element.matches('[aria-label], [aria-labelledby], [title]') ? 'region' : '';
  if (tag === 'header' || tag === 'footer') {
    return element.closest('article, aside, main, nav, section') ? '' : tag === 'header' ? 'banner' : 'contentinfo';
  }
  return isEditor(element) ? 'textbox' : ROLE_OF_TAG[tag] ?? '';
}

const roleOf = remembering((/** @type {Element} */ element) => {
  const given = element.getAttribute('role')?.trim().toLowerCase().split(/\s/)[0];
  if (given !== 'none' && given !== 'presentation') return given === 'image' ? 'img' : given || implicitRole(element);
  return element.matches('a[href], button, input, select, textarea') ? implicitRole(element) : '';
});

/**
 * A person need not know that a search or number field has a role of its own.
 * @type {(element: Element, role: string) => boolean}
 */
function hasRole(element, role) {
  const own = roleOf(element);
  return own === role || (role === 'textbox' && isTextField(element)) || (role === 'image' && own === 'img') ||
    (role === 'dialog' && own === 'alertdialog') || (role === 'cell' && own === 'gridcell');
}

/** @param {Element} element */
const isPressed = element => PRESSED_ROLES.test(roleOf(element));

/** @param {Element} element */
const isTicked = element => TICKED_ROLES.test(roleOf(element)) || isInput(element, 'checkbox', 'radio');

/** @param {Element} element */
const isField = element => FIELD_ROLES.test(roleOf(element));

/** @param {Element} element */
const isControl = element => isPressed(element) || isTicked(element) || isField(element);

/** @param {Element} element */
function isTextField(element) {
  if (element instanceof HTMLInputElement) return !isInput(element, 'button', 'checkbox', 'file', 'hidden', 'image', 'radio', 'reset', 'submit');
  return element instanceof HTMLTextAreaElement || isEditor(element);
}

/** @param {Element} element */
function isChooser(element) {
  return /^(combobox|listbox)$/.test(roleOf(element)) || element.getAttribute('aria-haspopup') === 'listbox';
}

/** @param {Element} element */
const isRadioGroup = element => /^(radio)?group$/.test(roleOf(element)) && !!element.querySelector('[type=radio], [role=radio]');

/** @param {Element} element */
function isDisabled(element) {
  return !!closest(element, at => at.getAttribute('aria-disabled') === 'true' ||
    (at.matches(':disabled') && (at === element || at.localName !== 'fieldset')));
}

/** @param {Element} element */
const isReadOnly = element => element.matches('input[readonly], textarea[readonly], [aria-readonly=true]');

/** @type {(element: Element) => boolean | undefined} undefined where there is nothing to tick */
function isChecked(element) {
  // A switch that is built on a native box may keep its state in ARIA alone.
  if (isInput(element, 'checkbox', 'radio') && !element.matches('[role=switch][aria-checked]')) return /** @type {HTMLInputElement} */ (element).checked;
  const state = element.getAttribute('aria-checked') ?? element.getAttribute('aria-pressed');
  return state === null && !isTicked(element) ? undefined : state === 'true';
}

/** @param {Element} element */
const isMixed = element => element.matches('[type=checkbox]:indeterminate, [aria-checked=mixed]');

/** @type {(element: Element) => string | undefined} undefined where there is nothing to hold one */
function valueOf(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(option => option.label).join(', ');
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  if (isEditor(element)) return /** @type {HTMLElement} */ (element).innerText.replace(/\n+$/, '');
  if (!isField(element) && !isChooser(element)) return undefined;
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? collapse(shownText(element));
}

/** A control's own `labels` searches the whole page, for each control anew. */
const labelsByControl = remembering((/** @type {Node} */ root) => {
  /** @type {Map<Element, Element[]>} */
  const labels = new Map();
  for (const label of /** @type {Document} */ (root).querySelectorAll('label')) {
    const {control} = label;
    if (control) labels.set(control, [...labels.get(control) ?? [], label]);
  }
  return labels;
});

/** @type {(element: Element) => Element[]} */
const labelsOf = element => labelsByControl(element.getRootNode()).get(element) ?? [];

/**
 * What a person sees of an element and would press. A native box or file input is often hidden behind a
 * prettier stand-in.
 */
const surfaceOf = remembering((/** @type {Element} */ element) => {
  const hideable = isInput(element, 'checkbox', 'radio', 'file') || element instanceof HTMLSelectElement;
  const parent = parentOf(element);
  if (isShown(element)) return element;
  if (!parent || (!hideable && roleOf(element) !== 'combobox')) return null;
  const underneath = element.checkVisibility({visibilityProperty: true}) && isDrawn(parent);
  if (underneath && hasBoxInReach(element)) return element;
  const label = labelsOf(element).find(isShown);
  if (label) return label;
  const alone = parent !== document.body && parent.querySelectorAll('input, select').length === 1;
  return underneath && alone && isShown(parent) ? parent : null;
});
