/* Pictures, which follow the scripts in the file and are decoded only as they come into view. */

const viewer = /** @type {HTMLDialogElement} */ (byId('viewer'));

/** @param {string | undefined} path @returns {string | undefined} */
function pictureData(path) {
  const holder = document.getElementById(`picture:${path}`);
  // Until something follows the element, the browser may have read only part of it.
  if (!holder?.nextSibling) return undefined;
  if (path && 'beside' in holder.dataset) return fileAddress(path);
  return holder.dataset.sameAs ? pictureData(holder.dataset.sameAs) : holder.textContent ?? undefined;
}

/** @param {HTMLImageElement} image */
function giveUp(image) {
  (image.closest('button') ?? image).replaceWith(image.alt && make('p', 'quiet', 'The picture is missing.'));
}

/** @param {HTMLImageElement} image */
function load(image) {
  const data = pictureData(image.dataset.path);
  if (data) Object.assign(image, {src: data, onerror: () => giveUp(image)});
  else if (document.readyState === 'loading') setTimeout(load, 100, image);
  else giveUp(image);
}

const pictureWatcher = new IntersectionObserver(entries => {
  for (const {target} of entries.filter(entry => entry.isIntersecting)) {
    pictureWatcher.unobserve(target);
    load(/** @type {HTMLImageElement} */ (target));
  }
}, {rootMargin: '800px'});

/** @param {string} path @param {string} className @param {string} alt */
function lazyImage(path, className, alt) {
  const image = Object.assign(make('img', className), {alt});
  image.dataset.path = path;
  pictureWatcher.observe(image);
  return image;
}

/** The pictures that the arrow keys go through. @type {HTMLImageElement[]} */
let viewed = [];
let viewedIndex = 0;

/** @param {number} index */
function view(index) {
  if (!viewed[index]) return;
  const {alt, dataset} = viewed[viewedIndex = index];
  Object.assign(viewer.getElementsByTagName('img')[0], {src: pictureData(dataset.path) ?? '', alt});
  byId('caption').textContent = visible(dotted(alt, viewed.length > 1 && `${index + 1} of ${viewed.length} · ← →`));
}

/** @param {string} path @param {string} alt */
function picture(path, alt) {
  const image = lazyImage(path, '', alt), button = make('button', 'picture', image);
  button.addEventListener('click', () => {
    viewed = [...(button.closest('.film, .comparison') ?? button).getElementsByTagName('img')];
    view(viewed.indexOf(image));
    viewer.showModal();
  });
  return button;
}
