/* Giving a value to a control that has been aimed at, each kind in its own way. */
#pragma once

#include "browser/aim.h"

/* Replaces a field's content, and reads it back. */
enum outcome control_fill(struct errand *errand, const struct aimed *aimed, const char *text,
                          struct failure *failure);

/* Whether a field that was given `wanted` in place of `before` may be taken to hold it. Masks add and change.
 */
bool value_was_taken(const char *wanted, const char *before, const char *value);

struct tick {
    json_t *targets; /* find the box again, should the page draw it anew */
    bool ticked;
    unsigned modifiers;
};

enum outcome control_tick(struct errand *errand, const struct aimed *aimed, const struct tick *tick,
                          struct failure *failure);

/* In a native list, a combo box or a group of radio buttons. `options` is a list of texts. */
enum outcome control_choose(struct errand *errand, const struct aimed *aimed, json_t *options,
                            struct failure *failure);

enum outcome control_upload(struct errand *errand, const struct aimed *aimed, const json_t *paths,
                            struct failure *failure);
