/*
 * Getting past the places where YAML itself trips. Each is reported with its mended line, the mend is applied
 * to a copy, and parsing starts again, so that the rest of the file can be checked as well.
 */
#pragma once

#include "schema/diagnostics.h"

struct mended {
    GString *text;
    GArray *shifts; /* how the mends moved what follows them */
};

/* False if a trip had no mend. Either way, the caller clears `mended`. */
bool trips_mend(struct source *source, struct diagnostics *diagnostics, struct mended *mended);
void mended_clear(struct mended *mended);

/* Where characters of the mended text stand in the source. Part of a mend stands for all that it replaced. */
struct span mended_to_source(const struct mended *mended, struct span span);
