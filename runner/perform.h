/* Running one test, from its clean context to its entry in the results. */
#pragma once

#include "reports/reports.h"
#include "runner/suite.h"
#include "runner/supply.h"

/* A thread that runs tests one after another. */
struct job {
    unsigned number;
    struct supply *supply;
    struct output *output;
    struct terminal *terminal;
    const struct plan *plan; /* that it is running */
};

/* Both return the test's entry. */
json_t *perform(struct job *job, const struct plan *plan);
json_t *pass_over(const struct plan *plan, const char *reason);
