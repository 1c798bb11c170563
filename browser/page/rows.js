// Reading rows and their fields for `extract`. Patterns, numbers and keys are the runner's.

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} [css] from the row; it may begin with xpath=
 * @property {string} [attribute]
 * @property {boolean} [all]
 * @property {string} [page]
 */
/**
 * @typedef {object} Recipe
 * @property {string} [each]
 * @property {Target[]} [table]
 * @property {Likeness} [likeness] of the first page's table
 * @property {Field[]} fields
 * @property {Target[] | 'numbered'} [pager]
 * @property {number} [number] of the page, once that is known
 * @property {'button' | 'scroll'} [growth] only rows that have not been taken are given
 * @property {number} [taken] how many answers have been
 * @property {number} [firstMarked] the first page's number, by numbers that a named pager does not go by
 * @property {boolean} [stays] the step has no way on and no limit, so its author may not know of further pages
 * @property {boolean} [ended] the runner takes this page for the end
 */
/** @typedef {string | string[] | null | false} Value null where nothing matches, and false where all that does is hidden */

const ADDRESS_ATTRIBUTES = /^(data-)?(href|src)$/;
const LOADING = /^\s*loading( more)?( (items|results|rows|data))? ?(\.\.\.|…)\s*$/i;
const FIRST_COMPOUND = /^([+~])\s*((?:\[[^\]]*\]|\([^)]*\)|\\.|[^\s>+~])+)\s*(.*)$/s;

/** It takes up room in the page, though it may be transparent or clipped. */
const isLaidOut = remembering(/** @returns {boolean} */ (/** @type {Element} */ element) => {
  const parent = displayOf(element) === 'contents' && parentOf(element);
  return parent ? isLaidOut(parent) : element.checkVisibility({visibilityProperty: true}) || isShown(element);
});

/**
 * Many pages fade their rows in as they are scrolled to.
 * @param {Element} row
 */
function awaitsReveal(row) {
  return isLaidOut(row) && row.getBoundingClientRect().bottom > innerHeight / 2 && !!closest(row, at => {
    const {opacity, transitionDuration, animationName} = styleOf(at);
    return opacity === '0' && (transitionDuration !== '0s' || animationName !== 'none' || row.getBoundingClientRect().top > innerHeight);
  });
}

/** @param {Element} row a placeholder is no row yet */
const isRowShown = row => (isShown(row) || awaitsReveal(row)) && !row.matches('[aria-busy=true]') && !LOADING.test(row.textContent ?? '');

/** @param {string} text */
const tidy = text => collapse(text.replace(UNSEEN_CHARACTERS, '').replaceAll('\0', '')).toWellFormed();

/**
 * What was picked by name counts even if only a screen reader is meant to get it.
 * @type {(element: Element, skips?: Reading['skips']) => string}
 */
function wordsIn(element, skips = undefined) {
  const reading = {text: '', limit: Infinity, skips, raises: true, lenient: !isShown(element)};
  readInto(element, reading, true);
  return tidy(reading.text);
}

