/* One playbook over its callsheet.yaml, checked and compiled to plans. Only the suite's files use this. */
#pragma once

#include "runner/suite.h"
#include "schema/checker.h"

/* What the tests of one file share. */
struct playbook {
    char *folder;
    char *base_url;    /* from the command line, or NULL */
    json_t *literals;  /* by name: what --var and secrets give */
    json_t *vars;      /* compiled [name, value] pairs, in the order in which they are filled in */
    json_t *settings;  /* compiled, without `policy` */
    json_t *policy;    /* the command that each test begins with, or NULL */
    json_t *passwords; /* in its settings, with ${} kept */
    unsigned needs;    /* of its settings */
    struct diagnostics *obstacles; /* to running any of its tests */
};

/* A playbook's values win over those of its callsheet.yaml, and the chosen environment's over both. */
enum layer {
    LAYER_PROJECT,
    LAYER_PLAYBOOK,
    LAYER_ENVIRONMENT,
    LAYERS,
};

/* One playbook while it is being loaded. */
struct loading {
    struct suite *suite;
    const char *file;
    struct playbook *playbook;
    struct project *project;
    const struct tree *trees[LAYERS]; /* any may be NULL */
    struct tree environment;          /* a part of the project's */
    GPtrArray *including;             /* the files whose steps are being compiled, outermost first */
    unsigned includes;
    struct checker checker;
    json_t *tags;
};

/* Adds the playbook and its plans to the suite, even where `diagnostics` then holds mistakes in them. */
void playbook_load(struct suite *suite, const char *file, json_t *given_vars,
                   const struct selection *selection, struct diagnostics *diagnostics);
void playbook_free(struct playbook *playbook);

/* Points the checker at a layer's file, and returns its top-level mapping or NULL. */
const struct node *loading_enter(struct loading *loading, enum layer layer);

/* The same for the topmost layer that has the key. */
const struct node *loading_find(const struct loading *loading, struct checker *checker, const char *key);

/* playbook_project.c: the suite's project for a file, which is read once; NULL if there is none. */
struct project *project_of(struct suite *suite, const char *playbook_file, struct diagnostics *diagnostics);
void project_free(struct project *project);
/* Checks the project's keys, and makes a layer of the environment, which may be NULL. */
void load_project(struct loading *loading, const char *environment);
void load_server(struct loading *loading);

/* playbook_variables.c: `secrets` and `vars` of every layer, into the playbook and the checker's scope. */
void load_variables(struct loading *loading);
/* The `secrets` of a playbook that this one includes. */
void load_included_secrets(struct loading *loading, const struct tree *tree);

/* playbook_settings.c: the settings, policy and tags of every layer. */
void load_settings(struct loading *loading);

/* playbook_tests.c: `steps` or `tests`. */
void load_tests(struct loading *loading, GPtrArray *plans);

/* playbook_includes.c: a checker's `include`, with a loading as its `includer`. */
void include_playbook(struct checker *checker, const struct node *file, json_t *params);

/* playbook_rows.c: the rows of `data`; NULL if there is none, and JSON's null if they cannot be read. */
json_t *load_rows(struct loading *loading);
/* Adds a plan to `plans` for each row, and frees the one given. */
void plan_for_each_row(struct plan *plan, json_t *rows, GPtrArray *plans);

/* plan.c: hands reports/secrets.h those of the plan's typed passwords that the variables can fill in. */
void plan_hide_passwords(const struct plan *plan, const struct variables *variables);
