/* A step's entry in the results; docs/reports.md has the format. */
#pragma once

#include "actions/step.h"

/* Also tells the stage's observer. `options` may be NULL. */
json_t *record_begin(struct stage *stage, const json_t *command, const json_t *options);

enum ending {
    STEP_PASSED,
    STEP_NOT_WANTED,
    STEP_TOLERATED,
    STEP_FAILED_SOFTLY,
    STEP_FAILED
};

/* The failure of a step that ends the test becomes the stage's `failure`; a soft one joins its `failures`. */
void record_end(struct step *step, const json_t *command, enum ending ending, const struct failure *failure,
                int64_t milliseconds);

/* Keeps the picture of a step's or a test's entry. It may be NULL, and nothing fails for want of it. */
void record_picture(struct stage *stage, json_t *entry, const char *name, GBytes *picture);

/* Adds a picture of how the step has left the page. */
void record_trace(struct step *step);

/* What has failed inside a block no longer counts. The stage had `earlier_failures` when the block began. */
void record_forgive(struct step *step, size_t earlier_failures);

/* Adds it to the list, unless it has passed and the test has very many. */
void record_keep(struct stage *stage, json_t *records, json_t *record);

/* Adds the steps from `first` on, which will not be run. */
void record_skipped(struct stage *stage, const json_t *commands, size_t first, json_t *records);

/* `kind` is picture, download or pdf. */
void record_file(struct step *step, const char *name, const char *path, const char *kind);
