// From a target to the elements that it means, by the rules in docs/targets.md.

/**
 * @typedef {object} Target
 * @property {string} by
 * @property {string} [text]
 * @property {string} [role]
 * @property {number} [nth]
 * @property {Target[]} [within]
 * @property {Target[]} [near]
 */
/** @typedef {{element: Element, rank: number, seed?: Node, value?: string}} Match a lower rank is better */
/**
 * @typedef {object} Search
 * @property {string} purpose what the step wants to do with it; a key of SUITS, or click, see, list, read, scope, anchor or label
 * @property {boolean} [inside] the whole frame lies in the part that `within` names
 * @property {Set<string>} found collects "within" and "near" once their targets are found
 */

/** @type {Record<string, (element: Element) => boolean>} the purposes that only some controls serve */
const SUITS = {
  fill: isTextField,
  type: element => isField(element) || isChooser(element),
  check: element => isTicked(element) || element.hasAttribute('aria-pressed'),
  select: isChooser,
  upload: element => isInput(element, 'file'),
  value: element => isField(element) || isChooser(element),
  form: element => isTextField(element) || isTicked(element) || isChooser(element) || isRadioGroup(element),
};

const MANY_ANCHORS = 20;
const BROWSERS_FILE_BUTTON = /^(choose files?|browse(…|\.\.\.)?)$/;
const PRESSABLE = 1.5, UNSUITED = 2, STANDING_IN = 3;

/** @param {string} purpose */
const isReading = purpose => /^(read|list|see)$/.test(purpose);

/** @type {(element: Element, purpose: string) => number} */
function suitability(element, purpose) {
  if (SUITS[purpose]) return SUITS[purpose](element) ? 0 : UNSUITED;
  if (purpose === 'scope') return element.matches(HEADINGS) ? 1 : 0;
  if (purpose === 'option') return /^(option|menuitem.*|treeitem)$/.test(roleOf(element)) ? 0 : 1;
  if (purpose === 'radio') return /radio$/.test(roleOf(element)) ? 0 : UNSUITED;
  if (purpose === 'press') return isField(element) ? 0 : isControl(element) ? 1 : UNSUITED;
  if (/^(anchor|label|list)$/.test(purpose)) return 0;
  if (isControl(element)) return isPressed(element) || isTicked(element) ? 0 : 1;
  return purpose === 'click' && looksPressable(element) ? PRESSABLE : UNSUITED;
}

/** @param {Element} element a page may make a button of anything */
const looksPressable = element => element !== document.body && (element.hasAttribute('onclick') || styleOf(element).cursor === 'pointer');

/** @param {Element} element stressed words, with more of their sentence beside them */
const isInSentence = element => !isControl(element) && isInline(element) &&
  [element.previousSibling, element.nextSibling].some(node => node instanceof Text && /^\p{L}/u.test(collapse(node.data)));

/**
 * As in a real button, "Delete" is not in "<b>Delete</b> account".
 * @param {Element} element
 */
function isPartOfCaption(element) {
  const parent = parentOf(element);
  return !!parent && !element.hasAttribute('onclick') && looksPressable(parent) && isInSentence(element);
}

/**
 * Where the page has the label "Status:", the word in "<b>Status</b> changed from New" is only a mention of it.
 * @type {(named: Named[]) => Named[]}
 */
function withoutMentions(named) {
  /** @param {Named} match */
  const isLabel = ({element, seed}) => (seed ? readsAsLabel(seed) || !!closest(seed, at => at.matches('th:has(+ td:last-child)')) : isEntry(element)) && !!surfaceOf(element);
  const others = named.filter(match => !isInSentence(match.element) || isLabel(match));
  return others.length < named.length && others.some(isLabel) ? others : named;
}

