/* What the ways of turning a list's pages have in common. */
#pragma once

#include "actions/extract_walk.h"

/* How long rows may take that nothing announces, as when a socket brings them. */
#define LATE_ROWS_MS 1000
/* The same where a button has been pressed for them, or the page says that it is loading. */
#define PROMISED_ROWS_MS 4000

/* extract_by_pager.c, extract_by_address.c and extract_by_growth.c */
turn_function turn_by_pager, turn_by_address, grow_by_button, grow_by_scrolling;

/* `kind` is one of browser/page/pager.js. */
bool walk_pager_is(const struct walk *walk, const char *kind);
bool walk_has_no_way_on(const struct walk *walk);

/* Waits so long at most for what the reading is after. Returns false if the page is to be read once more. */
bool walk_read_briefly(struct walk *walk, int64_t milliseconds, struct failure *failure);

/* Gives rows that have not changed a moment longer. Fails if the page is still loading when time is up. */
bool walk_await_other_rows(struct walk *walk, struct failure *failure);

bool walk_fail_setback(const struct walk *walk, struct failure *failure);

/* A page that goes on without asking again for what has failed leaves those rows out. */
bool walk_asked_again(const struct walk *walk, struct failure *failure);

/* Whether there is to be another try, where a page has brought nothing because its request failed. */
bool walk_retries_request(struct walk *walk, int *tries, struct failure *failure);

bool walk_press_pager(struct walk *walk, struct failure *failure);
