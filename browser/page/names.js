// What an element is called: its accessible name by accname 1.2, and the other texts that a person reads on it.

const NAMED_BY_CONTENT = /^(button|cell|checkbox|columnheader|gridcell|heading|link|menuitem.*|option|radio|row|rowheader|switch|tab|tooltip|treeitem)$/;
const CAPTIONS = new Map([['fieldset', 'legend'], ['table', 'caption'], ['figure', 'figcaption'], ['svg', 'title'], ['details', 'summary']]);
const BY_TEXT = 0, BY_HINT = 1, BY_TITLE = 2;

/**
 * @typedef {object} Naming
 * @property {Element} subject
 * @property {boolean} [referenced] within an aria-labelledby, which is followed once
 * @property {boolean} [hiddenToo] the label is hidden as a whole, so its hidden parts count
 */

/** @param {Element} element */
function isHiddenFromName(element) {
  return element.getAttribute('aria-hidden') === 'true' || displayOf(element) === 'none' || styleOf(element).visibility !== 'visible';
}

/** @type {(element: Element, part: string) => string} */
const generatedText = (element, part) => stringsIn(getComputedStyle(element, part).content.replace(/^.*" \/ "/, '"'));

/** @type {(element: Element, naming: Naming) => string} */
function nameFromContent(element, naming) {
  const parts = Array.from(childrenOf(element), child => {
    if (child instanceof Text) return child.data;
    if (!(child instanceof Element) || child === naming.subject || NEVER_TEXT.has(child.localName)) return '';
    if ((!naming.hiddenToo && isHiddenFromName(child)) || (isIcon(child) && !child.hasAttribute('aria-label'))) return '';
    const name = isField(child) ? valueOf(child) ?? '' : nameOfPart(child, naming);
    return isInline(child) && child.localName !== 'img' ? name : ` ${name} `;
  });
  return generatedText(element, '::before') + parts.join('') + generatedText(element, '::after');
}

/** @type {(labels: Element[], naming: Naming) => string} */
function nameFromLabels(labels, naming) {
  return collapse(labels.map(label => nameOfPart(label, {...naming, hiddenToo: !label.checkVisibility()})).join(' '));
}

/** @type {(element: Element, naming: Naming) => string} what markup names it, as opposed to its content */
function givenName(element, naming) {
  const referenced = naming.referenced ? '' : nameFromLabels(referencedBy(element, 'aria-labelledby'), {...naming, referenced: true});
  const captionTag = CAPTIONS.get(element.localName), caption = captionTag && element.querySelector(`:scope > ${captionTag}`);
  const labels = element === naming.subject && !naming.referenced ? labelsOf(element) : [];
  return referenced || element.getAttribute('aria-label')?.trim() || nameFromLabels(labels, naming) ||
    (caption ? captionTag === 'title' ? caption.textContent : nameFromContent(caption, naming) : '') ||
    (element instanceof HTMLInputElement && captionOf(element)) || '';
}

/** @type {(element: Element, naming: Naming) => string} */
function nameOfPart(element, naming) {
  const name = givenName(element, naming) || element.getAttribute('alt') || nameFromContent(element, naming);
  return /\S/.test(name) ? name : element.getAttribute('title') ?? name;
}

/** @param {Element} element */
const isNested = element => isControl(element) || isIcon(element);

/** @param {Element} element */
const isFieldOrIcon = element => isField(element) || isIcon(element);

/**
 * Every text that names the element as a whole, with how strong a name it is.
 * @type {(element: Element, limit: number) => {text: string, strength: number}[]}
 */
function namesOf(element, limit) {
  const naming = {subject: element}, byContent = NAMED_BY_CONTENT.test(roleOf(element));
  const words = byContent ? shownText(element, limit, isFieldOrIcon) : '';
  const shown = [words, givenName(element, naming), ...labelsOf(element).map(label => shownText(label, limit, isFieldOrIcon))];
  const spoken = byContent && words.length < limit ? nameFromContent(element, naming) : '';
  const hints = ['placeholder', 'aria-placeholder', 'data-placeholder', 'alt'].map(name => element.getAttribute(name));
  const title = [element.getAttribute('title'), element.localName === 'iframe' ? element.getAttribute('name') : ''];
  // A name that rests on a picture's alt text is as strong as that.
  const pictured = !!spoken && !!element.querySelector('img[alt]');
  return [[...shown, pictured ? '' : spoken], [...hints, pictured ? spoken : ''], title]
    .flatMap((texts, strength) => texts.flatMap(text => text && /\S/.test(text) ? {text, strength} : []));
}

/** @param {Element} element */
const bestNameOf = element => collapse(namesOf(element, 200)[0]?.text ?? (isField(element) ? '' : shownText(element, 200)));

/**
 * For messages: the button "Sign in".
 * @param {Element} element
 */
function describe(element) {
  const name = shorten(bestNameOf(element)), id = element.getAttribute('id'), [className] = element.classList;
  const role = isControl(element) || /^(heading|img|dialog|form)$/.test(roleOf(element)) ? roleOf(element) : '';
  if (name) return `the ${role === 'img' ? 'picture' : role || 'text'} "${name}"`;
  const before = isField(element) && wordsBefore(element);
  if (before) return `the ${role} after "${before}"`;
  return `${role ? `an unnamed ${role}` : 'an element'} (css=${element.localName}${id ? `#${id}` : className ? `.${className}` : ''})`;
}