/** @type {(element: Element, purpose: string) => boolean} */
function isAtHand(element, purpose) {
  if (purpose === 'upload' && isInput(element, 'file')) return !!surfaceOf(element) || isShown(parentOf(element) ?? element);
  if (element instanceof HTMLOptionElement) return isShown(element) || (purpose === 'list' && isShown(element.closest('select') ?? element));
  if (purpose === 'scope' || purpose === 'read') return !!surfaceOf(element) || (isDrawn(element) && !/\S/.test(element.textContent ?? ''));
  return purpose === 'see' || purpose === 'list' ? isShown(element) || surfaceOf(element) === element : !!surfaceOf(element);
}

/** @param {string} path */
function selectByPath(path) {
  const result = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({length: result.snapshotLength}, (_, index) => elementOf(/** @type {Node} */ (result.snapshotItem(index))) ?? []).flat();
}

/**
 * A value that is bare text can be read, but has no element of its own to act on.
 * @type {(label: string, purpose: string, counts: (node: Node) => boolean) => Named[]}
 */
function valuesBeside(label, purpose, counts) {
  return pairsLabelled(label, counts).flatMap(({element, nodes, text}) => {
    const parts = isReading(purpose) || nodes.some(node => holds(node, element)) ? [element] : nodes.filter(node => node instanceof Element);
    return purpose === 'see' && !text ? [] : parts.map(part => ({element: part, value: text, fit: EXACT, strength: BY_TEXT}));
  });
}

/** @type {(target: Target, search: Search, counts: (node: Node) => boolean, isClose?: (node: Node) => boolean) => Named[]} */
function candidatesFor(target, {purpose}, counts, isClose = () => true) {
  const {by, text = ''} = target;
  /** @param {Element[]} elements */
  const exactly = elements => elements.map(element => ({element, fit: EXACT, strength: BY_TEXT}));
  if (by === 'held') return exactly(heldGroup?.isConnected ? [heldGroup] : []);
  if (by === 'css') return exactly(selectAll(text));
  if (by === 'xpath') return exactly(selectByPath(text));
  if (by === 'testid') return exactly(selectAll(`[data-testid="${CSS.escape(text)}"]`));
  if (by === 'any') return exactly(selectAll('*').filter(element => hasRole(element, target.role ?? '')));
  const needle = needleFor(by, text);
  if (!needle.folded) return [];
  /** @param {Node} node */
  const isPlace = node => isClose(node) && counts(node);
  if (by === 'beside') return valuesBeside(text, purpose, isPlace);
  if (purpose !== 'see' || by !== 'words') {
    const named = elementsNamed(needle, node => isPlace(node) || !!closest(node, at => at.localName === 'label'));
    if (by !== 'words' || !(SUITS[purpose] || /^(anchor|label)$/.test(purpose))) return named;
    const all = [...named, ...closingLabels(needle, isPlace)];
    if (purpose === 'upload' && !all.length && BROWSERS_FILE_BUTTON.test(needle.folded)) return exactly(selectAll('input[type=file]').filter(isShown));
    return purpose === 'label' ? withoutMentions(all) : all;
  }
  const read = exactly(elementsReading(needle, counts, isPlace, target.near || target.nth || target.role ? Infinity : 1));
  return target.role ? [...read, ...elementsNamed(needle, isPlace)] : read;
}

/** @param {Target} target */
const isByWords = target => /^(words|text|contains)$/.test(target.by);

/** @type {(target: Target) => Node[]} where the page has its words and does not show them */
const hiddenWords = remembering(target => {
  const needle = isByWords(target) && needleFor(target.by, target.text ?? '');
  return needle ? textSeeds(needle).filter(seed => compare(seed.textContent ?? '', needle) !== NO_MATCH && !isShown(seed)) : [];
});

/**
 * A role may be that of the cell, row or alert around the words.
 * @type {(element: Element, target: Target) => Element | null}
 */
function withRole(element, target) {
  const {role} = target;
  if (!role || hasRole(element, role)) return element;
  return isByWords(target) ? closest(element, at => hasRole(at, role)) : null;
}

