/* Waiting until nothing is pending that could still change a tab's page; docs/waiting.md has the rules. */
#pragma once

#include "browser/errand.h"

enum settling {
    SETTLE_TO_ACT,
    SETTLE_TO_READ, /* waits on, up to the errand's deadline, for the requests that input has started */
};

/* A page that does not settle in time is no failure: the report names the cause, which is not waited for
 * again. */
bool settle(struct errand *errand, enum settling purpose, struct failure *failure);

/*
 * The same, but the main frame answers a question of browser/page/questions.js in the same round trip.
 * `*answer` takes the text, for the caller to release, or NULL where the question has to be put again.
 */
bool settle_and_ask(struct errand *errand, enum settling purpose, json_t *question, json_t **answer,
                    struct failure *failure);

/* Waits up to the errand's deadline, and gives up on nothing. Returns a list of what is still pending, or
 * NULL. */
json_t *settle_or_tell(struct errand *errand, struct failure *failure);
