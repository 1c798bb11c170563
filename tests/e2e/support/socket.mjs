// As much of a WebSocket as tests need, which Node 18 lacks: messages of JSON, under 64 kB each.
import { createHash } from 'node:crypto';
import { on, once } from 'node:events';
import { request } from 'node:http';

async function* messagesOf(socket, head) {
  let bytes = head;
  const chunks = on(socket, 'data');

  for (;;) {
    const isLong = (bytes[1] & 127) === 126;
    const start = (isLong ? 4 : 2) + (bytes[1] & 128 ? 4 : 0);
    const end = start + (isLong && bytes.length >= 4 ? bytes.readUInt16BE(2) : bytes[1] & 127);
    if (bytes.length < end) {
      const { value } = await Promise.race([chunks.next(), socket.ended]);
      if (!value) return;
      bytes = Buffer.concat([bytes, value[0]]);
      continue;
    }
    if ((bytes[0] & 15) !== 1) return;
    const mask = bytes[1] & 128 ? bytes.subarray(start - 4, start) : [];
    yield JSON.parse(bytes.subarray(start, end).map((byte, index) => byte ^ mask[index % 4]));
    bytes = bytes.subarray(end);
  }
}

/** Gives {send(message), next(), close()}. `next` gives undefined once the other end has hung up. */
function wrap(socket, head, isClient) {
  const messages = messagesOf(socket, head);

  socket.on('error', () => {});
  socket.ended = new Promise((resolve) => socket.on('end', () => resolve({})).on('close', () => resolve({})));
  function send(message) {
    const body = Buffer.from(JSON.stringify(message));
    const length = body.length < 126 ? [body.length] : [126, body.length >> 8, body.length & 255];
    if (isClient) length[0] |= 128;
    socket.write(Buffer.concat([Buffer.from([0x81, ...length, ...(isClient ? [0, 0, 0, 0] : [])]), body]));
  }
  return { send, next: async () => (await messages.next()).value, close: () => socket.destroy() };
}

/** Rejects if the other end refuses. */
export async function openSocket(url, headers = {}) {
  const upgrade = { Connection: 'Upgrade', Upgrade: 'websocket', 'Sec-WebSocket-Version': 13, 'Sec-WebSocket-Key': btoa('sixteen letters!') };
  const asking = request(url.replace('ws', 'http'), { headers: { ...upgrade, ...headers } }).end();

  asking.on('response', ({ statusCode }) => asking.destroy(new Error(`refused with ${statusCode}`)));
  const [, socket, head] = await once(asking, 'upgrade');
  return wrap(socket, head, true);
}

/** For the arguments of an HTTP server's `upgrade` event. */
export function acceptSocket({ headers }, socket, head) {
  const accept = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');

  socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
  return wrap(socket, head, false);
}
