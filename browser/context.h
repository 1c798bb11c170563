/* Making and ending contexts. */
#pragma once

#include "browser/model.h"

/* It has no tab yet. Returns NULL on failure. */
struct context *context_open(struct browser *browser, const struct context_options *options,
                             const struct deadline *deadline, struct failure *failure);
void context_close(struct context *context);

/* Another context of the browser that counts as this one, for a window. It starts with a copy of the cookies.
 */
bool context_branch(struct context *context, struct window *window, const struct deadline *deadline,
                    struct failure *failure);
struct reply *context_end_handle(struct context *context, const char *handle);

/* Both hold for every tab, and for those to come. The first takes the changes. */
bool context_emulate(struct context *context, json_t *changes, const struct deadline *deadline,
                     struct failure *failure);
bool context_add_script(struct context *context, const char *script, const struct deadline *deadline,
                        struct failure *failure);

/* Sees to it that its requests are held, in a browser that does not hold them all from the start. */
bool context_intercept(struct context *context, const struct deadline *deadline, struct failure *failure);

/* The browser's context that holds a tab's cookies. `tab` may be NULL. */
const char *tab_context_handle(const struct context *context, const struct tab *tab);

/* Something for the report of the running step to mention. */
void context_note(struct context *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
