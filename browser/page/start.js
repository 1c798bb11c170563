// The one function through which the runner calls into a frame.

/** @type {Record<string, (...given: any[]) => unknown>} */
const CALLS = {
  adoptFrame: (frame, owner) => !!frameOwners.set(frame, owner),
  afterInput, aim, chooseOptions, cover, dismissQuestion, explainMissing, explainRivals, focusSearch, holdGroup, lift,
  listState, optionsToToggle, pageChange, readyForPicture, scrollPage, setPicker, settleAndAnswer, tagsBeside, takeFocus, uncover,
  boxOfChosen, loadLazyContent, placeOfFrame, readyChosenForPicture, scrollBack, showOverlay,
  afterKeyInBox, noteDelivery, pressVerdict, watchKeys,
  boxOfFirstMark, drawOutlines, removeOutlines,
  leadsToSecondPage, listTables, moveClock, nextFrame, pressPagerLink, scrollAway, scrollOn, readStorage, writeStorage,
};

/** Results cross as JSON text, which is much quicker than the protocol's own copying of objects. */
function start() {
  listenForProgress();
  listenForInput();
  return async (/** @type {string} */ name, /** @type {any[]} */ ...given) => {
    if (name === 'chosenElement') return chosen;
    if (name === 'observe') return observe(given[0]);
    return JSON.stringify(await CALLS[name](...given) ?? null);
  };
}
