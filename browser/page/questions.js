// What the runner can ask of a frame. The page gives facts, and the runner judges those of all frames together.

/**
 * @typedef {object} Question
 * @property {string} about a key of ANSWERS
 * @property {Target[]} [targets]
 * @property {string} [purpose]
 * @property {string} [read] a key of READINGS, for each match
 * @property {string} [attribute]
 * @property {Recipe} [recipe]
 * @property {boolean} [inside]
 * @property {(Target | null)[]} [dismiss] what the runner wants to hear of, if it is there
 * @property {Parameters<typeof aim>[0]} [aim] what the runner will ask next, should there be one match
 * @property {string} [known] the last answer, which is not to be given again
 */

const MOST_DESCRIBED = 8;
const RECHECK_DELAY = 100;
const WAKING_EVENTS = ['transitionend', 'animationend', 'input', 'change', 'focusin', 'load', 'toggle', 'hashchange', 'popstate'];

/** @type {Map<string, Element>} the element that holds each child frame */
const frameOwners = new Map();

/** The matches of the last answer, which the runner picks from by number. */
let offered = {elements: /** @type {Element[]} */ ([]), question: /** @type {Question} */ ({about: ''})};

/** @type {Element | null | undefined} */
let lastFilledForm;

/** @type {Record<string, (element: Element, question: Question) => unknown>} */
const READINGS = {
  text: element => collapse(plain(isField(element) ? valueOf(element) ?? '' : element instanceof HTMLOptionElement ? element.label : shownText(element))),
  values: element => element instanceof HTMLSelectElement ? [valueOf(element), element.value] : [valueOf(element)],
  attribute: (element, {attribute = ''}) => element.getAttribute(attribute),
  disabled: isDisabled,
  checked: element => isChecked(element) ?? null,
  focused: element => holds(element, focusedElement()),
  empty: element => !/\S/.test(plain(valueOf(element) ?? shownText(element, 20))),
};

/** @type {(element: Element, read: string, question: Question, value?: string) => unknown} a value beside a label may be part of an element */
function readMatch(element, read, question, value) {
  if (value !== undefined && read === 'text') return plain(value);
  return value !== undefined && read === 'empty' ? !value : READINGS[read](element, question);
}

/** @type {(match: Match, target: Target) => {hasValue?: boolean, isLabel?: boolean}} whoever reads a label may mean its value */
function asLabel({element, seed}, {text = ''}) {
  const pair = seed && pairAt({element, seed, fit: EXACT, strength: BY_TEXT}, needleFor('words', text));
  return pair ? {hasValue: true, isLabel: pair.isLabel} : {};
}

