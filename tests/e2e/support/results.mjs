// Made-up output folders, for the tests of what reads or shows results.
export const JPEG = Buffer.from([0xff, 0xd8, 0xff, 0xe0]);

export const passed = (name, more) => ({ name, file: 'suite.yaml', status: 'passed', milliseconds: 5, ...more });

export const failed = (name, message, more) =>
  passed(name, { status: 'failed', failure: { code: 'timeout', message }, ...more });

/** The text of a results.json with these tests. */
export const resultsText = (tests, more) =>
  JSON.stringify({ format: 1, callsheet: '0.1.0', started: '2026-01-02T03:04:05Z', milliseconds: 10, ...more, tests });
