// Finding the runner, and proving the key to each other. transport/extension/pairing.c is the other half.

/** @typedef {{port: number, key: string}} Pairing */

const PATIENCE_MS = 5000;

/** @type {(bytes: ArrayBuffer | Uint8Array) => string} */
const toHex = bytes => Array.from(new Uint8Array(bytes), byte => byte.toString(16).padStart(2, '0')).join('');
/** @type {(hex: string) => Uint8Array<ArrayBuffer>} */
const fromHex = hex => Uint8Array.from(hex.match(/../g) ?? [], pair => parseInt(pair, 16));
/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
const bytesOf = text => new TextEncoder().encode(text);

/** @returns {Promise<Pairing>} */
export async function readPairing() {
  return (await fetch('pairing.json', {cache: 'no-store'})).json();
}

/**
 * Gives the word by which the runner that has the port now is known, if there is one. This is plain HTTP, because
 * Chromium holds back the WebSockets of one that has had many fail, and lists each failure as an error of the extension.
 * @param {Pairing} pairing
 */
export function askTenure({port}) {
  const options = /** @type {const} */ ({credentials: 'omit', cache: 'no-store', redirect: 'error'});
  return fetch(`http://127.0.0.1:${port}/`, {...options, signal: AbortSignal.timeout(PATIENCE_MS)})
    .then(answer => answer.text()).then(page => /[0-9a-f]{64}/.exec(page)?.[0], () => undefined);
}

/** @type {(socket: WebSocket) => Promise<any>} */
function nextMessage(socket) {
  return new Promise((resolve, reject) => {
    socket.onmessage = ({data}) => resolve(data);
    socket.onclose = reject;
    setTimeout(reject, PATIENCE_MS);
  }).then(JSON.parse);
}

/**
 * Gives a socket to a runner that has the key, or else nothing.
 * @param {Pairing} pairing
 * @param {string} tenure a runner with another has come since, and whatever had the port before may stand in between
 */
export async function pair({port, key}, tenure) {
  const secret = await crypto.subtle.importKey('raw', bytesOf(key), {name: 'HMAC', hash: 'SHA-256'}, false, ['sign', 'verify']);
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`);
  const challenge = toHex(crypto.getRandomValues(new Uint8Array(32)));

  try {
    const theirs = (await nextMessage(socket)).challenge;
    if (!theirs.startsWith(tenure)) throw new Error('the port has changed hands');
    /** @type {(side: string) => Uint8Array<ArrayBuffer>} */
    const claim = side => bytesOf(`${side} ${port} ${theirs} ${challenge}`);
    socket.send(JSON.stringify({challenge, proof: toHex(await crypto.subtle.sign('HMAC', secret, claim('extension')))}));
    const {proof} = await nextMessage(socket);
    if (await crypto.subtle.verify('HMAC', secret, fromHex(proof), claim('runner'))) return socket;
  } catch {
    // Whatever listens there is no runner of this person's.
  }
  socket.close();
}
