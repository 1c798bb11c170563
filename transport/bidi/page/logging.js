// Runs among the page's own scripts. Firefox spells out all that is logged, and tells nothing of a line on which
// that throws, as it does on an invalid date or a getter that fails.

function watchLogging() {
  const {apply} = Reflect, {assert} = console, {values} = Object, {Date, Error, Map, Node, Set} = window;

  /** @type {(value: any, seen: Set<unknown>) => void} */
  function spellOut(value, seen) {
    if (typeof value !== 'object' || !value || seen.has(value) || value.window === value) return;
    if (value instanceof Node || value instanceof Error) return;
    seen.add(value);
    if (value instanceof Date) value.toISOString();
    for (const part of value instanceof Map || value instanceof Set ? value : values(value)) spellOut(part, seen);
  }

  /** @param {unknown} value */
  function tellable(value) {
    try {
      spellOut(value, new Set());
      return value;
    } catch {
      return '(unreadable)';
    }
  }

  /** @type {(original: (...data: any[]) => void, self: unknown, given: unknown[]) => unknown} */
  function callsheetLogs(original, self, given) {
    // An assertion that holds logs nothing, and a page may make thousands.
    return apply(original, self, original === assert && given[0] ? given : given.map(tellable));
  }

  for (const name of /** @type {const} */ (['error', 'assert'])) console[name] = new Proxy(console[name], {apply: callsheetLogs});
}
