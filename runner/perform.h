/* Running one test, with its retries, to its entry in the results. */
#pragma once

#include "runner/job.h"

/* Both return the test's entry. With a `reason`, it would have run but for that. */
json_t *perform(struct job *job, const struct plan *plan);
json_t *pass_over(const struct plan *plan, const char *reason);
