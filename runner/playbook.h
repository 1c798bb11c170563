/* One playbook over its callsheet.yaml: checked and compiled to plans. Only the suite's own files use this.
 */
#pragma once

#include "runner/suite.h"
#include "schema/checker.h"

/* What the tests of one file share. */
struct playbook {
    char *folder;
    char *base_url;   /* from the command line, or NULL */
    json_t *literals; /* by name: what --var and secrets give */
    json_t *vars;     /* compiled [name, value] pairs, in the order in which they are filled in */
    json_t *settings; /* compiled, without `policy` */
    struct diagnostics *obstacles; /* to running any of its tests */
};

/* A playbook's values win over those of its callsheet.yaml. */
enum layer {
    LAYER_PROJECT,
    LAYER_PLAYBOOK,
    LAYERS,
};

/* One playbook while it is being loaded. */
struct loading {
    const char *file;
    struct playbook *playbook;
    struct project *project;
    const struct tree *trees[LAYERS]; /* either may be NULL */
    struct checker checker;
    json_t *tags;
    json_t *policy; /* the command, or NULL */
};

/* Adds the playbook and its plans to the suite, even where `diagnostics` then holds mistakes in them. */
void playbook_load(struct suite *suite, const char *file, json_t *given_vars, const char *base_url,
                   struct diagnostics *diagnostics);
void playbook_free(struct playbook *playbook);
void project_free(struct project *project);

/* Points the checker at a layer's file, and returns its top-level mapping or NULL. */
const struct node *loading_enter(struct loading *loading, enum layer layer);

/* playbook_variables.c: `secrets` and `vars` of both layers, into the playbook and the checker's scope. */
void load_variables(struct loading *loading);

/* playbook_tests.c: `steps` or `tests`. */
void load_tests(struct loading *loading, GPtrArray *plans);

/* plan.c */
void plan_free(struct plan *plan);

/* Hands reports/secrets.h those of the plan's typed passwords that the variables can fill in. */
void plan_hide_passwords(const struct plan *plan, const struct variables *variables);

/* The same for the password in `https://user:password@host`. Any other text, or NULL, is passed over. */
void hide_address_password(const char *address);
