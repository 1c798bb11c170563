/* The one browser that a run's tests share, or else that of one job; and its successor if it is lost. */
#pragma once

#include "browser/model.h"

struct supply {
    struct browser_choice choice;
    const struct cancellation *run;
    struct browser *browser;
    bool starting;
    bool is_used;            /* a test has had its browser */
    bool keeps_out_of_queue; /* a browser that was lent is not replaced meanwhile */
    struct failure failure;  /* once a browser could not be had, none is tried again */
};

/* Borrowed until the next wait. Returns NULL on failure. */
struct browser *supply_browser(struct supply *supply, struct failure *failure);

/* As supply_browser, but it goes back into a Grid's queue for as long as another job has a slot to free. */
bool supply_await(struct supply *supply, struct failure *failure);

/* Whether it has no browser, or only a lent one that is lost. Other jobs may well have theirs. */
bool supply_is_dry(const struct supply *supply);

/* A clean context with one blank tab, which is its current one. Returns NULL on failure. */
struct context *supply_context(struct supply *supply, const struct context_options *options,
                               struct failure *failure);

/* The same, in a browser that no other test has used or is using, wherever one can be had. */
struct context *supply_lone_context(struct supply *supply, const struct context_options *options,
                                    struct failure *failure);

void supply_end(struct supply *supply);
