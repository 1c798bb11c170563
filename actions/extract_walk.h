/* What the walk through a list's pages shares with the ways of turning them. */
#pragma once

#include "actions/extract.h"

struct walk {
    struct step *step;
    struct errand *errand;
    struct sheet *sheet;
    struct reading reading;
    GHashTable *seen; /* the prints and addresses of the pages read, and with `next_url` their rows' marks */
    int64_t started, number;
    json_t *standing; /* the set of requests, without queries, that the settled first page kept open */
    size_t repeats;   /* pages that were kept though they read like an earlier one */
};

/* Reads the next page into `walk->reading`, or stops the walk. */
typedef bool turn_function(struct walk *walk, struct failure *failure);

/* extract_turn.c. Also tells the page, in `recipe`, what to look for. */
turn_function *walk_choose_turn(const json_t *params, json_t *recipe);

/* extract_table.c. Notes what is not plain about the choice, and has later pages know the table again. */
void walk_keep_table(struct walk *walk);
/* Adds the page's tables to the failure, each as a line to paste. */
void walk_list_tables(struct walk *walk, struct failure *failure);

/* extract_underway.c */
json_t *walk_standing_requests(const struct walk *walk);
/* The address of an open request that may yet bring rows, borrowed until the next wait; or NULL. */
const char *walk_request_underway(const struct walk *walk);

/* Returns true, for `return walk_stop(...)`. */
bool walk_stop(struct walk *walk, const char *reason);

/* Fails too if the page has turned into an error meanwhile. */
bool walk_read(struct walk *walk, bool may_be_empty, struct failure *failure);
bool walk_is_empty(const struct walk *walk);
bool walk_until_holds(struct walk *walk, bool *holds, struct failure *failure);
