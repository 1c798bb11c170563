#include "base/wait.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t change = PTHREAD_COND_INITIALIZER;
static bool changed;

/* Waiters are woken as the lock is let go: any sooner, and they would only queue up for it. */
static void announce_change(void)
{
    if (changed)
        pthread_cond_broadcast(&change);
    changed = false;
}

void model_lock(void)
{
    pthread_mutex_lock(&lock);
}

void model_unlock(void)
{
    announce_change();
    pthread_mutex_unlock(&lock);
}

void model_changed(void)
{
    changed = true;
}

int64_t clock_ms(void)
{
    return g_get_monotonic_time() / 1000;
}

struct deadline deadline_after(int64_t milliseconds, const struct cancellation *cancellation)
{
    return (struct deadline){.at = clock_ms() + milliseconds, .cancellation = cancellation};
}

struct deadline deadline_within(const struct deadline *outer, int64_t milliseconds)
{
    struct deadline inner = *outer;

    inner.at = MIN(outer->at, clock_ms() + milliseconds);
    return inner;
}

int64_t deadline_left_ms(const struct deadline *deadline)
{
    int64_t left = deadline->at - clock_ms();

    return MAX(left, 0);
}

void cancel(struct cancellation *cancellation, const char *code, const char *message)
{
    if (!cancellation->reason.code)
        fail(&cancellation->reason, code, "%s", message);
    model_changed();
}

bool is_cancelled(const struct cancellation *cancellation, struct failure *failure)
{
    const struct failure *outermost = NULL;

    for (; cancellation; cancellation = cancellation->parent)
        if (cancellation->reason.code && (!cancellation->from || clock_ms() >= cancellation->from))
            outermost = &cancellation->reason;
    if (outermost && failure)
        failure_copy(failure, outermost);
    return outermost != NULL;
}

bool wait_for_change(const struct deadline *deadline, struct failure *failure)
{
    int64_t at = deadline->at;

    for (const struct cancellation *each = deadline->cancellation; each; each = each->parent)
        at = each->from ? MIN(at, each->from) : at;
    struct timespec until = {at / 1000, at % 1000 * 1000000};

    if (is_cancelled(deadline->cancellation, failure))
        return false;
    if (!deadline_left_ms(deadline))
        return fail(failure, "timeout", "timed out waiting for %s",
                    deadline->awaited ?: "the browser to answer");
    announce_change();
    pthread_cond_clockwait(&change, &lock, CLOCK_MONOTONIC, &until);
    return true;
}

bool wait_out(int64_t milliseconds, const struct deadline *deadline, struct failure *failure)
{
    struct deadline end = deadline_after(milliseconds, deadline->cancellation);
    auto_failure ended = {0};

    while (wait_for_change(&end, &ended))
        continue;
    return !is_cancelled(deadline->cancellation, failure);
}

int thread_start(void *(*work)(void *), void *data)
{
    const size_t stack_bytes = (size_t)256 * 1024;
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    int error = pthread_create(&thread, &attributes, work, data);
    pthread_attr_destroy(&attributes);
    return error;
}
