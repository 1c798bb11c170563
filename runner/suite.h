/* The tests that a command line names: found, checked, compiled and selected. A suite owns its plans. */
#pragma once

#include "schema/variables.h"

/* What the command line says. Lists end with NULL, and any member but `paths` may be NULL. */
struct selection {
    char **paths;
    char **variables; /* each NAME=VALUE */
    char *base_url;
    char *environment;
    char **tags;
    char *grep;
    bool needs_files; /* a file that a step reads is there, or else saved by a step */
};

/* The folder that a callsheet.yaml governs. Plans of one project share it. */
struct project {
    char *file;
    json_t *server;      /* the resolved `server` key, or NULL */
    char *server_url;    /* set by whoever starts the server; the base_url of last resort */
    bool server_is_idle; /* the chosen environment's base_url is elsewhere */
    struct tree *tree;   /* NULL if the file cannot be read */
};

/* One test, ready to run. */
struct plan {
    char *name; /* unique in the suite */
    char *playbook_name;
    char *file;
    unsigned line;
    json_t *tags;
    char *skip;       /* the reason, which may be "", or NULL if the test runs */
    json_t *commands; /* exactly what `compile` prints, with `login` before it and `after` behind it */
    json_t *after;
    json_t *login, *login_check; /* of a login that it shares, or NULL; each begins with the policy */
    json_t *row;                 /* of its `data`, or NULL */
    char *original_name;         /* of the test that it repeats, or NULL */
    unsigned order;              /* its place in the selection, before that is cut into shards */
    unsigned needs;              /* of enum need, nested commands included */
    struct project *project;     /* NULL without a callsheet.yaml */
    /* The rest is the suite's own. */
    struct playbook *playbook;
    bool is_listed;                /* under `tests` */
    json_t *passwords;             /* what it types into password fields, with ${} kept */
    struct diagnostics *obstacles; /* to running it */
};

struct suite {
    GPtrArray *plans;    /* the selected ones, in the order of files and tests */
    GPtrArray *projects; /* of every file that was read */
    GPtrArray *playbooks;
    GHashTable *included;      /* the trees of playbooks that others name, by file */
    json_t *uses;              /* while it loads: runner/given_vars.h */
    struct named_files *files; /* while it loads */
};

/*
 * Returns NULL once it has printed every mistake to standard error. `to_run` adds what only a run needs: a
 * value for each secret and ${env.NAME}, a base_url for a relative `open`, and at least one selected test.
 * Declared secrets and typed passwords are handed to reports/secrets.h.
 */
struct suite *suite_load(const struct selection *selection, bool to_run);
/* Another plan of the same test, which shares all but its name. */
struct plan *plan_copy(const struct plan *plan);
void plan_free(struct plan *plan);

void suite_free(struct suite *suite);

/*
 * Gives one try of a test its variables (`vars`, secrets, its row and built-in names) and its resolved
 * settings: runner/keys.c has them. The caller frees both; on failure both are NULL.
 */
bool plan_prepare(const struct plan *plan, struct variables **variables, json_t **settings,
                  struct failure *failure);

/* The playbook's policy, filled in, for a context that has to be made with it. NULL if there is none. */
json_t *plan_policy(const struct plan *plan, struct variables *variables);
