/* Running a suite's tests side by side. */
#pragma once

#include "runner/perform.h"

/* From the cores and the memory. A job that starts a browser of its own takes twice as much of both. */
unsigned default_job_count(bool with_own_browsers);

/* Each job is a copy of `pattern`. Adds every plan's entry to `tests`, in the plans' order. */
void schedule_run(const GPtrArray *plans, unsigned job_count, const struct job *pattern, json_t *tests);
