/* Making and ending contexts. */
#pragma once

#include "browser/model.h"

/* It has no tab yet. Returns NULL on failure. */
struct context *context_open(struct browser *browser, const struct context_options *options,
                             const struct deadline *deadline, struct failure *failure);
void context_close(struct context *context);

/* Another context of the browser that counts as this one, for a window. It starts with a copy of the cookies.
 */
bool context_branch(struct context *context, char **handle, const struct deadline *deadline,
                    struct failure *failure);
struct reply *context_end_handle(struct context *context, const char *handle);

/* Something for the report of the running step to mention. */
void context_note(struct context *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
