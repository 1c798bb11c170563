// Every search needs the few elements that have a naming attribute, and finding them takes a look at all the others.
// So on a large page they are found once, and an observer keeps the list up to date.

const LARGE_PAGE = 3000;
const MOST_RECORDS = 200;

/** @type {{elements: Set<Element>, observer: MutationObserver, records: MutationRecord[]} | undefined} */
let kept;

/**
 * A page that changes wholesale is cheaper to search anew than to follow.
 * @param {MutationRecord[]} records
 */
function noteChanges(records) {
  if (kept && kept.records.length + records.length <= MOST_RECORDS) {
    kept.records.push(...records);
  } else {
    kept?.observer.disconnect();
    kept = undefined;
  }
}

/** @param {MutationRecord} record */
function namedThrough({type, target, addedNodes}) {
  if (type === 'attributes') return [/** @type {Element} */ (target)];
  return [...addedNodes].flatMap(node => node instanceof Element ? [node, ...node.querySelectorAll(NAMED_BY_ATTRIBUTE)] : []);
}

/** @returns {Element[]} those of the document that match NAMED_BY_ATTRIBUTE, in no order */
function namedInDocument() {
  if (kept) noteChanges(kept.observer.takeRecords());
  if (kept) {
    const candidates = new Set([...kept.elements, ...kept.records.splice(0).flatMap(namedThrough)]);
    const elements = [...candidates].filter(element => document.contains(element) && element.matches(NAMED_BY_ATTRIBUTE));
    kept.elements = new Set(elements);
    return elements;
  }
  const elements = [...document.querySelectorAll(NAMED_BY_ATTRIBUTE)];
  if (document.getElementsByTagName('*')[Math.max(LARGE_PAGE, 10 * elements.length)]) {
    kept = {elements: new Set(elements), observer: new MutationObserver(noteChanges), records: []};
    kept.observer.observe(document, {subtree: true, childList: true, attributeFilter: [...NAMING_ATTRIBUTES, 'aria-labelledby']});
  }
  return elements;
}
