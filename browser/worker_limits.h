/* Which windows may hold worker tabs, and how many of each there may be. */
#pragma once

#include "browser/model.h"

/* With a first tab in it. */
bool workers_may_have_new_window(const struct context *context, struct failure *failure);

/* The worker window that is to take that many more tabs: the one named, or with 0 the one with most room. */
struct window *window_with_room(const struct context *context, int64_t id, unsigned tabs,
                                struct failure *failure);

bool window_set_worker_owned(struct context *context, struct window *window, bool owned,
                             struct failure *failure);

/* The numbers of a window's worker tabs; with a NULL window, of all. */
json_t *window_worker_tabs(const struct context *context, const struct window *window);

/* Windows and tabs, used and allowed. */
json_t *worker_capacity(const struct context *context);
