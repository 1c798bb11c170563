// Runs among the page's own scripts. Firefox tells of a shared or service worker only once it runs, and by then it may
// have used a connection that another tab has left open. A synchronous request holds the page until the driver knows.

/** @param {string} path which the driver answers itself */
function watchWorkers(path) {
  const {apply, construct} = Reflect, {XMLHttpRequest, origin} = window, {open, send} = XMLHttpRequest.prototype;
  let isAnnounced = false;

  function announce() {
    try {
      // A service worker that has the page is known already, and would pass the request on to the site.
      if (isAnnounced || !/^https?:/.test(origin) || navigator.serviceWorker?.controller) return;
      const request = new XMLHttpRequest();
      apply(open, request, ['GET', origin + path, false]);
      apply(send, request, []);
      isAnnounced = true;
    } catch {
      // The page may forbid requests, and Firefox's own word is then all that there is.
    }
  }

  /** @type {ProxyHandler<any>} */
  const announcing = {
    construct(original, given, kind) {
      announce();
      return construct(original, given, kind);
    },
    apply(original, self, given) {
      announce();
      return apply(original, self, given);
    },
  };
  window.SharedWorker = new Proxy(window.SharedWorker, announcing);
  const container = window.ServiceWorkerContainer?.prototype;
  if (container) container.register = new Proxy(container.register, announcing);
}
