// The way to the runner that is connected, if one is.

/** @type {WebSocket | undefined} */
let socket;
/** @type {(value?: unknown) => void} */
let end = () => {};

/**
 * Resolves when either side has hung up, which the runner may have done already.
 * @param {WebSocket} paired
 */
export function useSocket(paired) {
  socket = paired;
  return new Promise(resolve => (isConnected() ? (end = paired.onclose = resolve) : resolve(undefined)));
}

export function isConnected() {
  return socket?.readyState === WebSocket.OPEN;
}

/** @param {object} message */
export function send(message) {
  if (isConnected()) socket?.send(JSON.stringify(message));
}

/**
 * The runner reads no further than the method of an event that it has no use for, so that comes first.
 * @type {(method: string, params: unknown, sessionId?: string) => void}
 */
export function tell(method, params, sessionId) {
  send({method, params, sessionId});
}

/** The browser would wait for the runner to answer, which one that is suspended does not. */
export function hangUp() {
  socket?.close();
  end();
}

/** For a call on a tab, a window or a download, any of which the person may have closed meanwhile. */
export function unlessGone() {}
