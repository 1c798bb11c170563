/* The names that ${} can use in one test, and the filling in. A scope owns its values. */
#pragma once

#include "base/failure.h"

struct variables;

/* An outermost scope has the built-in names, with a ${unique} of its own. An inner one sees its outer one. */
struct variables *variables_new(struct variables *outer);
void variables_free(struct variables *variables);

/* Gives the name a value in this scope alone. Takes the value. */
void variables_bind(struct variables *variables, const char *name, json_t *value);

/* Stores a step's result for the rest of the test, where the name is bound or else outermost. Takes it. */
void variables_store(struct variables *variables, const char *name, json_t *value);

/* An object of every name that the scope sees, `env` aside, for the caller to release. */
json_t *variables_snapshot(const struct variables *variables);

/* The text with each ${} filled in once, for the caller to free, or NULL on failure. */
char *variables_fill(const struct variables *variables, const char *text, struct failure *failure);
