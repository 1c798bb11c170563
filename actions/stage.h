/* What all the steps of one test share. */
#pragma once

#include "actions/extract_appended.h"
#include "browser/errand.h"
#include "reports/output.h"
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
    json_t *failures;       /* those that the test has gone on from, or ended with */
    json_t *failure;        /* of the step that failed, as results have it */
    bool failed_at_target;  /* the last step did, so the page knows what to outline */
    GBytes *soft_picture;   /* of the first failure, while all have been soft */
    size_t secrets_covered; /* how many were known for that picture */
    size_t steps_run;
    size_t steps_left_out; /* of the report */
    void (*on_step)(void *observer, const char *title);
    void *observer;
};

/* Applies its settings: some to itself, and the rest to the options that it returns, which borrow from it. */
struct context_options stage_apply_settings(struct stage *stage, unsigned needs);

/* Closes its context, and frees what it has. */
void stage_clear(struct stage *stage);

/* Borrowed, or NULL on failure. */
const char *stage_folder(struct stage *stage, struct failure *failure);
