/* What a handler is given. */
#pragma once

#include "actions/appended.h"
#include "browser/errand.h"
#include "reports/output.h"
#include "schema/descriptor.h"
#include "schema/variables.h"

/* Where one test's commands are carried out. Whoever makes it owns its members. */
struct stage {
    const char *name;
    struct context *context;
    struct variables *variables;
    struct tab *lane; /* the tab that its steps keep to, where several stages share the context; or NULL */
    const struct lanes *lanes; /* which it is one of, or NULL */
    size_t item;               /* that it works on among them */
    int64_t turn;              /* differs for each item of each `for_each` */
    json_t *replaced;          /* the turn in which each step has last replaced each file */
    struct appended *appended; /* borrowed, since it outlasts a try; NULL in `exec` */
    bool literal;              /* nothing is filled in, as in `exec` */
    json_t *settings;          /* the resolved top-level keys */
    int64_t timeout_ms;        /* of a step that names none */
    struct output *output;
    char *folder;                     /* its own, in the output folder; made when first needed */
    json_t *emulation, *home_headers; /* made from the settings, for the context to borrow */
    char *home;
    const char *saver; /* what is the same in every try and repeat of the test */
    bool traces, updates_screenshots;
    json_t *failures;      /* those that the test has gone on from, or ended with */
    json_t *failure;       /* of the step that failed, as results have it */
    bool failed_at_target; /* the last step did, so the page knows what to outline */
    size_t steps_run;
    size_t steps_left_out; /* of the report */
    void (*on_step)(void *observer, const char *title);
    void *observer;
};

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

/* Closes its context, and frees what it has. */
void stage_clear(struct stage *stage);

/* Borrowed, or NULL on failure. */
const char *stage_folder(struct stage *stage, struct failure *failure);

/* Adds to what the command gives. Takes the object. Returns true. */
bool step_give(struct step *step, json_t *members);

/* Puts a value in the variable that the param names, if it does. Takes the value. */
void step_store(struct step *step, const char *param, json_t *value);

int64_t step_timeout_ms(const struct step *step);

/* NULL where the target was left out. */
json_t *step_target(const struct step *step);

/* Keeps what is typed out of the reports, if `field` is or reads like a password field. It may be NULL. */
void step_guard_typing(struct step *step, const json_t *targets, const json_t *field, const char *text);
