/* Judging a text from the page by `equals`, `contains` and `matches`. */
#pragma once

#include "base/failure.h"

struct wanted_text {
    const char *equals, *contains, *matches; /* any may be NULL */
};

struct wanted_text wanted_text_of(const json_t *params);

/* White space, quotes and Unicode forms aside, case counts. `subject` begins the message: "the title". */
bool text_is_as_wanted(const char *subject, const char *text, const struct wanted_text *wanted,
                       struct failure *failure);
