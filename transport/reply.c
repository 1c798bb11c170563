#include "transport/reply.h"

struct reply *reply_new(void)
{
    return g_rc_box_new0(struct reply);
}

struct reply *reply_refusal(const char *code, const char *message)
{
    struct reply *reply = reply_new();

    fail(&reply->failure, code, "%s", message);
    return reply;
}

struct reply *reply_hold(struct reply *reply)
{
    return g_rc_box_acquire(reply);
}

static void clear(void *data)
{
    struct reply *reply = data;

    json_decref(reply->value);
    failure_clear(&reply->failure);
}

void reply_release(struct reply *reply)
{
    if (reply)
        g_rc_box_release_full(reply, clear);
}

void reply_release_at(struct reply **reply)
{
    reply_release(g_steal_pointer(reply));
}

bool reply_is_in(const struct reply *reply)
{
    return reply->outstanding == 0;
}

bool reply_wait(const struct reply *reply, const struct deadline *deadline, struct failure *failure)
{
    while (!reply_is_in(reply))
        if (!wait_for_change(deadline, failure))
            return false;
    if (!reply->failure.code)
        return true;
    /* A crash or a signal says more than the error of the call that it cut short. */
    if (!is_cancelled(deadline->cancellation, failure))
        failure_copy(failure, &reply->failure);
    return false;
}

json_t *reply_take(struct reply *reply, const struct deadline *deadline, struct failure *failure)
{
    json_t *value = reply_wait(reply, deadline, failure) ? json_incref(reply->value ?: json_null()) : NULL;

    reply_release(reply);
    return value;
}

bool reply_finish(struct reply *reply, const struct deadline *deadline, struct failure *failure)
{
    json_auto_t *value = reply_take(reply, deadline, failure);

    return value != NULL;
}
