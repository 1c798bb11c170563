// The areas of an image map, which have no boxes of their own.

/** @param {HTMLAreaElement} area */
function pictureOf(area) {
  const map = area.closest('map'), root = /** @type {ParentNode} */ (area.getRootNode());
  return map && [...root.querySelectorAll('img')].find(image => [map.name, map.id].some(name => name && image.useMap === `#${name}`) && isShown(image));
}

/**
 * Thin strips across a polygon, since the middle of one may lie outside it.
 * @type {(numbers: number[]) => Edges[]}
 */
function stripsAcross(numbers) {
  const corners = numbers.flatMap((y, index) => index % 2 ? {x: numbers[index - 1], y} : []);
  const top = Math.min(...corners.map(({y}) => y)), bottom = Math.max(...corners.map(({y}) => y));
  return [0.5, 0.25, 0.75].map(share => top + share * (bottom - top)).flatMap(y => {
    const crossings = corners.flatMap((from, index) => {
      const to = corners[(index + 1) % corners.length];
      return from.y > y === to.y > y ? [] : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    }).sort((one, other) => one - other);
    return crossings.flatMap((right, index) => index % 2 ? {left: crossings[index - 1], right, top: y - 1, bottom: y + 1} : []);
  });
}

/** @type {(area: HTMLAreaElement) => Edges[]} from the picture's corner */
function shapeOf(area) {
  const shape = area.shape.toLowerCase(), numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number), [x, y, third, fourth] = numbers;
  if (shape === 'default') return [{left: 0, top: 0, right: Infinity, bottom: Infinity}];
  if (shape.startsWith('poly')) return stripsAcross(numbers);
  if (shape.startsWith('circ')) return [{left: x - third, top: y - third, right: x + third, bottom: y + third}];
  return [{left: Math.min(x, third), top: Math.min(y, fourth), right: Math.max(x, third), bottom: Math.max(y, fourth)}];
}

/** @type {(area: HTMLAreaElement) => Edges[]} */
function boxesOfArea(area) {
  const whole = pictureOf(area)?.getBoundingClientRect();
  if (!whole) return [];
  return shapeOf(area).map(({left, top, right, bottom}) =>
    overlap(whole, {left: whole.x + left, top: whole.y + top, right: whole.x + right, bottom: whole.y + bottom})).filter(hasArea);
}

/** @type {(area: HTMLAreaElement, how: ScrollIntoViewOptions) => void} */
function scrollToArea(area, how) {
  pictureOf(area)?.scrollIntoView(how);
  const [box] = boxesOfArea(area);
  if (!box || hasArea(overlap(box, windowEdges()))) return;
  const {x, y} = middleOf(box);
  scrollBy({left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant'});
}
