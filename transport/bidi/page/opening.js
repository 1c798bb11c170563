// Runs among the page's own scripts. Firefox tells of a popup only once it is there, and by then the step that
// opened it may have ended.

/** @param {(news: string) => void} tell */
function watchOpening(tell) {
  const {apply} = Reflect, {stringify} = JSON, {URL, WeakSet} = window, known = new WeakSet();
  window.open = new Proxy(window.open, {
    apply(original, self, given) {
      const opened = apply(original, self, given), [address, name] = given;
      const isNew = opened ? opened.top === opened && opened !== top && !known.has(opened) : !/^_(self|top|parent)$/i.test(name);
      if (opened) known.add(opened);
      if (isNew) tell(stringify({popup: (address && URL.parse(address, document.baseURI)?.href) || 'about:blank'}));
      return opened;
    },
  });
}
