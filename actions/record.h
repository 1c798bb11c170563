/* A step's entry in the results; docs/reports.md has the format. */
#pragma once

#include "actions/step.h"

/* Also tells the stage's observer. `options` may be NULL. */
json_t *record_begin(struct stage *stage, const json_t *command, const json_t *options);

/* With a NULL `failure` the step has passed. One that is not excused becomes the stage's failure. */
void record_end(struct step *step, const json_t *command, const struct failure *failure, bool excused,
                int64_t milliseconds);

/* Adds it to the list, unless it has passed and the test has very many. */
void record_keep(struct stage *stage, json_t *records, json_t *record);

/* Adds the steps from `first` on, which will not be run. */
void record_skipped(struct stage *stage, const json_t *commands, size_t first, json_t *records);

/* `kind` is picture, download or pdf. */
void record_file(struct step *step, const char *name, const char *path, const char *kind);

/* A path as results have it: from the output folder if it is in there. Borrowed from `path`. */
const char *path_in_results(const struct output *output, const char *path);
