// What a login keeps in the page.

/** @typedef {{local: Record<string, string>, session: Record<string, string>}} Stored */

/** @param {Storage} storage keys such as "length" hide behind its own properties */
function itemsOf(storage) {
  const keys = Array.from({length: storage.length}, (_, index) => storage.key(index) ?? '');
  // Compressed values hold halves of surrogate pairs, which cross whole only as escapes.
  return Object.fromEntries(keys.map(key => [key, JSON.stringify(storage.getItem(key))]));
}

function readStorage() {
  return {local: itemsOf(localStorage), session: itemsOf(sessionStorage)};
}

/** @param {Stored} stored */
function writeStorage({local, session}) {
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.parse(value));
  for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, JSON.parse(value));
  return {};
}
