/* Where a recorded tab has been, and whether a page or the person sent it there. */
#pragma once

#include "transport/driver.h"

struct trail {
    GPtrArray *addresses; /* its history */
    unsigned place;       /* how many of them lie behind, with the present one */
    char *asked;          /* the address that the page has asked for, or NULL */
    char *destination;    /* of the departure that is under way, or NULL */
    enum departure departure;
    int64_t clicked_at; /* by clock_ms(), or 0 */
};

void trail_begin(struct trail *trail);
void trail_clear(struct trail *trail);

void trail_ask(struct trail *trail, const char *url);
void trail_depart(struct trail *trail, const char *url, enum departure departure);

/* The address to which the person has sent the tab, to be freed, or NULL. The departure is over. */
char *trail_end_departure(struct trail *trail);

/* Returns the verb that would make this move: open, reload, back or forward. */
const char *trail_arrive(struct trail *trail, const char *url);
