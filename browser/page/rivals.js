// How to tell apart several things that match equally well. Only a failing step pays for this.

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

/** @type {(heading: Element, element: Element) => boolean} a sidebar comes first in many pages, and is over nothing else */
function sharesColumn(heading, element) {
  const column = (parentOf(heading) ?? heading).getBoundingClientRect(), {left, right} = element.getBoundingClientRect();
  return column.left <= right && column.right >= left;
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
    element => quoted('under', shorten(headingAbove(element, heading => sharesColumn(heading, element)), 40)),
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
  const {targets: [target] = [], purpose = 'click'} = offered.question;
  const hidden = purpose === 'click' && !elements.some(isControl) ? hiddenWords(target).filter(words => closest(words, isPressed)) : [];
  return {rivals, count: elements.length, hidden: hidden.length ? `there is also a link or button with these words: ${sayHidden(hidden, purpose, 'on the page')}` : undefined};
}
