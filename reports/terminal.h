/* The terminal view: results on standard output, and live progress on standard error if that is a TTY. */
#pragma once

#include "reports/output.h"

/* Callers hold the model's lock. */
struct terminal;

struct terminal *terminal_new(size_t test_count);

/* What a job is doing now; a NULL `test_name` for nothing. */
void terminal_progress(struct terminal *terminal, unsigned job, const char *test_name, const char *activity);
void terminal_test_ended(struct terminal *terminal, const json_t *test, const struct output *output);

/* Prints the summary and where the report is, and frees the view. */
void terminal_finish(struct terminal *terminal, const json_t *results, const struct output *output);

/* Prints the same for results that did not come from a run of this process. */
void terminal_summarize(const json_t *results, const struct output *output);
