/* The playbook's line as it would be with the advice of a failure taken. */
#pragma once

#include "base/failure.h"

/*
 * The failure's message, to be freed, with the mended line at its end if there is one. `source` is the
 * step's place. browser/explain.c gives the advice, as the detail "mend".
 */
char *message_with_mended_line(const struct failure *failure, const json_t *source);

/* The place to quote, as a new reference: the key that the detail "entry" names, or else `source`. */
json_t *place_of_failure(const struct failure *failure, json_t *source);
