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
