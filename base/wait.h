/*
 * The model's lock, and the one function under every blocking call.
 *
 * A job holds the lock all the time, except while it waits or does long work on data of its own. The I/O
 * thread takes it to apply events. Whoever changes something that another thread may wait for calls
 * model_changed(), and a waiter tests its own condition again:
 *
 *     while (!download->finished)
 *         if (!wait_for_change(deadline, failure))
 *             return false;
 */
#pragma once

#include <stdint.h>

#include "base/failure.h"

/* Ends every wait under it, or under one of its descendants, once its reason is set. */
struct cancellation {
    const struct cancellation *parent;
    struct failure reason;
    int64_t from; /* if not 0, the reason holds only from this moment on */
};

struct deadline {
    int64_t at; /* by clock_ms() */
    const struct cancellation *cancellation;
    const char *awaited; /* completes "timed out waiting for ..."; must outlive the wait */
};

#define FOREVER_MS ((int64_t)1 << 40)

void model_lock(void);
void model_unlock(void);
void model_changed(void);

/* Milliseconds on a clock that never steps. */
int64_t clock_ms(void);

struct deadline deadline_after(int64_t milliseconds, const struct cancellation *cancellation);

/* Under the same cancellation. It ends after `milliseconds`, or with `outer` if that is sooner. */
struct deadline deadline_within(const struct deadline *outer, int64_t milliseconds);

int64_t deadline_left_ms(const struct deadline *deadline);

/* The first reason stands. */
void cancel(struct cancellation *cancellation, const char *code, const char *message);

/* Copies the reason, if there is one; `failure` may be NULL. */
bool is_cancelled(const struct cancellation *cancellation, struct failure *failure);

/* Fails with the cancellation's reason, or with `timeout` once the deadline has passed. */
bool wait_for_change(const struct deadline *deadline, struct failure *failure);

/* Lets the time pass, whatever the deadline says. Only its cancellation makes this fail. */
bool wait_out(int64_t milliseconds, const struct deadline *deadline, struct failure *failure);

/* A thread that nobody joins. Returns 0 or an errno. */
int thread_start(void *(*work)(void *), void *data);
