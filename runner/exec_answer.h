/* One line of `exec`, and its answer. */
#pragma once

#include "actions/step.h"

json_t *answer_line(struct stage *stage, const char *text, size_t length);

/* `id` may be NULL. */
json_t *answer_failure(json_t *id, const struct failure *failure);
