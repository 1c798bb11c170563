import { inflateSync } from 'node:zlib';

function predicted(filter, left, above, corner) {
  const nearest = [left, above, corner].sort((one, other) => Math.abs(left + above - corner - one) - Math.abs(left + above - corner - other));
  return [0, left, above, (left + above) >> 1, nearest[0]][filter];
}

/** Reads an 8-bit RGB or RGBA picture, and gives {width, height, at(x, y)}, where `at` gives "red,green,blue". */
export function decodePng(file) {
  const [width, height, channels] = [file.readUInt32BE(16), file.readUInt32BE(20), file[25] === 6 ? 4 : 3];
  const chunks = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT') chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  const bytes = inflateSync(Buffer.concat(chunks));
  const stride = width * channels + 1;
  for (let row = 0; row < bytes.length; row += stride) {
    for (let at = row + 1; at < row + stride && bytes[row]; at++) {
      const hasLeft = at - row > channels;
      bytes[at] += predicted(bytes[row], hasLeft ? bytes[at - channels] : 0, bytes[at - stride] ?? 0, (hasLeft && bytes[at - stride - channels]) || 0);
    }
  }
  return { width, height, at: (x, y) => [...bytes.subarray(y * stride + 1 + x * channels).subarray(0, 3)].join() };
}
