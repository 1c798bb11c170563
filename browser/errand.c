#include "browser/errand.h"

#include "browser/frames.h"
#include "browser/tabs.h"

#define GRACE_MS 1000
#define LAST_TRY_MS 300

struct errand errand_begin(struct context *context, struct tab *tab, int64_t timeout_ms)
{
    struct errand errand = {
        .context = context,
        .follows = !tab,
        .deadline = deadline_after(timeout_ms, &context->life),
        .waited = json_object(),
        .held = g_ptr_array_new_with_free_func((GDestroyNotify)tab_release),
        .input.unanswered = g_ptr_array_new_with_free_func((GDestroyNotify)reply_release),
    };

    if (tab ?: context->current)
        errand_move(&errand, tab ?: context->current);
    return errand;
}

void errand_end(struct errand *errand)
{
    json_decref(errand->waited);
    g_ptr_array_unref(errand->held);
    g_ptr_array_unref(errand->input.unanswered);
}

void errand_move(struct errand *errand, struct tab *tab)
{
    errand->tab = tab;
    errand->deadline.cancellation = &tab->trouble;
    g_ptr_array_add(errand->held, tab_hold(tab));
}

bool errand_has_tab(struct errand *errand, struct failure *failure)
{
    struct tab *current = errand->context->current;

    if (errand->follows && current && current != errand->tab)
        errand_move(errand, current);
    if (is_cancelled(errand->deadline.cancellation, failure))
        return false;
    const struct tab *last = g_queue_peek_head(&errand->context->departed);
    if (!errand->tab && last && is_cancelled(&last->life, failure))
        return false;
    return (errand->tab && errand->tab->main) ||
           fail(failure, "missing_target",
                errand->tab ? "the tab has been closed" : "there is no tab to work in");
}

bool errand_wait(struct errand *errand, int64_t until, const char *awaited, struct failure *failure)
{
    struct deadline deadline = {MIN(until, errand->deadline.at), errand->deadline.cancellation, awaited};
    auto_failure ended = {0};

    if (!wait_for_change(&deadline, &ended) &&
        (!failure_is(&ended, "timeout") || until > errand->deadline.at))
        return failure_copy(failure, &ended);
    return errand_has_tab(errand, failure);
}

void errand_renew(struct errand *errand, int64_t timeout_ms)
{
    errand->deadline.at = clock_ms() + timeout_ms;
    errand->graced = errand->overtime = false;
}

void errand_grant_grace(struct errand *errand)
{
    int64_t soonest = clock_ms() + GRACE_MS;

    if (!errand->graced && errand->deadline.at < soonest) {
        errand->deadline.at = soonest;
        errand->graced = true;
    }
}

void errand_allow_for_input(struct errand *errand)
{
    errand->overtime = deadline_left_ms(&errand->deadline) < LAST_TRY_MS;
    if (errand->overtime)
        errand->deadline.at = clock_ms() + GRACE_MS;
}

void errand_note_wait(struct errand *errand, const char *what, int64_t milliseconds)
{
    const size_t most = 50;

    if (json_object_size(errand->waited) < most || json_object_get(errand->waited, what))
        json_object_set_new(errand->waited, what,
                            json_integer(member_integer(errand->waited, what) + milliseconds));
}

struct reply *page_send(struct context *context, const char *frame, const char *function, json_t *arguments)
{
    json_auto_t *taken = arguments;

    return DRIVE(context->browser, call, frame, function, taken);
}

GPtrArray *page_send_to_all(const struct tab *tab, const char *function, json_t *arguments)
{
    g_autoptr(GPtrArray) frames = tab_frames(tab);
    GPtrArray *replies = g_ptr_array_new_with_free_func((GDestroyNotify)reply_release);
    json_auto_t *taken = arguments;

    for (unsigned index = 0; index < frames->len; index++) {
        const struct frame *frame = frames->pdata[index];

        if (frame->callable)
            g_ptr_array_add(replies, page_send(tab->context, frame->handle, function, json_incref(taken)));
    }
    return replies;
}

bool page_wait_for_all(struct errand *errand, const GPtrArray *replies, struct failure *failure)
{
    struct deadline deadline = errand->deadline;

    deadline.awaited = NO_ANSWER;
    for (unsigned index = 0; index < replies->len; index++)
        if (!reply_wait(replies->pdata[index], &deadline, failure) && !failure_is(failure, "document_gone"))
            return false;
    return true;
}

json_t *page_result(const struct reply *reply)
{
    g_autofree char *text = reply->failure.code ? NULL : g_strdup(json_string_value(reply->value));

    return text ? browser_json_parse(text, strlen(text), 0) : NULL;
}

json_t *page_call(struct errand *errand, const char *frame, const char *function, json_t *arguments,
                  struct failure *failure)
{
    auto_reply *reply = page_send(errand->context, frame, function, arguments);
    struct deadline deadline = errand->deadline;

    deadline.awaited = NO_ANSWER;
    if (!reply_wait(reply, &deadline, failure))
        return NULL;
    return page_result(reply) ?: json_null();
}
