/**
 * The browser's half of ferry.c. `this` is a file field that is in no document, and holds the files that cross.
 * @this {HTMLInputElement & {parts: Blob[][], fieldWasInPage: boolean}}
 * @param {string} task
 * @param {any[]} given
 */
// eslint-disable-next-line no-unused-vars -- the protocol takes a bare declaration, and calls it
function ferry(task, ...given) {
  const files = [...this.files ?? []];

  /** @type {Record<string, (...given: any[]) => unknown>} */
  const tasks = {
    /** Here `this` is still the page's field. One that only opens a chooser may never be in the page. */
    begin: () => Object.assign(document.createElement('input'), {type: 'file', multiple: true, parts: [], fieldWasInPage: this.isConnected}),

    /** A blob's bytes are kept outside the page's process. */
    add: (/** @type {number} */ index, /** @type {string} */ base64) => {
      const text = atob(base64), bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      (this.parts[index] ??= []).push(new Blob([bytes]));
    },

    give: async (/** @type {HTMLInputElement} */ field, /** @type {{name: string, lastModified: number}[]} */ facts) => {
      const chosen = new DataTransfer();
      for (const [index, {name, lastModified}] of facts.entries()) {
        const {type} = files[index], file = new File(this.parts[index] ?? [], name, {type, lastModified});
        // A blob for which there was no room tells only when it is read.
        await file.slice(-1).arrayBuffer();
        chosen.items.add(file);
      }
      this.parts = [];
      if (this.fieldWasInPage && !field.isConnected) return false;
      field.files = chosen.files;
      // The hook passes over events that a script makes, and would not wait for what these lead to.
      performance.dispatchEvent(new CustomEvent('callsheet-input'));
      field.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
      field.dispatchEvent(new Event('change', {bubbles: true}));
      return true;
    },

    read: (/** @type {number} */ start, /** @type {number} */ length) => new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(files[0].slice(start, start + length));
    }),

    /** Nothing can remove a file, but a download can take its place. The old one then cannot be read. */
    empty: async () => {
      const href = URL.createObjectURL(new Blob([], {type: 'application/octet-stream'}));
      Object.assign(document.createElement('a'), {href, download: files[0].name}).click();
      const end = performance.now() + 2000;
      while (performance.now() < end && await files[0].slice(0, 1).text().catch(() => ''));
    },
  };
  return tasks[task](...given);
}
