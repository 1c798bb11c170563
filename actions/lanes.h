/* Working through a list in several tabs at once. */
#pragma once

#include "actions/step.h"

#define MOST_LANES 16

struct lanes {
    size_t items, tabs;
    /* Runs on a thread of the tab's own, with the model's lock. */
    bool (*work)(struct lanes *lanes, struct tab *tab, size_t item, struct failure *failure);
    void *data;

    struct step *step;
    size_t next, running;
    size_t done_below; /* every item before this one is finished */
    bool *done;        /* NULL until the items are known */
    size_t failed_item;
    struct failure failure;
};

/* Opens the tabs while the caller is finding the items. lanes_run() has to follow, if only with none. */
void lanes_open_early(struct step *step, struct lanes *lanes);

/* Items are begun in order, and none after a failure. It fails as the earliest item that did. */
bool lanes_run(struct step *step, struct lanes *lanes, struct failure *failure);

/* Waits until the items before this one are finished. Fails if one of them has failed. */
bool lanes_await_turn(const struct lanes *lanes, size_t item, struct failure *failure);

/* The newest of a lane's popups, or its own tab. NULL gives NULL. */
struct tab *lane_current(struct tab *lane);
