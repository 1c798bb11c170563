// Why a target was not found, or was found too often. Only a failing step pays for this.

const MOST_COMPARED = 20000;
const LEAST_LIKENESS = 0.4, ABOUT_AS_ALIKE = 0.1, LIKENESS_OF_TYPO = 0.55;
const LONGEST_MEND = 120, LONGEST_OPENING = 40;
const MOST_SUGGESTED = 4;
const MOST_BUTTONS = 6;

/** @param {Needle} needle */
function lookAlikes(needle) {
  /** @type {Map<Element, number>} */
  const scores = new Map();
  /** @type {(element: Element | null, text: string) => void} */
  const consider = (element, text) => {
    const score = element && text.length < 2000 ? likeness(needle.folded, fold(text)) : 0;
    if (element && score > Math.max(LEAST_LIKENESS, scores.get(element) ?? 0)) scores.set(element, score);
  };
  for (const root of textRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let count = 0; count < MOST_COMPARED && walker.nextNode(); count++) {
      const parent = parentOf(walker.currentNode), text = /** @type {Text} */ (walker.currentNode).data;
      if (!parent || !/\S/.test(text)) continue;
      const owner = parent.closest('a[href], button, label, p, li, td, h1, h2, h3') ?? parent;
      consider(parent.closest('a[href], button') ?? parent.closest('label')?.control ?? parent, text);
      if (owner.childElementCount && owner.childElementCount < 8) consider(/** @type {HTMLLabelElement} */ (owner).control ?? owner, owner.textContent ?? '');
    }
  }
  for (const {element} of attributeTexts(document)) {
    for (const name of ['aria-label', 'placeholder', 'alt', 'title']) consider(element, element.getAttribute(name) ?? '');
    consider(element, captionOf(element) ?? '');
  }
  const best = [...scores].sort((one, other) => other[1] - one[1]).slice(0, 200).filter(([element]) => surfaceOf(element) && isInFront(element));
  // The paragraph around a near match is not a second one.
  return best.filter(([element, score]) => !best.some(([inner, own]) => inner !== element && own >= score && holds(element, inner))).slice(0, 6)
    .map(([element, score]) => ({score, element}));
}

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

