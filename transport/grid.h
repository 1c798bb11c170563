/*
 * A session of a Selenium Grid, which takes one of its slots. A thread of its own asks for it, keeps it from
 * timing out and ends it. Callers hold the model's lock.
 */
#pragma once

#include "transport/endpoint.h"

struct grid_session;

struct grid_order {
    const struct endpoint *grid; /* has to outlive the session */
    const json_t *capabilities;
    const struct cancellation *cancellation;
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
    /* Asked after each heartbeat, in the session's own thread, and may block. If so, the slot is freed. */
    bool (*is_lost)(void *data, bool grid_has_answered);
    void *data;
};

/* Waits in the Grid's queue. Returns NULL on failure, whose detail "queued" says that its time there ran out.
 */
struct grid_session *grid_session_open(const struct grid_order *order, struct failure *failure);

/* Both are borrowed. */
const char *grid_session_id(const struct grid_session *session);
const json_t *grid_session_capabilities(const struct grid_session *session);

/* Returns once the slot is free. */
void grid_session_close(struct grid_session *session);

/* Whether this process has any slot, and so will free one sooner or later. */
bool grid_has_slots(void);

/* For an exit in haste, by a thread that does not hold the lock. It takes a few seconds at most. */
void grid_free_all_slots(void);
