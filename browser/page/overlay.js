// What a worker tab shows a person. The browser itself keeps their input out, so this is only a picture.

/** @typedef {{active?: boolean, transparency?: number, text?: string, progress?: any, data?: any}} Overlay */

/** @type {Overlay} */
let overlay = {};

/** @type {Element | undefined} */
let overlayLayer;

/** @type {(progress: any) => number} from 0 to 1, or NaN where it is only a text */
function shareDone(progress) {
  const share = progress?.total ? progress.current / progress.total : parseFloat(progress);
  return Number.isNaN(Number(String(progress?.total ?? progress).replace(/%$/, ''))) ? NaN : share > 1 || /%$/.test(progress) ? share / 100 : share;
}

/** @type {(data: any) => string[]} */
function linesOf(data) {
  if (data === undefined) return [];
  if (typeof data !== 'object') return [String(data)];
  return Object.entries(data).map(([name, value]) => `${Array.isArray(data) ? '' : `${name}: `}${typeof value === 'object' ? JSON.stringify(value) : value}`);
}

/** @param {boolean} shown false while a picture is taken */
function drawOverlay(shown) {
  overlayLayer?.remove();
  if (!shown || !overlay.active || !document.documentElement) return;
  const {layer, inside} = addLayer(`position: fixed; inset: 0; display: grid; place-content: center; background: rgb(0 0 0 / ${overlay.transparency})`);
  const card = inside.appendChild(document.createElement('div')), share = shareDone(overlay.progress);
  card.style.cssText = 'display: grid; gap: 10px; padding: 20px 28px; max-width: 70vw; border-radius: 12px; background: #1f2328; color: white; font: 15px system-ui';
  card.appendChild(document.createElement('b')).textContent = overlay.text ?? '';
  if (!Number.isNaN(share)) Object.assign(card.appendChild(document.createElement('progress')), {value: share}).style.width = '100%';
  for (const line of [...Number.isNaN(share) ? linesOf(overlay.progress) : [], ...linesOf(overlay.data)]) {
    card.appendChild(document.createElement('div')).textContent = line;
  }
  overlayLayer = layer;
}

/** @param {Overlay} wanted */
function showOverlay(wanted) {
  overlay = wanted;
  drawOverlay(true);
  // A new document has no root to draw in yet.
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', () => drawOverlay(true), {once: true});
  return {};
}
