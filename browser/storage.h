/* What a login leaves in a context: {"cookies": [...], "origins": {origin: {"local": {...}, "session":
 * {...}}}}. */
#pragma once

#include "browser/errand.h"

/* It leaves the tab on no page of the site's. Returns NULL on failure. */
json_t *storage_take(struct errand *errand, struct failure *failure);

/* Into a blank tab, which is blank again afterwards. No server hears of it. */
bool storage_put(struct errand *errand, const json_t *state, struct failure *failure);