/** @param {Element} element */
const isScope = element => (!isControl(element) && element.matches(`${SECTIONS}, iframe, table, figure, details, [role], [aria-label], [aria-labelledby]`)) ||
  !!closest(element, at => at.matches(HEADINGS));

/** @type {(named: Named[], target: Target, purpose: string) => Match[]} */
function rank(named, target, purpose) {
  const byWords = isByWords(target);
  /** @type {Map<Element, Match>} */
  const ranks = new Map();
  /** @type {(element: Element, suited: number, match: Named) => void} */
  const add = (element, suited, {fit, strength, seed, value}) => {
    const muted = byWords && !!closest(element, at => at.matches('[inert], [aria-hidden=true]'));
    const score = purpose === 'list' ? 0 : suited * 1000 + +muted * 100 + fit * 10 + strength;
    if (score < (ranks.get(element)?.rank ?? Infinity)) ranks.set(element, {element, rank: score, seed, value});
  };
  const usable = named.flatMap(match => {
    const element = withRole(match.element, target);
    return element && isAtHand(element, purpose) ? {match, element, suited: byWords || SUITS[purpose] ? suitability(element, purpose) : 0} : [];
  });
  const needsStandIn = !!SUITS[purpose] && (!!target.near || !usable.some(({suited}) => !suited));
  const needsBox = purpose === 'scope' && byWords && !target.role && !usable.some(({element}) => isScope(element));
  for (const {match, element, suited} of usable) {
    if (purpose === 'scope' && byWords && !isScope(element)) {
      const box = needsBox && match.strength === BY_TEXT && boxTitledBy(element);
      if (box) add(box, STANDING_IN, match);
      continue;
    }
    if (purpose === 'radio' && suited) continue;
    if (purpose === 'click' && target.by === 'words' && match.strength === BY_TEXT && isPartOfCaption(element)) continue;
    // A button may open the file chooser itself, but a link to another page seldom does.
    if (purpose === 'upload' && suited && realAddressOf(element)) add(element, STANDING_IN + 1, match);
    else if (!suited || !SUITS[purpose] || (purpose === 'upload' && isPressed(element)) || (purpose === 'type' && element.hasAttribute('tabindex'))) add(element, suited, match);
    else if (needsStandIn) for (const control of byWords ? standIns({...match, element}, target, purpose) : suitableIn(element, purpose)) add(control, STANDING_IN, match);
    if (purpose === 'upload' && suited && !ranks.size) add(element, STANDING_IN + 1, match);
  }
  return [...ranks.values()];
}

/** @type {(matches: Match[], byWords: boolean) => Match[]} */
function best(matches, byWords) {
  const lowest = matches.reduce((least, match) => Math.min(least, match.rank), Infinity);
  const equals = matches.filter(match => match.rank === lowest);
  if (!byWords || equals.length < 2) return equals;
  // A link around a button is one thing to a person.
  const around = new Set(equals.flatMap(({element}) => pathTo(element).slice(0, -1)));
  const inner = new Map(equals.filter(({element}) => !around.has(element)).map(match => [match.element, match]));
  return inPageOrder(new Set(inner.keys())).flatMap(element => inner.get(element) ?? []);
}

/** @type {(targets: Target[], purpose: string, inside?: boolean) => {elements: Element[], matches: Match[], target?: Target}} */
function findAside(targets, purpose, inside) {
  const {matches, target} = findFirst(targets, {purpose, inside, found: new Set()});
  const picked = target?.nth ? matches.slice(target.nth > 0 ? target.nth - 1 : -1).slice(0, 1) : matches;
  return {elements: picked.map(match => match.element), matches: picked, target};
}

/** @type {(target: Target, search: Search) => (node: Node) => boolean} whether a node is in the part to search */
function scopeOf(target, search) {
  if (search.purpose === 'option' || search.purpose === 'radio') {
    search.found.add('within');
    return scopeOfChoices();
  }
  if (!target.within || search.inside) {
    search.found.add('within');
    return isInFront;
  }
  const {elements, target: named} = findAside(target.within, 'scope');
  const parts = new Set(elements.flatMap(element => partsOfScope(element, !!named && isByWords(named))));
  if (parts.size) search.found.add('within');
  return node => (parts.has(node) || !!closest(node, at => parts.has(at))) && isInFront(node);
}

