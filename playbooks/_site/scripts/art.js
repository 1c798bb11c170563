// Draws a plant in its pot. Each shape grows upwards from the origin, in two shades of green.

const BACKDROPS = ['#e6efe0', '#f6e9dc', '#e0ecee', '#f5efd6', '#f3e3e1'];
const POTS = ['#c9764f', '#fffdf7', '#3f5663', '#dba95b', '#d99a8b', '#8d9c8a', '#b8603f'];
const GREENS = [
  ['#2f6b4a', '#4f9164'],
  ['#3d7a4f', '#74ad6b'],
  ['#27594d', '#468671'],
];
const PETALS = ['#ffffff', '#e2574c', '#d98bc0', '#8a6bc4'];

function repeat(count, draw) {
  return Array.from({ length: count }, (_, index) => draw(index)).join('');
}

function leaf(length, width, transform = '') {
  const curve = `C${-width} ${-length * 0.2} ${-width * 0.7} ${-length * 0.7} 0 ${-length}`;
  const back = `C${width * 0.7} ${-length * 0.7} ${width} ${-length * 0.2} 0 0`;
  return `<path d="M0 0${curve}${back}" transform="${transform}"/>`;
}

function stem(length, width = 2) {
  return `<rect x="${-width / 2}" y="${-length}" width="${width}" height="${length}" rx="${width / 2}"/>`;
}

/** Spreads `count` shoots over an angle. `draw` is given a length, which is shorter towards the sides. */
function fan(count, angle, height, greens, draw) {
  return repeat(count, (index) => {
    const side = index / (count - 1) - 0.5;
    const length = height * (1 - Math.abs(side) * 0.5 - (index % 2) * 0.12);
    return `<g transform="rotate(${side * angle})" fill="${greens[index % 2]}">${draw(length)}</g>`;
  });
}

function frond(length) {
  const pair = (index) =>
    [-58, 58].map((turn) =>
      leaf(17 - index, 4, `translate(0 ${(-length * (index + 3)) / 12}) rotate(${turn})`),
    );
  return stem(length, 1.5) + repeat(10, (index) => pair(index).join(''));
}

function bloom(length, colour) {
  const petals = repeat(5, (index) => `<circle cy="-7" r="6" transform="rotate(${index * 72})"/>`);
  const head = `<g fill="${colour}">${petals}</g><circle r="4" fill="#f0c24b"/>`;
  return `${stem(length)}<g transform="translate(0 ${-length})">${head}</g>`;
}

const SHAPES = {
  blade: (greens) => fan(7, 56, 116, greens, (length) => leaf(length, 13)),
  broad: (greens) =>
    fan(5, 104, 64, greens, (length) => stem(length + 4) + leaf(50, 30, `translate(0 ${-length})`)),
  cactus: ([dark, light]) => `
    <path d="M0-34h-16q-12 0-12-12v-24M0-50h16q12 0 12-12v-20" fill="none" stroke="${dark}" stroke-width="15"
      stroke-linecap="round"/><g fill="${light}" transform="translate(0 10)">${stem(116, 27)}</g>`,
  fern: (greens) => fan(7, 130, 104, greens, frond),
  flower: (greens, id) =>
    fan(3, 44, 94, greens, (length) => bloom(length, PETALS[Math.floor(id / 8) % PETALS.length])) +
    fan(5, 130, 66, greens, (length) => leaf(length, 19)),
  rosette: (greens) => fan(9, 150, 84, greens, (length) => leaf(length, 14)),
  round: (greens) => fan(7, 136, 88, greens, (length) => `${stem(length)}<circle cy="${-length}" r="14"/>`),
  tree: (greens) => {
    const place = (index) =>
      `translate(0 ${-20 - index * 9}) rotate(${(index % 2 ? 1 : -1) * (74 - index * 8)})`;
    const leaves = repeat(
      8,
      (index) => `<g fill="${greens[index % 2]}">${leaf(46 - index, 19, place(index))}</g>`,
    );
    return `<g fill="#75573c">${stem(86, 4)}</g>${leaves}`;
  },
};

export function drawPlant({ id, shape }) {
  const pick = (choices) => choices[id % choices.length];
  return `
    <svg viewBox="-120 -130 240 190" aria-hidden="true">
      <rect x="-120" y="-130" width="240" height="190" fill="${pick(BACKDROPS)}"/>
      <ellipse cy="44" rx="42" ry="5" opacity=".1"/>
      ${SHAPES[shape](pick(GREENS), id)}
      <path d="M-30-4h60v11h-3l-5 37h-44l-5-37h-3z" fill="${pick(POTS)}"/>
      <path d="M-27 7h54l-.5 4h-53z" opacity=".12"/>
    </svg>`;
}