/** @type {(field: Element, purpose: string) => string} a target that has been tried */
function targetFor(field, purpose) {
  const name = (bestNameOf(field) || wordsBefore(field)).replace(COLON_AT_END, ''), found = findAside([{by: 'words', text: name}], purpose).elements;
  setMarks([nearMark(field)]);
  return asScalar(found.length === 1 && found[0] === field ? name : `css=${selectorFor(field)}`);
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

/**
 * Something that the words do name, and why it does not count.
 * @type {(target: Target, search: Search) => string | undefined}
 */
function nearMiss(target, search) {
  const isSeen = search.purpose === 'see' && isByWords(target);
  const all = (isSeen ? ['see', 'click'] : ['click']).flatMap(purpose => candidatesFor(target, {...search, purpose}, () => true)).map(match => match.element);
  const shown = all.filter(surfaceOf), inFront = shown.filter(isInFront), modal = openModal(document);
  const otherStep = isSeen ? !(target.near && shown.length) && stepForValue(target, scopeOf(target, search))
    : SUITS[search.purpose] && isByWords(target) && (stepForField(target, search) ?? stepForOption(target));
  if (otherStep) return otherStep;
  if (!shown.length && target.by === 'beside' && findAside([{by: 'words', text: target.text}], 'anchor').elements.length) return 'those words are on the page, but are no label with a value after it';
  const unseen = `it is on the page, but hidden${search.purpose === 'click' ? '\nif it shows only under the pointer, put a "hover" on its row or menu before this step' : ''}`;
  if (!shown.length) return all.length || (isByWords(target) && hiddenText(target)) ? unseen : undefined;
  setMarks([...(inFront.length ? inFront : shown).slice(0, MOST_MARKED).map(nearMark), ...!inFront.length && modal ? [coverMark(modal)] : []]);
  if (!inFront.length && modal) return `${describe(shown[0])} is behind an open dialog; close that first`;
  const what = describe(inFront[0]);
  if (target.role && !inFront.some(element => withRole(element, target))) return `there is ${what}, but it is no ${target.role}`;
  if (target.within && !inFront.some(scopeOf(target, search))) return `there is ${what}, but outside the part that "within" names`;
  if (target.near) return `there is ${what}, but not in the same row or card`;
  return SUITS[search.purpose] ? `there is ${what}, but it names no single control that suits this step` : undefined;
}

/** @param {Target} target */
function hiddenText(target) {
  const needle = needleFor(target.by, target.text ?? '');
  return textSeeds(needle).some(seed => !isShown(seed) && compare(seed.textContent ?? '', needle) !== NO_MATCH);
}

/**
 * The words that would find a near match: tried, so that the mended line is known to work.
 * @type {(element: Element, target: Target, question: Question) => {words?: string, prefix?: string}}
 */
function wordsToFind(element, target, {purpose = 'click'}) {
  const name = collapse(bestNameOf(element)).replace(/(?<=\S) ?[:*]+$/, ''), isLong = name.length > LONGEST_MEND;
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
  const selectors = fields.slice(0, MOST_SUGGESTED).map(selectorFor)
    .filter(text => findAside([{by: 'css', text}], purpose).elements.length === 1);
  return selectors.length ? `fields without a label: ${selectors.map(text => `css=${text}`).join(', ')}` : undefined;
}

/** @type {(title: string, elements: Element[]) => string | undefined} */
function listOfNames(title, elements) {
  const names = [...new Set(elements.slice(0, 20 * MOST_BUTTONS).map(bestNameOf).filter(Boolean).map(name => `"${shorten(name)}"`))];
  return names.length ? `${title}: ${names.slice(0, MOST_BUTTONS).join(', ')}${names.length > MOST_BUTTONS ? ' and more' : ''}` : undefined;
}

/**
 * What there is to press, since a new name need not be like the old one. Links in menus and rows are seldom meant.
 * @type {(target: Target, question: Question) => {buttons?: string, formButtons?: string}}
 */
function buttonsInstead(target, {purpose = 'click'}) {
  if (SUITS[purpose] && isByWords(target)) return {buttons: listOfNames('what this step could use', offeredBy(CONTROLS).filter(SUITS[purpose]))};
  if (purpose !== 'click' || !isByWords(target) || (target.role ?? 'button') !== 'button') return {};
  const all = offeredBy('button, input, [role=button]').filter(element => roleOf(element) === 'button');
  const formButtons = listOfNames('buttons of the form last filled in', all.filter(button => lastFilledForm && formOf(button) === lastFilledForm));
  const pressable = formButtons ? all.filter(button => formOf(button) === lastFilledForm) : all;
  if (!currentMarks().length) setMarks(pressable.slice(0, MOST_BUTTONS).map(element => ({...nearMark(element), label: 'button'})));
  const links = target.role ? [] : offeredBy('a[href]:not(nav *, header *, footer *, td *, th *)');
  const onPage = [listOfNames('buttons on the page', all), listOfNames('links', links)].filter(Boolean).join('\n');
  return {formButtons, buttons: formButtons ?? (onPage || undefined)};
}

/**
 * Spelling cannot tell which of several buttons was renamed, and after filling in a form its own is the likeliest.
 * @param {{score: number, element: Element}[]} alike
 * @returns {{score: number, element: Element, isChoice?: boolean}[]}
 */
function withChoices(alike) {
  const [first] = alike, buttons = alike.filter(({element}) => roleOf(element) === 'button');
  const submit = lastFilledForm && offeredBy('button, input').find(one => formOf(one) === lastFilledForm && /** @type {HTMLInputElement} */ (one).type === 'submit');
  const others = alike.filter(({element}) => element !== submit);
  if (!first || (first !== buttons[0] && others.length === alike.length)) return alike;
  const isTypo = first.score >= LIKENESS_OF_TYPO && others.length === alike.length;
  if (submit && submit !== first.element && !isTypo) return [{score: 1, element: submit, isChoice: true}, ...others];
  return [{...first, isChoice: buttons.some(({score, element}) => first.score - score < ABOUT_AS_ALIKE && describe(element) !== describe(first.element))}, ...alike.slice(1)];
}

/** @param {Question} question */
function explainMissing(question) {
  forgetPage();
  const [target] = question.targets ?? [];
  const spelt = isByWords(target) || target.by === 'beside' ? lookAlikes(needleFor(target.by, target.text ?? '')) : [];
  const alike = searchFor(question).purpose === 'click' ? withChoices(spelt) : spelt;
  setMarks(alike.slice(0, MOST_SUGGESTED).map(({element}) => nearMark(element)));
  const miss = nearMiss(target, searchFor(question));
  return {
    miss,
    alike: alike.map(({element, ...fit}) => ({...fit, description: describe(element), ...wordsToFind(element, target, question)})),
    fields: unlabelledFields(question),
    ...buttonsInstead(target, question),
  };
}

/**
 * An option that would pick this match alone: tried, so that the advice is known to work.
 * @type {(element: Element, rivals: Element[]) => string | undefined}
 */
function optionToPick(element, rivals) {
  const {targets = [], purpose = 'click', inside} = offered.question;
  const own = closest(element, at => rivals.some(rival => rival !== element && holds(parentOf(at) ?? at, rival)));
  const lines = own ? shownText(own, 200, isField).split('\n').map(collapse).filter(line => line && line.length < 50).slice(0, 3) : [];
  const part = closest(parentOf(element), at => at.matches(SECTIONS) && !!givenName(at, {subject: at}));
  const near = lines.filter(line => line !== bestNameOf(element)).map(line => /** @type {[string, string]} */ (['near', line]));
  const heading = /** @type {[string, string]} */ (['within', collapse(headingAbove(element))]);
  // In a row, the words beside a match say most. Elsewhere they may be far off and have nothing to do with it.
  const isInRow = own?.matches('tr, li, [role=row], [role=listitem]');
  /** @type {[string, string][]} */
  const options = [['role', roleOf(element)], ['within', part ? collapse(givenName(part, {subject: part})) : ''],
    ...isInRow ? [...near, heading] : [heading, ...near]];
  const works = options.find(([name, text]) => {
    const narrowed = targets.map(target => ({...target, [name]: name === 'role' ? text : [{by: 'words', text}]}));
    const {elements} = text ? findAside(narrowed, purpose, inside) : {elements: []};
    return elements.length === 1 && elements[0] === element;
  });
  return works && `${works[0]}: ${asScalar(works[1])}`;
}

/**
 * Where each of several things is, by the first means that tells them all apart.
 * @param {Element[]} twins
 */
function placesOf(twins) {
  /** @type {(lead: string, text: string) => string} */
  const quoted = (lead, text) => /\S/.test(text) ? `${lead} "${collapse(text)}"` : '';
  /** @type {((element: Element) => string)[]} */
  const means = [
    element => quoted('under', shorten(headingAbove(element), 40)),
    element => quoted('after', collapse(textBeside(element, 200, true, () => true).trim().split('\n').at(-1) ?? '').split(' ').slice(-5).join(' ')),
    element => {
      const {x, y} = element.getBoundingClientRect();
      return `${Math.round(y + scrollY)}px down and ${Math.round(x + scrollX)}px across`;
    },
  ];
  return means.map(placeOf => twins.map(placeOf)).find(places => places.every(Boolean) && new Set(places).size === twins.length) ?? [];
}

/** @param {{earlier: number}} order how many of them earlier frames have */
function explainRivals({earlier}) {
  forgetPage();
  const {elements} = offered;
  setMarks(elements.slice(0, MOST_MARKED).map((element, index) => targetMark(element, `nth: ${earlier + index + 1}`)));
  const described = elements.slice(0, MOST_DESCRIBED);
  const rivals = described.map((element, index) => {
    const option = elements.length < 100 || index < 2 ? optionToPick(element, elements.slice(0, 100)) : undefined;
    const description = describe(element), twins = option ? [] : described.filter(other => describe(other) === description);
    const place = twins.length > 1 && placesOf(twins)[twins.indexOf(element)];
    return {description: place ? `${description}, ${place}` : description, option};
  });
  return {rivals, count: elements.length};
}
