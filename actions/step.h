/* What a handler is given. */
#pragma once

#include "actions/families.h"
#include "actions/stage.h"
#include "browser/errand.h"
#include "schema/descriptor.h"

struct step {
    struct stage *stage;
    struct errand errand;
    json_t *options;   /* resolved step options */
    json_t *command;   /* that is running, as compiled */
    json_t *params;    /* resolved, of the command that is running */
    json_t *result;    /* what `exec` answers with; NULL in a playbook */
    int64_t window_id; /* that an `exec` line names, or 0 */
    json_t *record;    /* its entry in the results */
    json_t *hidden;    /* texts that are secret in this step alone */
};

/* Adds to what the command gives. Takes the object. Returns true. */
bool step_give(struct step *step, json_t *members);

/* Puts a value in the variable that the param names, if it does. Takes the value. */
void step_store(struct step *step, const char *param, json_t *value);

int64_t step_timeout_ms(const struct step *step);

/* What the page has under way was begun in the old surroundings, and should end in them. */
bool step_let_page_finish(struct step *step, struct failure *failure);

/* The `value` of an action that cannot do without a target. */
#define MAIN_TARGET(what)                                                                                    \
    {                                                                                                        \
        "target", TYPE_TARGET, what, OPTION_REQUIRED | OPTION_MAIN_TARGET                                    \
    }

/* NULL where the target was left out. */
json_t *step_target(const struct step *step);

/* Keeps what is typed out of the reports, if `field` is or reads like a password field. It may be NULL. */
void step_guard_typing(struct step *step, const json_t *targets, const json_t *field, const char *text);
