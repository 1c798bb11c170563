// The library's side of clock.js.

/**
 * Resolves once clock.js has run the timers that fall due.
 * @param {{order: string}} move
 */
function moveClock({order}) {
  tellHookOfInput();
  return new Promise(resolve => {
    performance.addEventListener('callsheet-clock-moved', () => resolve({}), {once: true});
    // A frame that may run no scripts has no clock.
    if (performance.dispatchEvent(new CustomEvent('callsheet-clock', {detail: order, cancelable: true}))) resolve({});
  });
}
