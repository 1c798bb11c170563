/*
 * The person's own tabs and windows, in a browser that shows them. Each gets a number when it is first
 * listed, but a tab becomes part of the model only once they have shared it and a command names it.
 */
#pragma once

#include "browser/model.h"

/*
 * Completes a list of the context's tabs, as `list_tabs` has them, with the person's: all, or only the shared
 * ones.
 */
bool outside_add_tabs(struct context *context, json_t *entries, bool all, const struct deadline *deadline,
                      struct failure *failure);

/* The context's tab of that number, or the person's. Fails with `missing_target` or `tab_not_shared`. */
struct tab *tab_reach(struct context *context, int64_t id, struct failure *failure);
