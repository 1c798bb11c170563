/*
 * The results of a run and their views. The model is the JSON that results.json holds, before redaction;
 * docs/reports.md describes it. Callers hold the model's lock.
 */
#pragma once

#include "reports/output.h"

/* The results of a run that starts now, with no tests yet. */
json_t *results_new(void);

/*
 * The results.json in a folder, with its shapes checked, as a new value. On NULL the failure's code is
 * "no_results" if there is no such file, and "invalid_results" otherwise.
 */
json_t *results_read(const char *folder, struct failure *failure);

/* Writes results.json, junit.xml and report.html, each redacted and each whole or not at all. */
bool reports_write(struct output *output, const json_t *results, struct failure *failure);

/* The terminal view: results on standard output, and live progress on standard error if that is a TTY. */
struct terminal;

struct terminal *terminal_new(size_t test_count);

/* What a job is doing now; a NULL `test_name` for nothing. */
void terminal_progress(struct terminal *terminal, unsigned job, const char *test_name, const char *activity);
void terminal_test_ended(struct terminal *terminal, const json_t *test, const struct output *output);

/* Prints the summary and where the report is, and frees the view. */
void terminal_finish(struct terminal *terminal, const json_t *results, const struct output *output);

/* Prints the same for results that did not come from a run of this process. */
void terminal_summarize(const json_t *results, const struct output *output);
