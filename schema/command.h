/* Checking the params of an `exec` line, by the same rules as a playbook's steps. */
#pragma once

#include "schema/descriptor.h"

/*
 * Returns the compiled params, new, or NULL with the first mistake as an `invalid_command`. `params` may be
 * NULL. ${} means nothing here, and durations are whole milliseconds.
 */
json_t *command_check_params(const struct language *language, const struct action *action, json_t *params,
                             struct failure *failure);
