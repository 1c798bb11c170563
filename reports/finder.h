/*
 * Finds any of a set of texts in one pass, however their characters are escaped and their white space is
 * spread, and also a beginning of one that "…" has cut off.
 */
#pragma once

#include <glib.h>

struct finder;

/* In bytes; `end` is the first that is outside. */
struct span {
    size_t start, end;
};

struct finder *finder_new(void);
void finder_free(struct finder *finder);

/* White space at either end does not count. */
void finder_add(struct finder *finder, const char *wanted);

/* It is found only within an address, and if it is very short only as the last word of one. */
void finder_add_in_address(struct finder *finder, const char *wanted);

/* The spans of what was found, in order, with those that touch joined. The caller's to unref. */
GArray *finder_search(struct finder *finder, const char *text, size_t length);
