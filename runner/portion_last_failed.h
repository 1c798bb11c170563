/* Finding the tests of an earlier run among those of this one. */
#pragma once

#include "runner/suite.h"

/* The set of plans that `results` has as failed or not reached. Warns of such tests that have no plan. */
GHashTable *plans_that_failed(const GPtrArray *plans, const json_t *results);
