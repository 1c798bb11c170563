// Why a target was not found. Only a failing step pays for this.

const ABOUT_AS_ALIKE = 0.1, LIKENESS_OF_TYPO = 0.55;
const LONGEST_MEND = 120, LONGEST_OPENING = 40;
const MOST_SUGGESTED = 4;
const MOST_BUTTONS = 6, MOST_USABLE = 12, MOST_ACTIONS_OF_ROW = 12;
const MOST_TEXT_OF_MENU = 80;

/** @param {string} text */
const asScalar = text => /^[\p{L}\p{N}][\p{L}\p{N} .'=-]*$/u.test(text) ? text : JSON.stringify(text);

/** @type {(target: Target, search: Search) => string | undefined} where the words name another kind of field */
function stepForField(target, {purpose}) {
  const [field, rival] = findAside([target], 'form').elements;
  if (!field || rival || SUITS[purpose](field)) return undefined;
  const written = asScalar(`${target.by === 'words' ? '' : `${target.by}=`}${target.text}`);
  const [kind, step] = isChooser(field) ? ['a list', `select: ${written}\n    option: ...`]
    : isTextField(field) ? ['a text field', `fill: ${written}\n    with: ...`]
      : isTicked(field) ? ['a box to tick', `check: ${written}`] : ['a group of choices', `fill_form:\n      ${written}: ...`];
  setMarks([nearMark(field)]);
  return `"${target.text}" is ${kind}; to set it, write:\n  - ${step}`;
}

/** @type {(field: Element, purpose: string) => string} that have been tried, or none */
function wordsFor(field, purpose) {
  const name = (bestNameOf(field) || wordsBefore(field)).replace(COLON_AT_END, ''), found = findAside([{by: 'words', text: name}], purpose).elements;
  return found.length === 1 && found[0] === field ? name : '';
}

/** @type {(field: Element, purpose: string) => string} */
function targetFor(field, purpose) {
  setMarks([nearMark(field)]);
  return asScalar(wordsFor(field, purpose) || `css=${selectorFor(field)}`);
}

/** @param {Target} target where the words are a choice in a list, and not its name */
function stepForOption({text = ''}) {
  const list = offeredBy('select').find(one => optionReading([.../** @type {HTMLSelectElement} */ (one).options], text));
  return list && `"${text}" is an option of ${describe(list)}; to choose it, write:\n  - select: ${targetFor(list, 'select')}\n    option: ${asScalar(text)}`;
}

/** @type {(target: Target, counts: (node: Node) => boolean) => string | undefined} where the words are what a field holds */
function stepForValue({text = ''}, counts) {
  const field = offeredBy('input:not([type=password]), textarea').find(one => isTextField(one) && counts(one) && hasWholeWords(fold(valueOf(one) ?? ''), fold(text), 0, Infinity));
  const isWhole = field && fold(valueOf(field) ?? '') === fold(text);
  return field && `"${text}" is ${isWhole ? '' : 'in '}the value of ${describe(field)}, which is not text of the page; to check it, write:\n` +
    `  - expect: ${targetFor(field, isWhole ? 'value' : 'read')}\n    ${isWhole ? 'value' : 'contains'}: ${asScalar(text)}`;
}

/** @type {(node: Node) => Element | null} */
const rowAround = node => closest(node, at => isRow(at) && isShown(at));

/** @param {Node} hidden whether the pointer is on its row or menu already */
function isHovered(hidden) {
  const row = rowAround(hidden), box = row ?? closest(hidden, isShown);
  return !!box?.matches(':hover:not(html, body)') && (!!row || collapse(shownText(box, 2 * MOST_TEXT_OF_MENU)).length < MOST_TEXT_OF_MENU);
}

/** @type {(hidden: Node[], purpose: string, place: string) => string} */
function sayHidden(hidden, purpose, place) {
  const areChoices = hidden.every(node => closest(node, at => at.matches('option, [role=option]')));
  if (purpose === 'see' && areChoices) return `those words are only a choice in a closed or hidden list ${place}`;
  const fact = `it is ${place}, but hidden`;
  if (purpose !== 'click') return fact;
  return hidden.some(isHovered) ? `${fact}, even with the pointer there` : `${fact}\nif it shows only under the pointer, put a "hover" on its row or menu before this step`;
}

/** @type {(hidden: Node[], target: Target, purpose: string, row?: Element) => string | undefined} */
function whereHidden(hidden, target, purpose, row) {
  const own = hidden.filter(node => row && holds(row, node));
  if (own.length) return sayHidden(own, purpose, 'in that row');
  if (row && !target.near) return 'it is on the page, but hidden in another row or menu than the one under the pointer';
  // What is hidden elsewhere is of no use to a record.
  const usable = row && isRecord(row, row) ? [] : hidden.filter(node => !row || !rowAround(node));
  return usable.length ? sayHidden(usable, purpose, 'on the page') : undefined;
}

/**
 * The row that a step is about: the one that `near` names, or the one under the pointer where its neighbours hide the target.
 * @type {(target: Target, anchors: Element[]) => Element | undefined}
 */
function rowMeant(target, anchors) {
  if (target.near) return anchors.map(rowAround).find(row => !!row);
  const lists = new Set(hiddenWords(target).map(words => rowAround(words)?.parentElement));
  return selectAll(':hover').findLast(at => isRow(at) && lists.has(at.parentElement));
}

/** @type {(target: Target, purpose: string) => Element[]} */
const anchorsOf = (target, purpose) => findAnchors(target, purpose).elements.slice(0, MANY_ANCHORS);

/**
 * Without `near`, a step could take another row's control, or see words anywhere.
 * @type {(matches: Element[], target: Target, purpose: string) => string}
 */
function adviceOnNear(matches, target, purpose) {
  const anchors = purpose === 'see' ? [] : anchorsOf(target, purpose);
  const servesAll = matches.every(match => anchors.some(anchor => isTooFar(anchor, match, target, purpose)));
  return servesAll ? '\nit lies outside the list; if it is the one that you mean, leave "near" out' : '';
}

/**
 * Something that the words do name, and why it does not count.
 * @type {(target: Target, search: Search, row?: Element) => string | undefined}
 */
function nearMiss(target, search, row) {
  const isSeen = search.purpose === 'see' && isByWords(target);
  const all = (isSeen ? ['see', 'click'] : ['click']).flatMap(purpose => candidatesFor(target, {...search, purpose}, () => true)).map(match => match.element);
  const shown = all.filter(surfaceOf), inFront = shown.filter(isInFront), modal = openModal(document);
  const otherStep = isSeen ? !(target.near && shown.length) && stepForValue(target, scopeOf(target, search))
    : SUITS[search.purpose] && isByWords(target) && (stepForField(target, search) ?? stepForOption(target));
  if (otherStep) return otherStep;
  if (!shown.length && target.by === 'beside' && findAside([{by: 'words', text: target.text}], 'anchor').elements.length) return 'those words are on the page, but are no label with a value after it';
  const hidden = [...all.filter(element => !surfaceOf(element)), ...hiddenWords(target)];
  if (!shown.length || (target.near && hidden.some(node => row && holds(row, node)))) return whereHidden(hidden, target, search.purpose, row);
  setMarks([...(inFront.length ? inFront : shown).slice(0, MOST_MARKED).map(nearMark), ...!inFront.length && modal ? [coverMark(modal)] : []]);
  if (!inFront.length && modal) return `${describe(shown[0])} is behind an open dialog; close that first`;
  const what = describe(inFront[0]);
  if (target.role && !inFront.some(element => withRole(element, target))) return `there is ${what}, but it is no ${target.role}`;
  if (target.within && !inFront.some(scopeOf(target, search))) return `there is ${what}, but outside the part that "within" names`;
  if (target.near) return `there is ${what}, but not in the same row or card${adviceOnNear(inFront, target, search.purpose)}`;
  return SUITS[search.purpose] ? `there is ${what}, but it names no single control that suits this step` : undefined;
}

/**
 * The words that would find a near match: tried, so that the mended line is known to work.
 * @type {(element: Element, target: Target, question: Question) => {words?: string, prefix?: string}}
 */
function wordsToFind(element, target, {purpose = 'click'}) {
  // A record that only reads like the missing one is most likely another.
  if (purpose === 'anchor') return {};
  const name = collapse(bestNameOf(element)).replace(/(?<=\S) ?[:*]+$/, ''), isLong = name.length > LONGEST_MEND;
  if (!hasNumbersOf(needleFor('words', target.text ?? ''), name)) return {};
  const text = isLong ? name.slice(0, LONGEST_OPENING).replace(/\s\S*$/, '') : name, by = isLong ? 'contains' : target.by;
  const {elements} = text ? findAside([{...target, by, text}], purpose) : {elements: []};
  return (purpose === 'see' ? elements.length : elements.length === 1) ? {words: text, prefix: isLong ? 'contains=' : undefined} : {};
}

/** @type {(selector: string) => Element[]} */
const offeredBy = selector => selectAll(selector).filter(element => isShown(element) && isInFront(element));

/**
 * Fields that no likeness of words can bring up, each with a target that has been tried.
 * @param {Question} question
 */
function unlabelledFields({purpose = 'click'}) {
  if (!/^(fill|type|form)$/.test(purpose)) return undefined;
  const fields = offeredBy(CONTROLS).filter(element => isTextField(element) && !bestNameOf(element));
  const selectors = fields.slice(0, MOST_USABLE).filter(field => !wordsFor(field, purpose)).slice(0, MOST_SUGGESTED).map(selectorFor)
    .filter(text => findAside([{by: 'css', text}], purpose).elements.length === 1);
  return selectors.length ? `fields without a label: ${selectors.map(text => `css=${text}`).join(', ')}` : undefined;
}

/** @type {(title: string, elements: Element[], most?: number, nameOf?: (element: Element, index: number) => string) => string | undefined} */
function listOfNames(title, elements, most = MOST_BUTTONS, nameOf = bestNameOf) {
  const names = [...new Set(elements.slice(0, 20 * most).map(nameOf).filter(Boolean).map(name => `"${shorten(name)}"`))];
  return names.length ? `${title}: ${names.slice(0, most).join(', ')}${names.length > most ? ' and more' : ''}` : undefined;
}

/** @param {string} purpose */
const usableFields = purpose => listOfNames(window === top ? 'what this step could use' : 'in a frame, this step could use',
  offeredBy(CONTROLS).filter(SUITS[purpose]), MOST_USABLE, (field, index) => bestNameOf(field) || (index < MOST_USABLE ? wordsFor(field, purpose) : ''));

/** @param {Element} button an editor's toolbar has many, which only show a picture */
const prominenceOf = button => /\p{L}{2}/u.test(shownText(button, 20)) ? 1 + +(/** @type {HTMLInputElement} */ (button).type === 'submit' && !!formOf(button)) : 0;

const buttonsOnOffer = () => offeredBy('button, input, [role=button]').filter(element => roleOf(element) === 'button')
  .sort((one, other) => prominenceOf(other) - prominenceOf(one));

/**
 * What there is to press, since a new name need not be like the old one. Links in menus and rows are seldom meant.
 * @type {(target: Target, question: Question, nearest?: LookAlike) => {buttons?: string, besideAlike?: string, usable?: string}}
 */
function buttonsInstead(target, {purpose = 'click'}, nearest) {
  if (SUITS[purpose] && isByWords(target)) return {usable: usableFields(purpose)};
  if (purpose !== 'click' || !isByWords(target) || (target.role ?? 'button') !== 'button') return {};
  const all = buttonsOnOffer();
  const formButtons = listOfNames('buttons of the form last filled in', all.filter(button => lastFilledForm && formOf(button) === lastFilledForm));
  const pressable = formButtons ? all.filter(button => formOf(button) === lastFilledForm) : all;
  if (!currentMarks().length) setMarks(pressable.slice(0, MOST_BUTTONS).map(element => ({...nearMark(element), label: 'button'})));
  const links = target.role ? [] : offeredBy('a[href]:not(nav *, header *, footer *, td *, th *)');
  const pageButtons = listOfNames('buttons on the page', all), onPage = [pageButtons, listOfNames('links', links)].filter(Boolean).join('\n');
  return {besideAlike: formButtons ?? (nearest && isSlipFor(nearest, target) ? undefined : pageButtons), buttons: formButtons ?? (onPage || undefined)};
}

/** @param {string} text what a button does comes first, and outlasts a renaming more often than what it is done to */
const verbOf = text => wordsOf(fold(text))[0] ?? '';

/** @type {(alike: LookAlike, target: Target) => boolean} a slip, where others have only a word in common */
const isSlipFor = ({score, text}, target) => score >= LIKENESS_OF_TYPO && sharesWord(needleFor('words', verbOf(target.text ?? '')), text);

/**
 * Spelling cannot tell which of several buttons was renamed. After filling in a form its own is the likeliest, and else
 * one that opens with the same word.
 * @type {(alike: LookAlike[], target: Target) => {score: number, element: Element, isChoice?: boolean}[]}
 */
function withChoices(alike, target) {
  const [first] = alike, buttons = alike.filter(({element}) => roleOf(element) === 'button');
  if (!first) return alike;
  const all = buttonsOnOffer(), verb = verbOf(target.text ?? ''), isSlip = isSlipFor(first, target);
  const submit = all.find(one => lastFilledForm && formOf(one) === lastFilledForm && /** @type {HTMLInputElement} */ (one).type === 'submit');
  const namesake = isSlip || verbOf(first.text) === verb ? undefined : all.find(one => verbOf(bestNameOf(one)) === verb);
  const isSubmitLikely = alike.some(({element}) => element === submit) || !!namesake || (!isSlip && (first === buttons[0] || !isControl(first.element)));
  const likeliest = (isSubmitLikely && submit) || namesake;
  if (likeliest && likeliest !== first.element) return [{score: 1, element: likeliest, isChoice: true}, ...alike.filter(({element}) => element !== likeliest)];
  if (!likeliest && first !== buttons[0]) return alike;
  return [{...first, isChoice: buttons.some(({score, element}) => first.score - score < ABOUT_AS_ALIKE && describe(element) !== describe(first.element))}, ...alike.slice(1)];
}

/** @type {(row: Element, target: Target, purpose: string) => string | undefined} what the row has instead */
function offersOfRow(row, target, purpose) {
  if (purpose === 'read' && isUnderColumns(row)) {
    const table = row.closest(TABLES) ?? row, lines = stackingOf(table).stack?.heads;
    const names = (lines?.flatMap(cellsIn).map(headerText).filter(Boolean) ?? headerNames(table)).map(name => `"${shorten(name)}"`);
    return names.length ? `columns of that row: ${names.join(', ')}` : undefined;
  }
  if (purpose !== 'click') return undefined;
  const actions = actionsIn(row), name = target.near ? 'that row' : 'the row under the pointer';
  const hidden = row.matches(':hover') ? [] : actions.filter(action => !surfaceOf(action));
  return [listOfNames(`links and buttons of ${name}`, actions.filter(surfaceOf), MOST_ACTIONS_OF_ROW),
    listOfNames('hidden in it, perhaps until a "hover"', hidden, MOST_ACTIONS_OF_ROW)].filter(Boolean).join('\n') || undefined;
}

/** @type {(element: Element, anchors: Element[], purpose: string) => boolean} the heading over one of their row's cells */
const namesCell = (element, anchors, purpose) => (purpose === 'read' || !!SUITS[purpose]) && anchors.some(anchor => columnOf(element).table?.contains(anchor));

/**
 * With `near`, only what the step could reach is worth suggesting.
 * @type {(target: Target, anchors: Element[], purpose: string) => LookAlike[]}
 */
function alikeInReach(target, anchors, purpose) {
  /** @param {Element} element */
  const isInRange = element => !target.near || namesCell(element, anchors, purpose) ||
    groupsNear([{element}], anchors).some(({anchor}) => !isTooFar(anchor, element, {by: 'any'}, purpose));
  return isByWords(target) || target.by === 'beside' ? lookAlikes(needleFor(target.by, target.text ?? ''), isInRange) : [];
}

/**
 * Where the page has records that differ by their numbers, only one with the same number may be the one meant.
 * @type {(target: Target, alike: LookAlike[]) => {spelt: LookAlike[], otherRecord?: string}}
 */
function withoutOtherRecords(target, alike) {
  const needle = needleFor(target.by, target.text ?? ''), other = alike.find(({text}) => isOtherNumber(needle, text));
  const spelt = other ? alike.filter(({text}) => hasNumbersOf(needle, text)) : alike;
  return {spelt, otherRecord: other && !spelt.length ? `there is ${describe(other.element)}, but with another number it is a different one` : undefined};
}

/** @type {(target: Target, purpose: string) => string | undefined} the Next of a wizard or a carousel leads to no more rows */
function laterPages(target, purpose) {
  if (target.near || !isByWords(target) || (SUITS[purpose] && purpose !== 'check')) return undefined;
  const hasMore = [choosePager([{by: 'words', text: 'Next'}], () => true), findNumbered(undefined, new Set())].some(({element, address = ''}) =>
    element && !element.closest(CAROUSELS) && (element.closest(`${PAGERS}, [rel~=next]`) || PAGED_ADDRESS.test(address)));
  return hasMore ? 'this page has a pager, so it may be on a later page' : undefined;
}

/** @param {Question} question */
function explainMissing(question) {
  forgetPage();
  const [target] = question.targets ?? [], search = searchFor(question), {purpose} = search;
  const anchors = anchorsOf(target, purpose);
  const row = target.near || purpose === 'click' ? rowMeant(target, anchors) : undefined;
  const {spelt, otherRecord} = withoutOtherRecords(target, alikeInReach(target, anchors, purpose));
  const alike = purpose === 'click' && !row ? withChoices(spelt, target) : spelt;
  setMarks(alike.slice(0, MOST_SUGGESTED).map(({element}) => nearMark(element)));
  const miss = nearMiss(target, search, row), ofRow = row && offersOfRow(row, target, purpose);
  /** @param {Element} element */
  const descriptionOf = element => namesCell(element, anchors, purpose) ? `the column "${shorten(bestNameOf(element))}"` : describe(element);
  return {
    miss: miss ?? otherRecord,
    alike: alike.map(({element, ...fit}) => ({...fit, description: descriptionOf(element),
      // Other words that are always there would make a check that cannot fail.
      ...purpose === 'see' && fit.score < LIKENESS_OF_TYPO ? {} : wordsToFind(element, target, question)})),
    row: ofRow,
    pager: miss || row ? undefined : laterPages(target, purpose),
    fields: unlabelledFields(question),
    ...ofRow || otherRecord ? {} : buttonsInstead(target, question, spelt[0]),
  };
}
