// Answers the library, which lives in another world. It asks through events on `performance`: both worlds share
// that object, and document.open() leaves its listeners alone.

const onOneLine = replacing(/\s+/g, ' ');
let hasShadowRoots = false, awaitsLoad = false;

for (const [owner, name] of /** @type {[object, string][]} */ ([[Element.prototype, 'attachShadow'], [Element.prototype, 'setHTMLUnsafe'], [Document, 'parseHTMLUnsafe']])) {
  wrap(owner, name, call => {
    hasShadowRoots = true;
    return call();
  });
}

// Slow pictures hold the load event back, which matters only if a script is waiting for it.
wrap(EventTarget.prototype, 'addEventListener', (call, [type], target) => {
  awaitsLoad ||= (type === 'load' || type === 'pageshow') && (target ?? window) === window;
  return call();
});

/** @type {(...fields: unknown[]) => string} */
function line(...fields) {
  let text = '';
  for (let index = 0; index < fields.length; index++) text += `${index ? '\t' : ''}${onOneLine(`${fields[index]}`)}`;
  return `${text}\n`;
}

function report() {
  let lingers = false;
  timeouts.forEach(work => { lingers ||= work.byInput; });
  let text = line(activity, +hasShadowRoots, +(awaitsLoad || !!window.onload), +lingers, now() - lastTick);
  pending.forEach(work => { text += line(work.kind, work.name, work.label, +work.byInput, +!!work.afterInput); });
  lessons.forEach(name => { text += line('lesson', name); });
  return text;
}

// browser/scripts.c asks this before it runs the hook.
listen(performance, 'callsheet-hooked', event => event.preventDefault());

listen(performance, 'callsheet-ask', ({detail}) => {
  watched ||= detail === 'watch';
  listenForInput();
  tell('callsheet-answer', report());
  if (detail === 'watch') lessons.clear();
});
