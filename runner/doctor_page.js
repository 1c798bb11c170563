// What `callsheet doctor` runs in a blank page.

/** Writes a line for the screenshot, and tells which of the samples the browser has a font for. */
function drawSamples(/** @type {string[]} */ samples) {
  const drawn = (/** @type {string} */ text) => {
    const canvas = Object.assign(document.createElement('canvas'), {width: 48, height: 48});
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.font = '32px sans-serif';
    pen.fillText(text, 4, 36);
    return canvas.toDataURL();
  };
  // No font has the last code point, so it shows how a missing letter is drawn.
  const missing = [drawn(''), drawn('\u{10ffff}')];

  document.body.style.cssText = 'font: 32px sans-serif; padding: 1em; border-left: 8px solid teal';
  document.body.textContent = `callsheet doctor: ${samples.join(' ')}`;
  return samples.map(sample => !missing.includes(drawn(sample)));
}
