// The way to the runner that is connected, if one is.

/** @type {WebSocket | undefined} */
let socket;

/** @param {WebSocket | undefined} paired */
export function useSocket(paired) {
  socket = paired;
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

export function hangUp() {
  socket?.close();
}

/** For a call on a tab, a window or a download, any of which the person may have closed meanwhile. */
export function unlessGone() {}
