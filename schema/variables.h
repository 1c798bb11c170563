/* The names that ${} can use in one test, and the filling in. A scope owns its values. */
#pragma once

#include "base/failure.h"

struct variables;

/* An outermost scope has the built-in names, with a ${unique} of its own. An inner one sees its outer one. */
struct variables *variables_new(struct variables *outer);
void variables_free(struct variables *variables);

/* Gives the name a value in this scope alone. Takes the value. */
void variables_bind(struct variables *variables, const char *name, json_t *value);

/* The same, for a value that the user wrote and no page or data file gave. Only these may name a folder. */
void variables_define(struct variables *variables, const char *name, json_t *value);

/* Stores a step's result for the rest of the test, where the name is bound or else outermost. Takes it. */
void variables_store(struct variables *variables, const char *name, json_t *value);

/* The same for a large value that may never be used. It comes as JSON text, and is parsed when it is. */
void variables_store_packed(struct variables *variables, const char *name, json_t *text);

/* An inner scope that keeps what is stored under it to itself, until that is handed over. */
struct variables *variables_apart(struct variables *outer);
void variables_hand_over(const struct variables *apart);

/* An object of every name that the scope sees, `env` aside, for the caller to release. */
json_t *variables_snapshot(const struct variables *variables);

/* Whether the reference is to a value that was defined, or to the environment. */
bool variables_is_from_user(const struct variables *variables, const char *reference);

/* The text with each ${} filled in once, for the caller to free, or NULL on failure. */
char *variables_fill(const struct variables *variables, const char *text, struct failure *failure);

/* The same for a path, which only a defined value or one from the environment can lead to another folder. */
char *variables_fill_path(const struct variables *variables, const char *text, struct failure *failure);

/*
 * The whole value of a reference such as `books.0.title`, for the caller to release, or NULL. Any path into
 * a JSON null gives null, which is how the checker stands in for values that only a run will have.
 */
json_t *variables_get(const struct variables *variables, const char *reference, struct failure *failure);

/* Adds to the failure of variables_get() the name that was likely meant, or else how to define one. */
void variables_advise(const struct variables *variables, const char *reference, struct failure *failure);

/* What is wrong with a variable's name, for the caller to free, or NULL. */
char *variable_name_complaint(const char *name);
