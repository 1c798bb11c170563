/* Making and ending contexts. */
#pragma once

#include "browser/model.h"

/* It has no tab yet. Returns NULL on failure. */
struct context *context_open(struct browser *browser, const struct context_options *options,
                             const struct deadline *deadline, struct failure *failure);
void context_close(struct context *context);

/* Something for the report of the running step to mention. */
void context_note(struct context *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
