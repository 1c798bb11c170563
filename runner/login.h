/* Logging in once for all the tests that would do it alike. */
#pragma once

#include "actions/step.h"
#include "runner/job.h"

struct login {
    json_t *state;        /* as browser/storage.h has it; NULL if it could not be had */
    json_t *failed_entry; /* then, what each of its tests is reported with */
    size_t failed_tries;  /* in a row */
    bool is_doubted;      /* it comes from a file, or a test has failed with it */
    bool is_busy;
};

GHashTable *logins_new(void);

/*
 * The login of the job's plan, as the variables and settings of `test` make it. One that fails gets as many
 * tries in all as one test does, since many more could lock the account.
 */
struct login *login_obtain(struct job *job, const struct stage *test, size_t earlier_tries);