/** @param {Element} element */
function realAddressOf(element) {
  const link = element.closest('a[href]');
  return link instanceof HTMLAnchorElement && !/^\s*(#!?\s*$|javascript:|$)/i.test(link.getAttribute('href') ?? '') ? link.href : null;
}

/** @param {Element} element */
const formOf = element => /** @type {HTMLInputElement} */ (element).form ?? element.closest('form');

/** @type {(elements: Element[], target: Target, purpose: string) => Element[]} */
function breakTie(elements, target, purpose) {
  if (elements.length < 2 || target.nth || purpose !== 'click' || !isByWords(target)) return elements;
  const own = lastFilledForm ? elements.filter(element => roleOf(element) === 'button' && formOf(element) === lastFilledForm) : [];
  if (own.length === 1) return own;
  const pressed = elements.filter(element => !isTicked(element));
  return pressed.length ? pressed : elements;
}

/** @param {Question} question */
function searchFor({purpose = 'click', inside}) {
  return {purpose, inside, found: /** @type {Set<string>} */ (new Set())};
}

/** @type {Record<string, (question: Question) => {answer: object, elements?: Element[]}>} */
const ANSWERS = {
  sizes: () => ({answer: sizesIfReady()}),
  target(question) {
    const {targets = [], read} = question, search = searchFor(question);
    const {matches, target = targets[0]} = findFirst(targets, search);
    const elements = breakTie(matches.map(match => match.element), target, search.purpose);
    const address = elements.length ? realAddressOf(elements[0]) : null;
    const answer = {
      count: elements.length,
      alternative: targets.indexOf(target),
      rank: matches[0]?.rank,
      address: address && elements.every(element => realAddressOf(element) === address) ? address : undefined,
      values: read && elements.map((element, index) => readMatch(element, read, question, matches[index].value)),
      ...read === 'text' && target.by === 'words' && matches.length === 1 ? asLabel(matches[0], target) : {},
      found: [...search.found],
    };
    return {answer, elements};
  },
  seen(question) {
    const each = (question.targets ?? []).map(target => {
      const search = searchFor(question);
      return {count: findAll(target, search).length, found: [...search.found]};
    });
    return {answer: {each}};
  },
  focus({purpose}) {
    // Keys go to the page itself when nothing in it has the focus.
    const element = focusedElement() ?? (purpose === 'keys' ? document.body : null);
    const isHere = !!element && !element.matches('iframe, frame') && (document.hasFocus() || window === top);
    return {answer: {count: +isHere, rank: +!document.hasFocus(), found: ['within', 'near']}, elements: isHere ? [element] : []};
  },
  rows: ({recipe}) => ({answer: readRows(/** @type {Recipe} */ (recipe))}),
  page: () => ({answer: {title: collapse(plain(document.title)), url: location.href}}),
};

/**
 * Which child frames are to be searched too, and whether `within` has already been met by them as a whole.
 * @param {Question} question
 */
function framesFor({targets = [], inside}) {
  const states = /** @type {Record<string, string>} */ ({});
  const scoped = targets.find(target => target.within);
  const inScope = frameOwners.size && scoped && !inside ? scopeOf(scoped, searchFor({about: ''})) : () => inside;
  for (const [frame, owner] of frameOwners) {
    if (!owner.isConnected) frameOwners.delete(frame);
    else if (isShown(owner) && isInFront(owner)) states[frame] = inScope(owner) ? 'inside' : 'shown';
  }
  return states;
}

/** @param {Question} question */
function nuisanceIn({dismiss = []}) {
  const index = dismiss.findIndex(target => target && findAside([target], 'click').elements.some(element => !isDisabled(element)));
  return index < 0 ? undefined : index;
}

/** @param {Question} question */
function answerNow(question) {
  forgetPage();
  try {
    const {answer, elements = []} = ANSWERS[question.about](question);
    return {text: JSON.stringify({...answer, frames: framesFor(question), nuisance: nuisanceIn(question)}), elements};
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return {text: JSON.stringify({mistake: error.message.replace(/^Failed to execute .*?: /, '')}), elements: []};
  }
}

/** @type {(() => void) | undefined} ends the wait of the question that is open */
let dismiss;

/**
 * Resolves when the page may have changed. Style sheets and layout change things without telling, hence the timer.
 * @returns {Promise<boolean>} false if the question has been dismissed
 */
function pageChange() {
  return new Promise(resolve => {
    const stop = new AbortController(), observer = new MutationObserver(() => end(true));
    const timer = setTimeout(() => end(true), RECHECK_DELAY);
    /** @param {boolean} goesOn */
    function end(goesOn) {
      clearTimeout(timer);
      observer.disconnect();
      stop.abort();
      resolve(goesOn);
    }
    for (const root of rootsOf(document)) observer.observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
    for (const type of WAKING_EVENTS) addEventListener(type, () => end(true), {capture: true, signal: stop.signal});
    dismiss = () => end(false);
  });
}

let questionsAsked = 0;

function dismissQuestion() {
  questionsAsked++;
  dismiss?.();
}

/**
 * Answers as soon as the answer is not the known one.
 * @param {Question} question
 */
async function observe(question) {
  dismissQuestion();
  for (const turn = questionsAsked; turn === questionsAsked;) {
    const start = performance.now(), {text, elements} = answerNow(question), cost = performance.now() - start;
    if (text !== question.known) {
      offered = {elements, question};
      return text;
    }
    const change = pageChange();
    // A large page that keeps changing is left most of the time for its own work.
    await Promise.all([change, cost > 2 ? pause(Math.min(2 * cost, 500)) : null]);
  }
  return question.known;
}

/**
 * Saves a step the round trips for its question and its aim. A page that was still loading will be asked to settle
 * once more, and a call that the runner has given up must not disturb a later one, so neither gets an answer.
 * @param {{patience: Patience, question?: Question}} order
 */
async function settleAndAnswer({patience, question}) {
  const settling = settle(patience), calls = settlings + questionsAsked, settled = await settling;
  if (!question || settled.pending.length || LOAD_LABEL in settled.waited || calls !== settlings + questionsAsked) return settled;
  const answer = await observe(question);
  const aimed = question.aim && offered.elements.length === 1 ? await aim(question.aim, true) : undefined;
  return {...settled, answer: !aimed || aimed.again || aimed.obstacle ? answer : JSON.stringify({...JSON.parse(answer ?? ''), aimed})};
}
