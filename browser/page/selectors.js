// A CSS selector for an element that has no words, for a recording or a hint.

/** @param {string} name an id or a class, of which those that a program has made up change with each release */
const looksLasting = name => /^[a-z][\w-]*$/i.test(name) && !/\d{3}|\d[a-z]+\d|^(css|sc)-/i.test(name);

/** @param {Element} element */
function simpleSelector(element) {
  const name = element.getAttribute('name'), className = [...element.classList].find(looksLasting);
  return CSS.escape(element.localName) + (name && looksLasting(name) ? `[name=${name}]` : className ? `.${className}` : '');
}

/** @type {(element: Element) => string} as short a path as matches nothing else, where there is one */
function selectorFor(element) {
  let path = '';
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    const id = at.getAttribute('id') ?? '', own = looksLasting(id) ? `#${id}` : simpleSelector(at);
    const siblings = [...at.parentElement?.querySelectorAll(':scope > *') ?? []];
    const place = siblings.filter(sibling => sibling.matches(own)).length > 1 ? `:nth-child(${siblings.indexOf(at) + 1})` : '';
    path = own + place + (path && ` > ${path}`);
    if (selectAll(path).length === 1) break;
  }
  return path;
}
