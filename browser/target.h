/* Finding what a target means among all of a tab's frames. Targets are resolved ones: schema/descriptor.h. */
#pragma once

#include "browser/survey.h"

/* The best matches of all frames together. It borrows from the answers. */
struct matches {
    const struct answers *answers;
    const json_t *targets;
    const json_t *target; /* the alternative that has them */
    int64_t alternative, rank;
    size_t count; /* before `nth` */
};

struct match {
    const char *frame;
    size_t index;         /* among that frame's matches */
    json_t *value;        /* what was read of it, if anything */
    const json_t *answer; /* of that frame */
};

/* `purpose` is one of browser/page/find.js; `read` one of browser/page/questions.js, or NULL. */
json_t *target_question(json_t *targets, const char *purpose, const char *read);

/* Where a label was read and did not do, offers the line that reads its value. */
void target_offer_value(const json_t *target, struct failure *failure);

struct matches matches_of(const struct answers *answers, const json_t *targets);
struct match matches_at(const struct matches *matches, size_t position);

/* The one that is meant. Fails with `target_not_found`, `scope_not_found` or `target_ambiguous`. */
bool matches_pick(const struct matches *matches, struct match *match, struct failure *failure);

/* Fails unless some frame has found the target's `within` and `near`. `found` lists what they have. */
bool target_has_bearings(const json_t *target, const json_t *found, struct failure *failure);
bool matches_have_bearings(const struct matches *matches, struct failure *failure);

/* Adds the near misses or the rivals to a failure about a target. */
void target_explain(struct errand *errand, json_t *targets, const char *purpose, struct failure *failure);

/* For messages, to be freed: "Save" near "Fern". */
char *target_text(const json_t *target);
char *targets_text(const json_t *targets);
