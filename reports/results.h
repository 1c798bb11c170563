/* What the views need of the results model. Each view reads a redacted copy, never the model itself. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define RESULTS_FORMAT 1

struct tally {
    size_t tests, passed, failed, skipped;
    size_t flaky;         /* of those that passed */
    int64_t milliseconds; /* the sum of the tests' times */
};

struct tally tally_of(const json_t *tests);

bool is_flaky(const json_t *test);

/* The failures of a test or of one try, counted from 0; NULL after the last. */
const json_t *failure_at(const json_t *test, size_t index);

/* A copy of the results, or of one test, in which no text holds a secret or a NUL. */
json_t *results_redacted(const json_t *results);

/* Calls `visit` for each step of a test, a block before the steps in it. */
void each_step(const json_t *test, void (*visit)(const json_t *step, void *data), void *data);
