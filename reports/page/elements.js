/* Texts and elements. Text only ever enters the page as text nodes. */

/** @typedef {Node | string | false | 0 | undefined} Child */

/** @type {Record<string, string>} */
const SIGNS = {passed: '✓', failed: '✕', skipped: '–', tolerated: '!', flaky: '!'};

/** Shows the characters that would be invisible, or would turn the text after them around. */
const visible = (/** @type {string} */ text) =>
  text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    character => character < ' ' ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : '\ufffd');

/** @param {number | undefined} milliseconds */
function duration(milliseconds) {
  if (milliseconds === undefined) return '';
  const tenths = Math.round(milliseconds / 100);
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  return tenths < 600 ? `${tenths / 10}s` : `${Math.floor(tenths / 600)}m ${Math.floor(tenths % 600 / 10)}s`;
}

const counted = (/** @type {number} */ count) => `${count.toLocaleString('en')} test${count === 1 ? '' : 's'}`;
const dotted = (/** @type {Child[]} */ ...parts) => parts.filter(Boolean).join(' · ');
const place = (/** @type {{file?: string, line?: number}} */ part) => [part.file, part.line].filter(Boolean).join(':');
const times = (count = 1) => count > 1 && ` ×${count}`;
const fragment = (/** @type {Test} */ test) => `#${encodeURIComponent(test.name)}`;
const fileAddress = (/** @type {string} */ path) =>
  (path.startsWith('/') ? 'file://' : './') + path.split('/').map(encodeURIComponent).join('/');

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {Child[]} children
 */
function make(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(typeof child === 'string' ? visible(child) : child);
  return element;
}

/** @param {string} href @param {string} text */
const link = (href, text) => Object.assign(make('a', '', text), {href});

/** @param {string} url */
const pageLink = url => /^https?:\/\//.test(url) ? Object.assign(link(url, url), {target: '_blank'}) : url;

/** @param {string} status */
function sign(status) {
  const element = make('span', `sign ${status}`, SIGNS[status]);
  element.setAttribute('role', 'img');
  element.setAttribute('aria-label', status);
  return element;
}