/** @type {(target: Target, search: Search, counts: (node: Node) => boolean, isClose?: (node: Node) => boolean) => Match[]} */
function matchesFor(target, search, counts, isClose = () => true) {
  return rank(candidatesFor(target, search, counts, isClose), target, search.purpose).filter(({element}) => isClose(element) && counts(element));
}

/**
 * Looks in ever larger containers around the anchors, so a long list costs little more than one of its rows.
 * @type {(anchors: Element[], target: Target, search: Search, counts: (node: Node) => boolean) => {anchor: Element, matches: Match[]}[]}
 */
function groupsAround(anchors, target, search, counts) {
  const widens = isByWords(target) && anchors.length < MANY_ANCHORS;
  for (let parts = new Set(widens ? anchors : []); parts.size; parts = new Set([...parts].flatMap(part => parentOf(part) ?? []))) {
    const inside = parts, matches = matchesFor(target, search, counts, node => !!closest(node, at => inside.has(at)));
    const groups = groupsNear(matches, anchors);
    if (groups.length || (matches.length && anchors.length === 1)) return groups;
  }
  return widens ? [] : groupsNear(matchesFor(target, search, counts), anchors);
}

/**
 * Only a check is after a label's value. Where a step acts, the stressed word may be the name of the row that it means.
 * @type {(target: Target, purpose: string) => ReturnType<typeof findAside>}
 */
const findAnchors = (target, purpose) => findAside(target.near ?? [], isReading(purpose) ? 'label' : 'anchor');

/** @type {(target: Target, search: Search, counts: (node: Node) => boolean) => Match[]} */
function nearest(target, search, counts) {
  const {elements: anchors, matches: named} = findAnchors(target, search.purpose);
  const isOwn = keepingToPairs(named.map(({element, seed}) => seed && endsInColon(seed) && !isWholeLabel(element) ? seed : element), search.purpose);
  if (anchors.length) search.found.add('near');
  const found = groupsAround(anchors, target, search, node => isOwn(node) && counts(node)).flatMap(group => {
    const matches = group.matches.filter(({element}) => !isTooFar(group.anchor, element, target, search.purpose));
    const equals = best(matches, isByWords(target));
    if (target.nth || search.purpose === 'list') return equals;
    return equals.find(match => pageOrder(group.anchor, match.element) < 0) ?? equals.slice(-1);
  });
  const rows = search.purpose === 'read' && isByWords(target) && !target.role ? anchors.flatMap(anchor => anchor.closest('tr, [role=row]') ?? []) : [];
  if (!rows.length || found.some(({element}) => rows.some(row => holds(row, element)))) return found;
  const headings = best(matchesFor(target, search, counts).filter(({element}) => columnOf(element).heading), true);
  const cells = new Set(headings.flatMap(({element}) => anchors.slice(0, MANY_ANCHORS).flatMap(anchor => cellsAt(element, anchor))));
  return cells.size ? [...cells].map(element => ({element, rank: headings[0].rank})) : found;
}

/** @type {(target: Target, search: Search) => Match[]} the best matches in page order, before `nth` */
function findAll(target, search) {
  const counts = scopeOf(target, search);
  if (target.near) return nearest(target, search, counts);
  search.found.add('near');
  return best(matchesFor(target, search, counts), isByWords(target));
}

/** @type {(targets: Target[], search: Search) => {matches: Match[], target?: Target}} the first alternative that is there */
function findFirst(targets, search) {
  for (const target of targets) {
    const matches = findAll(target, search);
    if (matches.length >= (target === targets.at(-1) ? 1 : Math.max(target.nth ?? 1, 1))) return {matches, target};
  }
  return {matches: []};
}