/** @type {(row: Element, path: string) => (Node | string)[]} a path from the top would give every row the first one's value */
function evaluateFrom(row, path) {
  const relative = row === document.documentElement ? path : path.replace(/^(\(*)\/\//, '$1.//');
  const result = document.evaluate(relative, row);
  if (result.resultType === XPathResult.STRING_TYPE) return result.stringValue ? [result.stringValue] : [];
  if (result.resultType === XPathResult.NUMBER_TYPE) return [String(result.numberValue)];
  if (result.resultType === XPathResult.BOOLEAN_TYPE) return [String(result.booleanValue)];
  const nodes = [];
  for (let node; (node = result.iterateNext());) nodes.push(node);
  return nodes.sort(pageOrder);
}

/** @type {(row: Element, selector: string, rows: Set<Element>) => Element[]} */
function selectFrom(row, selector, rows) {
  if (selector === '.' || !selector) return [row];
  const [, combinator, compound, rest] = FIRST_COMPOUND.exec(selector) ?? [];
  if (combinator) {
    const siblings = [];
    // What comes after the next row is that row's.
    for (let next = row.nextElementSibling; next && (combinator === '+' || !rows.has(next)); next = combinator === '~' ? next.nextElementSibling : null) {
      if (next.matches(compound)) siblings.push(next);
    }
    return siblings.flatMap(sibling => selectFrom(sibling, rest, rows));
  }
  const found = [...row.querySelectorAll(selector[0] === '>' ? `:scope ${selector}` : selector)];
  if (rootsOf(document).length === 1) return found;
  const roots = [...gatherRoots(row, []).slice(1), ...row.shadowRoot ? gatherRoots(row.shadowRoot, []) : []];
  return [...found, ...roots.flatMap(root => [...root.querySelectorAll(selector)])].sort(pageOrder);
}

/** @type {(name: string, value: string) => string} */
const attributeText = (name, value) => ADDRESS_ATTRIBUTES.test(name) && value.trim() ? URL.parse(value, document.baseURI)?.href ?? value : value.trim().toWellFormed();

/** @type {(match: Node | string, attribute?: string) => string | null | false} */
function valueIn(match, attribute) {
  if (match instanceof Attr) return attributeText(match.name, match.value);
  if (!(match instanceof Element)) return tidy(typeof match === 'string' ? match : match.textContent ?? '');
  if (!attribute) return isLaidOut(match) && textOfCell(match);
  if (attribute === 'textContent') return tidy(match.textContent ?? '');
  const value = attribute === 'value' && isField(match) ? valueOf(match) ?? null : match.getAttribute(attribute);
  return value === null ? null : attributeText(attribute, value);
}

/** @type {(row: Element, field: Field, rows: Set<Element>) => Value} */
function readField(row, {css, attribute, all, page}, rows) {
  if (page) return page === 'url' ? location.href : tidy(document.title);
  if (!css) return null;
  const matches = css.startsWith('beside=') ? valuesInRow(row, css.slice(7), attribute)
    : css.startsWith('xpath=') ? evaluateFrom(row, css.slice(6).trim()) : selectFrom(row, css.replace(/^css=/, '').trim(), rows);
  if (all) return matches.map(match => valueIn(match, attribute)).filter(value => typeof value === 'string');
  // A page often has the same thing twice, for wide and for narrow screens.
  const first = matches.find(match => !(match instanceof Element) || isLaidOut(match)) ?? matches.at(0);
  return first === undefined ? null : valueIn(first, attribute);
}

/** @type {(lines: Element[], field: Field, rows: Set<Element>) => Value} a selector that can lead out of a row starts from the first alone */
function readFieldOfRecord(lines, field, rows) {
  if (lines.length === 1 || /^(?:xpath=|(?:css=)?\s*[+~])/.test(field.css ?? '')) return readField(lines[0], field, rows);
  const values = lines.map(line => readField(line, field, rows));
  if (values.every(Array.isArray)) return values.flat();
  return values.find(value => typeof value === 'string') ?? values.find(value => value !== null) ?? null;
}

/** @param {string} each */
const selectRows = each => each.startsWith('xpath=') ? selectByPath(each.slice(6)) : selectAll(each.replace(/^css=/, ''));

/** @param {Element[]} rows @returns {string} which differs between any two pages with other rows */
function printOf(rows) {
  let low = 0, high = 0;
  for (const row of rows) {
    const text = row.textContent ?? '';
    for (let at = 0; at < text.length; at++) {
      low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
      high = Math.imul(high, 31) + text.charCodeAt(at) | 0;
    }
  }
  return `${low} ${high}`;
}

/** @type {(matches: Element[], shown: Element[]) => {number: number, text: string} | undefined} */
function firstHidden(matches, shown) {
  const index = matches.findIndex((row, place) => row !== shown[place]);
  return index < 0 ? undefined : {number: index + 1, text: tidy(matches[index].textContent ?? '').slice(0, 5000).toWellFormed()};
}

/** @param {Recipe} recipe */
function readRows(recipe) {
  const {each, table, fields, growth} = recipe;
  const found = table && chooseTable(table, recipe);
  if (found && !found.table) return {...found, rows: []};
  const grid = found?.table && readTable(found.table, fields, found.lines, !!recipe.taken && recipe.likeness?.isStacked);
  const matches = grid?.rows ?? (each ? selectRows(each) : [document.documentElement]), known = new Set(matches);
  const shown = each || table ? matches.filter(isRowShown) : matches;
  const fresh = growth ? rowsNotTaken(shown, recipe) : shown;
  return {
    ...found,
    table: undefined, lines: undefined,
    columns: grid?.columns,
    unread: grid?.unreadColumns(fresh),
    mayBeStacked: grid?.mayBeStacked,
    anew: growth && !sightings.taken.length,
    loading: growth === 'scroll' && !fresh.length && saysLoading(shown.at(-1)),
    busy: !!recipe.taken && (growth ? !fresh.length : !!recipe.pager) && isPlainlyBusy(shown.at(-1)),
    declared: recipe.taken || growth || !(each || table) ? undefined : countDeclared(matches),
    rows: fresh.map(row => [...grid?.cellsOf(row) ?? [], ...fields.map(field => readFieldOfRecord(grid?.rowsOf(row) ?? [row], field, known))]),
    shown: shown.length,
    // On a page with no doctype, a bare :hover matches links alone.
    hovered: shown.some(row => row.matches(':hover:not(html)')),
    hidden: matches.length - shown.length,
    firstHidden: firstHidden(matches, shown),
    asides: grid?.asides.length,
    firstAside: grid?.asides[0] && textOfCell(grid.asides[0]).slice(0, 5000).toWellFormed(),
    print: recipe.pager && !growth ? printOf(shown) : undefined,
    unused: recipe.stays && (each || table) ? unusedWayOn(known) : undefined,
    pager: recipe.pager && holdPager(recipe, new Set(each || table ? [...matches, ...grid?.details ?? []] : [])),
  };
}
