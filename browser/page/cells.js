// What a cell or a field says, in words or without them.

const GAUGES = 'progress, meter, [aria-valuenow], [aria-valuetext]';
const PICTURES = 'img, svg, canvas, video, progress, meter';
const ACTION_NAME = /^(?:actions?|edit|delete|remove|view|more|menu|options|copy|download|expand|collapse|(?:click|drag)\b.*)$/i;
const PLACEHOLDER_NAME = /^(?:loading|please wait)\b/i;

/** @param {Element} element a page may turn an icon off by making it transparent, though a whole row may have yet to fade in */
const partsInSight = element => [element, ...element.querySelectorAll('*')].filter(part => isLaidOut(part) && (isDrawn(part) || !isDrawn(element)));

/** @param {Element} part without a class, a style or a title, it is not worth the slow question of what a style sheet draws */
function drawsSomething(part) {
  if (!part.matches(`${PICTURES}, [class], [style], [title], [aria-label]`)) return false;
  const {backgroundImage, backgroundColor, maskImage} = styleOf(part);
  const isPainted = part.matches(PICTURES) || backgroundImage !== 'none' || maskImage !== 'none' || backgroundColor !== 'rgba(0, 0, 0, 0)';
  return (isPainted && hasArea(part.getBoundingClientRect())) ||
    ['::before', '::after'].some(side => !/^(none|normal)$/.test(getComputedStyle(part, side).content));
}

/** @param {Element} cell its own background is the table's stripe */
const drawnParts = cell => partsInSight(cell).filter(part => part !== cell && drawsSomething(part));

/** @param {Element} element */
function gaugeIn(element) {
  const gauges = [element, ...element.querySelectorAll(GAUGES)].filter(one => one.matches(GAUGES) && isLaidOut(one));
  return gauges.map(gauge => gauge.getAttribute('aria-valuetext') ?? gauge.getAttribute('aria-valuenow') ?? gauge.getAttribute('value') ?? '').join(' ');
}

/** @param {Element} part */
const nameOfDrawing = part => tidy(part.ariaLabel || part.getAttribute('title') || part.querySelector(':scope > title')?.textContent || '');

/** @type {(part: Element, cell: Element) => boolean} a row that can be pressed as a whole makes no button of what is in it */
function isInButton(part, cell) {
  const button = closest(part, at => at === cell.parentElement || isControl(at) || at.hasAttribute('onclick'));
  return button !== cell.parentElement || (looksPressable(part) && !(button && looksPressable(button)));
}

/** @type {(table: Element) => Set<string>} */
const wordsOfHeadings = remembering(table => new Set([...table.querySelectorAll(HEADER_CELLS)].map(cell => fold(headerText(cell)))));

/** @param {Element} cell its title is as often its column's name as its value */
const isTitledByValue = cell => drawnParts(cell).length > 0 && !wordsOfHeadings(cell.closest(TABLES) ?? cell).has(fold(nameOfDrawing(cell)));

/** @param {Element} element the name of the one thing that it draws, unless that tells what a press would do, or that the value is yet to come */
function drawingIn(element) {
  const named = partsInSight(element).filter(part => nameOfDrawing(part) && !isInButton(part, element) && partsInSight(part).some(drawsSomething));
  const names = new Set(named.filter(part => part !== element || !part.matches(CELLS) || isTitledByValue(part)).map(nameOfDrawing));
  const [name, other] = [...names].filter(one => !ACTION_NAME.test(one) && !PLACEHOLDER_NAME.test(one));
  return name && !other ? name : '';
}

/** @param {Element} element what it shows in place of words */
function signIn(element) {
  const sign = [element, ...element.querySelectorAll('img[alt], input, select, textarea, [aria-checked], [role=img][aria-label]')]
    .find(one => one.matches('[type=checkbox], [type=radio]') || (one.matches('img, input, select, textarea, [aria-checked], [role=img]') && isLaidOut(one)));
  return sign ? tidy(String(isChecked(sign) ?? valueOf(sign) ?? sign.getAttribute('alt') ?? sign.ariaLabel ?? '')) : '';
}

/** @param {Element} element a field's value counts for more than the links and buttons that help to fill it in */
function textOfCell(element) {
  const words = wordsIn(element), field = words && element.querySelector('input:not([type]), input:is([type=text], [type=number], [type=date]), textarea');
  const holdsValue = field && isLaidOut(field) && valueOf(field) && !isControl(element) && !/[\p{L}\p{N}]/u.test(shownText(element, 200, isControl));
  return holdsValue ? tidy(valueOf(field) ?? '') : words || tidy(gaugeIn(element)) || signIn(element) || drawingIn(element);
}

/**
 * It comes out blank, though a person sees something in it. Where no header promises a value, a button is none.
 * @type {(cell: Element | undefined, hasHeader: boolean) => boolean}
 */
const isUnread = (cell, hasHeader) => !!cell?.firstElementChild && !cell.querySelector('input, select, textarea') && !textOfCell(cell) &&
  drawnParts(cell).some(part => hasHeader || !isInButton(part, cell));
