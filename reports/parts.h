/* The output folders that a merge starts from, and whether they belong together. */
#pragma once

#include "base/failure.h"

struct part {
    const char *folder; /* borrowed, as it was typed */
    json_t *results;
};

/*
 * Reads the folders, a list that ends with NULL, and writes nothing. Refuses a folder that is named twice or
 * is `out`, and shards that are not one whole set. Returns an array of `struct part`, to be unreffed, or
 * NULL.
 */
GArray *parts_read(char **folders, const char *out, struct failure *failure);
