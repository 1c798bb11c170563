/* The results inside report.html. This script comes first, and those after it share its names. */

/**
 * The shapes of results.json, which docs/reports.md describes.
 * @typedef {{name: string, path?: string, kind: string}} SavedFile
 * @typedef {{title: string, file?: string, line?: number, status: string, milliseconds?: number,
 *   message?: string, notes?: string[], waited_for?: {what: string, milliseconds: number}[],
 *   files?: SavedFile[], steps?: Step[], picture?: string, printed?: string, comparison?: Comparison,
 *   extracted?: Extracted}} Step
 * @typedef {{columns?: string[], first_rows?: string[][], rows?: number, added?: number, changed?: number,
 *   gone?: number, added_keys?: string[], changed_keys?: string[], gone_keys?: string[]}} Extracted
 * @typedef {{expected?: string, actual?: string, difference?: string}} Comparison
 * @typedef {{message: string, step?: string, file?: string, line?: number, column?: number,
 *   length?: number, source?: string, url?: string, milliseconds?: number}} Failure
 * @typedef {{milliseconds?: number, picture?: string, url?: string,
 *   failure?: Failure, more_failures?: Failure[], steps?: Step[], steps_left_out?: number,
 *   console?: {text: string, url?: string, count?: number}[], console_left_out?: number,
 *   failed_requests?: {method: string, url: string, status?: number, error?: string}[],
 *   failed_requests_left_out?: number, blocked?: {host: string, count?: number}[]}} Try
 * @typedef {Try & {name: string, playbook?: string, file?: string, line?: number, tags?: string[],
 *   status: string, skip_reason?: string, flaky?: boolean, earlier_tries?: Try[]}} Test
 * @typedef {{callsheet: string, started: string, milliseconds?: number, browser?: string, shared_profile?: boolean,
 *   interrupted?: string, shard?: {index: number, count: number}, tests: Test[]}} Results
 */

const STATUSES = ['failed', 'flaky', 'passed', 'skipped'];

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Results} */
const results = JSON.parse(byId('results').textContent ?? '');
const statusOf = (/** @type {Test} */ test) => test.flaky && test.status === 'passed' ? 'flaky' : test.status;
const withStatus = (/** @type {string} */ status) => results.tests.filter(test => statusOf(test) === status);
const tests = STATUSES.flatMap(withStatus);
const failuresOf = (/** @type {Try} */ attempt) => [attempt.failure ?? [], attempt.more_failures ?? []].flat();

/** In the order in which they ended, so a block comes after its steps. @param {Step[]} steps @returns {Step[]} */
const allSteps = (steps = []) => steps.flatMap(step => [...allSteps(step.steps), step]);
