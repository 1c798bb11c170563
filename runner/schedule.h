/* Running a suite's tests side by side. */
#pragma once

#include "runner/perform.h"

/* From the cores and the memory. */
unsigned default_job_count(void);

/* Each job is a copy of `pattern`. Adds every plan's entry to `tests`, in the plans' order. */
void schedule_run(const GPtrArray *plans, unsigned job_count, const struct job *pattern, json_t *tests);
