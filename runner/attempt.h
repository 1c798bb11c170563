/* One go at some of a plan's commands, in a clean context: a try of the test, or its login. */
#pragma once

#include "actions/step.h"
#include "runner/job.h"

struct attempt {
    struct job *job;
    struct stage stage;
    json_t *entry; /* for the results */
    int64_t start;
};

/* Each of these three returns whether the attempt still stands. It is not to be moved once it has begun. */
bool attempt_begin(struct attempt *attempt, struct job *job, const char *name);
bool attempt_open(struct attempt *attempt, const json_t *login);
bool attempt_run(struct attempt *attempt, json_t *commands);

/* For what is no step's failure. Returns false. */
bool attempt_fail(struct attempt *attempt, const struct failure *failure);

/* Takes the picture of its last or failing moment, runs `after`, which may be NULL, and returns the entry. */
json_t *attempt_end(struct attempt *attempt, json_t *after);

/* The same with neither, for one that is of no more interest. */
void attempt_drop(struct attempt *attempt);
