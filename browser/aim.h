/* Waiting until a target can take input, and giving it that input exactly once. */
#pragma once

#include "browser/errand.h"

struct aimed {
    const char *frame;
    struct point point;  /* in the tab's window */
    const json_t *facts; /* factsOf() in browser/page/aim.js */
};

enum outcome {
    OUTCOME_DONE,
    OUTCOME_AGAIN,    /* the page changed before it got anything */
    OUTCOME_HINDERED, /* the failure says by what; it is tried again when the page has changed */
    OUTCOME_FAILED,
};

struct intent {
    const char *purpose; /* of browser/page/find.js */
    bool disabled_too;
    enum outcome (*use)(struct errand *errand, const struct aimed *aimed, void *data,
                        struct failure *failure);
    void *data;
};

/* With no targets it means whatever has the focus. */
bool target_use(struct errand *errand, json_t *targets, const struct intent *intent, struct failure *failure);

/* Calls into the page, and reads "again", "obstacle" and "refusal" in what it says. `result` may be NULL. */
enum outcome page_try(struct errand *errand, const char *frame, const char *function, json_t *arguments,
                      json_t **result, struct failure *failure);

static inline enum outcome outcome_of(bool succeeded)
{
    return succeeded ? OUTCOME_DONE : OUTCOME_FAILED;
}
