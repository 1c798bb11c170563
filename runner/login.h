/* Logging in once for all the tests that would do it alike. */
#pragma once

#include "actions/step.h"
#include "runner/job.h"

struct login {
    json_t *state;        /* as browser/storage.h has it; NULL if it could not be had */
    json_t *failed_entry; /* then, what each of its tests is reported with */
    bool is_doubted;      /* it comes from a file, or a test has failed with it */
    bool is_busy;
};

GHashTable *logins_new(void);

/* The login of the job's plan, as the variables and settings of `test` make it. A retry gives a failed one
 * another try. */
struct login *login_obtain(struct job *job, const struct stage *test, bool is_retry);
