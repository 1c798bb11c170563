#include "browser/input.h"

#include "browser/browser.h"
#include "browser/navigation.h"

void input_begin(struct errand *errand)
{
    errand->acted = true;
    errand->follows = false;
    errand->tab->opening = false;
    errand->tab->stirred = true;
    errand->tab->dialog = errand->dialog;
    errand->tab->popup = POPUP_NONE;
    errand_allow_for_input(errand);
}

void input_sent(struct errand *errand, struct reply *reply, enum input_ending ending)
{
    g_ptr_array_add(errand->input.unanswered, reply);
    errand->input.last = ending;
    errand->input.counts[ending]++;
}

bool input_await(struct errand *errand, struct failure *failure)
{
    struct deadline deadline = errand->deadline;
    GPtrArray *replies = errand->input.unanswered;
    bool taken = true;

    deadline.awaited = "the page to take the input; it is busy or frozen";
    for (unsigned index = 0; taken && index < replies->len; index++)
        taken = reply_wait(replies->pdata[index], &deadline, failure) || failure_is(failure, "document_gone");
    g_ptr_array_set_size(replies, 0);
    return taken;
}

/* The event for which a call waits may have gone elsewhere. Then the browser's answer ends the wait. */
static bool await_delivery(struct errand *errand, const char *frame, const struct reply *waiting,
                           struct failure *failure)
{
    bool taken = input_await(errand, failure);

    if (!reply_is_in(waiting))
        reply_release(page_send(errand->context, frame, "noteDelivery", NULL));
    return taken;
}

struct reply *input_call_behind(struct errand *errand, const char *frame, const char *function,
                                struct failure *failure)
{
    static const char *const events[ENDING_COUNT] = {
        [ENDING_POINTER_DOWN] = "pointerdown", [ENDING_POINTER_UP] = "pointerup", [ENDING_KEY_UP] = "keyup"};
    const struct sent_input *input = &errand->input;

    /* From a browser on this machine, an answer costs less than the call that would end the wait. */
    if (!errand->context->browser->driver->round_trip_ms && !input_await(errand, failure))
        return NULL;
    if (!input->unanswered->len)
        return page_send(errand->context, frame, function, NULL);
    json_t *last = json_pack("{ss? si}", "type", events[input->last], "count", input->counts[input->last]);
    auto_reply *reply = page_send(errand->context, frame, function, last);

    return await_delivery(errand, frame, reply, failure) ? g_steal_pointer(&reply) : NULL;
}

static void end_watch_around(struct errand *errand, const char *handle)
{
    const struct frame *frame = browser_frame(errand->context->browser, handle);

    errand->input = (struct sent_input){errand->input.unanswered};
    for (frame = frame ? frame->parent : NULL; frame; frame = frame->parent)
        reply_release(page_send(errand->context, frame->handle, "afterInput", NULL));
}

void input_end_watch(struct errand *errand, const char *frame)
{
    reply_release(page_send(errand->context, frame, "afterInput", NULL));
    end_watch_around(errand, frame);
}

struct reply *input_ask_ahead(struct errand *errand, const char *frame, int keys)
{
    return page_send(errand->context, frame, "afterInput",
                     json_pack("{ss si}", "type", "keyup", "count", keys));
}

json_t *input_hear(struct errand *errand, const char *frame, struct reply *asked, struct failure *failure)
{
    struct deadline deadline = errand->deadline;

    if (!await_delivery(errand, frame, asked, failure))
        return NULL;
    end_watch_around(errand, frame);
    deadline.awaited = NO_ANSWER;
    if (!reply_wait(asked, &deadline, failure) && !failure_is(failure, "document_gone"))
        return NULL;
    return page_result(asked) ?: json_object();
}

static json_t *ask_after_input(struct errand *errand, const char *frame, const char *function,
                               struct failure *failure)
{
    const struct tab *tab = errand->tab;
    auto_reply *reply = input_call_behind(errand, frame, function, failure);
    struct deadline deadline = errand->deadline;

    if (!reply)
        return NULL;
    end_watch_around(errand, frame);
    deadline.awaited = NO_ANSWER;
    /* The browser holds calls back while the next page is on its way. */
    while (!reply_is_in(reply) && tab->main && !tab->main->navigation)
        if (!wait_for_change(&deadline, failure))
            return NULL;
    return (reply_is_in(reply) ? page_result(reply) : NULL) ?: json_object();
}

bool input_pause(struct errand *errand, const char *frame, struct failure *failure)
{
    json_auto_t *after = ask_after_input(errand, frame, "afterInput", failure);

    return after != NULL;
}

bool input_follow(struct errand *errand, struct failure *failure)
{
    const struct tab *tab = errand->tab;
    /* A slow page is the next step's to wait for: it may be a download, with a longer timeout. */
    int64_t until = MIN(errand->deadline.at, clock_ms() + errand->context->options.settle_timeout_ms);

    if (!navigation_await(errand, until, failure) && !failure_is(failure, "missing_target"))
        return false;
    /* What becomes of a popup's page is this step's doing too. */
    struct tab *current = errand->context->current;
    if (tab->popup != POPUP_OPENED || !current || current->opener != tab)
        return true;
    errand_move(errand, current);
    return navigation_await(errand, until, failure) || failure_is(failure, "missing_target");
}

json_t *input_end_by(struct errand *errand, const char *frame, const char *function, struct failure *failure)
{
    json_auto_t *after = ask_after_input(errand, frame, function, failure);

    return after && input_follow(errand, failure) ? g_steal_pointer(&after) : NULL;
}

json_t *input_end(struct errand *errand, const char *frame, struct failure *failure)
{
    return input_end_by(errand, frame, "afterInput", failure);
}

bool input_finish(struct errand *errand, const char *frame, struct failure *failure)
{
    json_auto_t *after = input_end(errand, frame, failure);

    return after != NULL;
}
