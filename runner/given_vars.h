/* The variables that --var gives, and whether any playbook has a use for them. */
#pragma once

#include "schema/diagnostics.h"
#include "schema/tree.h"

/* An object of the values by name. `assignments` may be NULL. */
json_t *given_vars_read(char *const *assignments, struct diagnostics *diagnostics);

/* Adds to the object `uses` the names that a file may read. The tree may be NULL. */
void uses_gather(json_t *uses, const struct tree *tree);

/* One that nothing reads is a mistake if it looks like another name misspelt, and else worth a warning. */
void given_vars_check(json_t *given, json_t *uses, struct diagnostics *diagnostics);
