/* How targets are written: their prefixes, and the options that narrow them. */
#pragma once

#include "schema/descriptor.h"

/* `role`, `within`, `near` and `nth`. */
extern const struct option narrowing_options[];

/* The keys of a target that is written as a mapping. */
extern const struct option target_fields[];

/* Returns how a written target finds things, such as "words" or "css", and moves `*text` past its prefix. */
const char *target_read_prefix(const char **text);

/* From 1, or -1 for the last; 0 if the text is no `nth`. */
int target_read_nth(const char *text);
