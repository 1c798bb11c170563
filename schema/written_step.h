/* A step as it is written: which of its keys is the verb, what it types in secret, and its title. */
#pragma once

#include "schema/checker.h"

struct written_step {
    const struct action *action;
    const struct node *node;  /* a mapping, or the text of a bare verb */
    const struct node *verb;  /* perhaps misspelt */
    const struct node *value; /* NULL if there is none */
};

/* Reports what is wrong with the verb. True if checking can go on, if only with the verb that was meant. */
bool step_find_verb(struct checker *checker, const struct node *node, struct written_step *step);

/*
 * Covers in the source what the step types into a field that reads like a password, and adds it to the
 * checker's passwords. True if the main value is covered.
 */
bool step_hide_passwords(struct checker *checker, const struct written_step *step);

/* Reports a line that YAML joins to the value above it, where that is no long text. `own` are its options. */
void step_check_folds(struct checker *checker, const struct written_step *step, const GPtrArray *own);

/* The verb and its main value on one line, for the caller to free. */
char *step_title(const struct written_step *step, bool is_covered);

/*
 * Adds what the passwords from index `first` become for each item of a loop. The loop's title lists its
 * items, and is reported even if the step that types them is never reached.
 */
void step_unroll_passwords(struct checker *checker, size_t first, const char *name, const json_t *items);
