/* One set of results from those of several runs. */
#pragma once

#include "reports/output.h"

/*
 * Joins the results of parts_read(), whose tests it changes, and copies their files into the output folder.
 * `warnings` gains a text for each file that was left out. Returns a new value, or NULL.
 */
json_t *results_merged(const GArray *parts, struct output *output, json_t *warnings, struct failure *failure);
