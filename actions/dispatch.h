/* The one way in which commands are carried out. */
#pragma once

#include "actions/step.h"

/*
 * Runs compiled commands step by step, and adds an entry for each step to `records`. When one fails, the
 * stage's `failure` tells which.
 */
bool dispatch_steps(struct stage *stage, json_t *commands, json_t *records, struct failure *failure);

/* Judges a compiled condition once, on the settled page. Fails only if it cannot be judged. */
bool dispatch_condition(struct step *step, json_t *commands, bool *holds, struct failure *failure);

/* The same, but it fails with the reason if the condition does not hold. */
bool dispatch_check(struct step *step, json_t *commands, struct failure *failure);

/* Lets the page finish what the last step has set going, which may yet fail the test. */
bool dispatch_ending(struct stage *stage, json_t *commands, json_t *records, struct failure *failure);

/* What one line of `exec` comes to. */
struct lone_command {
    json_t *commands; /* compiled */
    json_t *options;  /* of the step that they make */
    struct tab *tab;  /* or NULL */
    int64_t window_id;
};

/* Returns the result, or NULL on failure. */
json_t *dispatch_alone(struct stage *stage, const struct lone_command *lone, struct failure *failure);
