/*
 * Sets of options: arrays of borrowed `const struct option *`, for the caller to release. In a set, a main
 * target is followed by the options that narrow it.
 */
#pragma once

#include "schema/descriptor.h"

/* Where values are written. Each is the flag that bars an option from there. */
enum form {
    IN_PLAYBOOK = OPTION_COMMAND_ONLY,
    IN_COMMAND = OPTION_STEP_ONLY,
    IN_EITHER = 0,
};

GPtrArray *options_of_list(const struct option *list, enum form form);

/* `lists` ends with NULL. */
GPtrArray *options_of_lists(const struct option *const *lists, enum form form);

/* In a playbook the main value is written after the verb, so there it is no member of the set. */
GPtrArray *options_of_action(const struct action *action, enum form form);

/* Adds those whose names the set does not have yet. */
void options_add(GPtrArray *options, const struct option *list, enum form form);

/* Gives compiled values the fallback of each option that they lack, inside mappings too. */
void options_add_fallbacks(const GPtrArray *options, json_t *values);

/* The name that an option is written under, for the caller to free. Compiled values use that of commands. */
char *option_key(const struct option *option, enum form form);

bool option_allows_empty_list(const struct option *option, enum form form);

/* What an option takes, such as "a duration" or "png or jpeg", for the caller to free. */
char *option_takes(const struct option *option);
