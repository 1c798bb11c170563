/*
 * From written values to compiled ones; schema/descriptor.h has the forms. Checking goes on after a mistake,
 * so that all are found at once. What it returns is new, and of use only if nothing was reported.
 */
#pragma once

#include "schema/diagnostics.h"
#include "schema/options.h"
#include "schema/tree.h"
#include "schema/variables.h"

struct checker {
    const struct language *language;
    enum form form;
    struct source *source;
    struct diagnostics *diagnostics;
    unsigned mistakes; /* counts repeats too, which `diagnostics` drops */

    /* The rest is for playbooks only. */
    struct diagnostics *obstacles; /* what would stop a run and is no mistake in the file; may be NULL */
    struct variables *scope;       /* the names known here; null stands for a value that a step will give */
    struct variables *test_scope;  /* the outer scope in which steps leave names for later ones */
    bool has_base_url;
    unsigned needs;    /* of the steps so far */
    json_t *passwords; /* a list of what those type into password fields, with ${} kept */
    /* Adds the steps of the playbook that `file` names to a step's compiled params. */
    void (*include)(struct checker *checker, const struct node *file, json_t *params);
    void *includer;
    struct named_files *files; /* may be NULL */
};

/* Returns the diagnostic, which may be NULL, as diagnose() does. */
#define checker_report(checker, span, ...)                                                                   \
    ((checker)->mistakes++, diagnose((checker)->diagnostics, (checker)->source, span, __VA_ARGS__))

/* check_value.c. `label` is what messages call the option. */
json_t *check_value(struct checker *checker, const struct option *option, const char *label,
                    const struct node *node);

/* Whether the node is of the kind that the option takes; reports it if not. */
bool check_kind(struct checker *checker, const struct option *option, const char *label,
                const struct node *node, enum node_kind kind);

/* check_text.c: a text node, as a scalar option's value, or only for the names in its ${}. */
json_t *check_scalar(struct checker *checker, const struct option *option, const char *label,
                     const struct node *node);
bool check_references(struct checker *checker, const struct node *node);

/* A compiled text as a run would fill it in, to be freed, or NULL if that cannot be known yet. */
char *checker_preview(const struct checker *checker, const char *text);

/* check_keys.c. `owner` is what messages call the mapping, such as "a test". */
bool check_keys(struct checker *checker, const GPtrArray *options, const char *owner,
                const struct node *mapping);
void report_unknown_key(struct checker *checker, const GPtrArray *options, const char *owner,
                        const struct node *mapping, unsigned pair);
bool is_known_key(const struct checker *checker, const GPtrArray *options, const char *key);

/* Compiles the option into `values`, if the mapping has it. */
void check_member(struct checker *checker, const struct option *option, const struct node *mapping,
                  json_t *values);

/* Reports at `span` the required options that the mapping lacks. */
void check_required(struct checker *checker, const GPtrArray *options, const char *owner,
                    const struct node *mapping, struct span span);

/* All of the above. */
json_t *check_mapping(struct checker *checker, const GPtrArray *options, const char *owner,
                      const struct node *mapping);

/* Reports at `span` a main target that is absent although it is required or narrowed. */
void check_absent_target(struct checker *checker, const struct option *option, const char *label,
                         const struct node *mapping, struct span span);

/* check_step.c: a list of steps, or a step alone, to a list of commands. */
json_t *check_steps(struct checker *checker, const struct node *steps);

/* step_passwords.c: covers the secrets in the value of an option that may hold some. */
void hide_credentials(struct checker *checker, const struct option *option, const struct node *node);

/* The `source` member of a command. */
json_t *compiled_source(const struct source *source, struct span span);

/* check_command.c: the commands that a block holds in an `exec` line. */
json_t *check_commands(struct checker *checker, const struct node *commands);
