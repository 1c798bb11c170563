// The runner asks how things stand without waiting to hear that its input has arrived, so the question waits here.

/** @typedef {{type: string | null, count: number}} Ending the event that completes the input, and how many of its type it takes */

const ENDINGS = ['pointerdown', 'pointerup', 'keyup'];

/** @type {Map<string | null, number>} how many of each have come since the last watch ended */
const endingsSeen = new Map();

/** @type {{ending: Ending, resolve: (value?: unknown) => void} | undefined} */
let awaitedDelivery;

/** @param {Event} event */
function countEnding({isTrusted, type}) {
  // A release with no press before it is a person's.
  if (!isTrusted || (type === 'pointerup' && press?.verdict === 'none')) return;
  endingsSeen.set(type, (endingsSeen.get(type) ?? 0) + 1);
  checkDelivery();
}

async function checkDelivery() {
  const awaited = awaitedDelivery;
  if (!awaited || (endingsSeen.get(awaited.ending.type) ?? 0) < awaited.ending.count) return;
  await nextTask();
  // Firefox runs tasks while a dialog is open, in the middle of the event that has opened it.
  if (!askHook().items.some(item => item.name === 'dialog')) awaited.resolve();
}

/** @param {Ending} ending */
function delivery(ending) {
  return new Promise(resolve => {
    awaitedDelivery = {ending, resolve};
    checkDelivery();
  });
}

/** The browser has dealt with the input, wherever it went. */
function noteDelivery() {
  awaitedDelivery?.resolve();
  awaitedDelivery = undefined;
}
