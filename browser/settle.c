#include "browser/settle.h"

#include "base/text.h"
#include "browser/browser.h"
#include "browser/context.h"
#include "browser/frames.h"
#include "browser/navigation.h"
#include "browser/requests.h"
#include "browser/tabs.h"

#define MOST_IGNORED 200
#define FRAME_LATENESS_MS 1000
#define LOOK_AGAIN_MS 50
#define BUSY_FRAME_MS 50
#define MOST_SECOND_HEARINGS 2

struct wait {
    struct errand *errand;
    enum settling purpose;
    int64_t until;
    json_t *pending; /* {"name", "label"} of what was still pending at the end */
    bool to_deadline;
    int second_hearings;
    json_t *question; /* for a page without frames, or NULL */
    json_t *answer;   /* its text, if the frame's last word came with one */
};

struct asked_frame {
    char *handle;
    struct reply *reply;
};

static void ignore(struct context *context, const char *name)
{
    if (name && !list_has_text(context->ignored, name))
        json_array_append_new(context->ignored, json_string(name));
    if (json_array_size(context->ignored) > MOST_IGNORED)
        json_array_remove(context->ignored, 0);
}

static void add_load(json_t *loads, const struct context *context, const char *url)
{
    g_autofree char *name = g_strndup(url, strcspn(url, "?#"));

    if (!list_has_text(context->ignored, name))
        json_array_append_new(loads, json_pack("{ss ss}", "name", name, "label", url));
}

/* The scripts, style sheets and frames that are on their way. */
static json_t *pending_loads(const struct tab *tab)
{
    g_autoptr(GPtrArray) frames = tab_frames(tab);
    json_t *loads = json_array();
    GHashTableIter requests;
    const struct request *request;

    g_hash_table_iter_init(&requests, tab->requests);
    while (g_hash_table_iter_next(&requests, NULL, (void **)&request))
        if (request_builds_page(request))
            add_load(loads, tab->context, request->url);
    for (unsigned index = 1; index < frames->len; index++)
        if (frame_is_on_its_way(frames->pdata[index]))
            add_load(loads, tab->context, frame_destination(frames->pdata[index]));
    return loads;
}

static void clear_asked_frame(void *data)
{
    struct asked_frame *asked = data;

    g_free(asked->handle);
    reply_release(asked->reply);
}

static GArray *ask_frames(const struct wait *wait)
{
    struct errand *errand = wait->errand;
    struct tab *tab = errand->tab;
    g_autoptr(GPtrArray) frames = tab_frames(tab);
    GArray *asked = g_array_new(false, false, sizeof(struct asked_frame));
    json_auto_t *patience =
        json_pack("{sI sI sO so}", "settle", MAX(wait->until - clock_ms(), 0), "input",
                  wait->purpose == SETTLE_TO_READ ? deadline_left_ms(&errand->deadline) : 0, "ignored",
                  errand->context->ignored, "scripts", tab->arrived_scripts);

    tab->arrived_scripts = json_array();
    /* A blank popup is about to be filled by its opener. */
    if (!tab->arrivals && tab->opener && tab->opener->main)
        g_ptr_array_add(frames, tab->opener->main);
    /* An answer would grow old while other frames were being heard. */
    json_t *question = frames->len == 1 ? wait->question : NULL;
    g_array_set_clear_func(asked, clear_asked_frame);
    for (unsigned index = 0; index < frames->len; index++) {
        const struct frame *frame = frames->pdata[index];

        if (frame->callable && !frame->unresponsive) {
            json_t *order = json_pack("{sO sO*}", "patience", patience, "question", question);
            struct asked_frame one = {g_strdup(frame->handle),
                                      page_send(errand->context, frame->handle, "settleAndAnswer", order)};

            g_array_append_val(asked, one);
        }
    }
    return asked;
}

/* A frame that is stuck in a process of its own must not take the whole page with it. */
static bool await_frame(struct wait *wait, const struct asked_frame *asked, struct failure *failure)
{
    struct errand *errand = wait->errand;
    const struct tab *tab = errand->tab;
    bool is_main = strcmp(asked->handle, tab->handle) == 0;
    int64_t due = (wait->purpose == SETTLE_TO_READ ? errand->deadline.at : wait->until) + FRAME_LATENESS_MS;

    while (!reply_is_in(asked->reply) && errand->tab == tab && !tab_is_navigating(tab)) {
        struct frame *frame = browser_frame(errand->context->browser, asked->handle);

        if (!frame)
            return true;
        if (!is_main && clock_ms() >= due) {
            context_note(errand->context, "a frame does not answer, and is left out");
            frame->unresponsive = frame->parent != NULL;
            return true;
        }
        /* The page answers at the very end of its time, if not before. */
        if (!deadline_left_ms(&errand->deadline))
            errand_grant_grace(errand);
        int64_t until = errand->graced ? INT64_MAX : errand->deadline.at;
        if (!errand_wait(errand, is_main ? until : MIN(until, due), NO_ANSWER, failure))
            return false;
    }
    return true;
}

/* Returns whether the frame had to wait, during which it may have set another frame going. */
static bool take_answer(struct wait *wait, const json_t *answer)
{
    json_t *waited = json_object_get(answer, "waited"), *learnt = json_object_get(answer, "learnt"), *time;
    const char *what;

    json_object_foreach(waited, what, time)
        errand_note_wait(wait->errand, what, (int64_t)json_number_value(time));
    for (size_t index = 0; index < json_array_size(learnt); index++)
        ignore(wait->errand->context, item_text(learnt, index));
    json_array_extend(wait->pending, json_object_get(answer, "pending"));
    return json_object_size(waited) > 0;
}

/*
 * A message between frames is nobody's pending work while it is on its way. Input may have sent one, and so
 * may a frame that was slow to answer, so then all are heard once more.
 */
static bool may_have_messages(struct wait *wait, int64_t main_heard_at)
{
    bool after_input = wait->errand->tab->stirred && !wait->second_hearings;

    return (after_input || clock_ms() - main_heard_at >= BUSY_FRAME_MS) &&
           wait->second_hearings++ < MOST_SECOND_HEARINGS;
}

/* Sets `*stands` if every frame has had its say and nothing has happened since. */
static bool hear_frames(struct wait *wait, bool *stands, struct failure *failure)
{
    const struct tab *tab = wait->errand->tab;
    unsigned activity = tab->activity;
    g_autoptr(GArray) asked = ask_frames(wait);
    json_auto_t *main_answer = NULL;
    bool any_waited = false;
    int64_t main_heard_at = 0;

    for (unsigned index = 0; index < asked->len; index++) {
        const struct asked_frame *one = &g_array_index(asked, struct asked_frame, index);

        if (!await_frame(wait, one, failure))
            return false;
        if (failure_is(&one->reply->failure, "page_error"))
            return failure_copy(failure, &one->reply->failure);
        json_auto_t *answer = reply_is_in(one->reply) ? page_result(one->reply) : NULL;
        if (index == 0) {
            main_answer = json_incref(answer);
            main_heard_at = clock_ms();
        }
        any_waited |= take_answer(wait, answer);
    }
    *stands = main_answer && wait->errand->tab == tab && tab->activity == activity &&
              !(asked->len > 1 && (any_waited || may_have_messages(wait, main_heard_at)));
    json_decref(wait->answer);
    wait->answer = *stands ? json_incref(json_object_get(main_answer, "answer")) : NULL;
    /* The news of why a call failed can come a moment after the failure. */
    if (!main_answer && tab->activity == activity && wait->errand->tab == tab)
        return errand_wait(wait->errand, clock_ms() + LOOK_AGAIN_MS, NO_ANSWER, failure);
    return true;
}

static bool await_loads(struct wait *wait, struct failure *failure)
{
    struct errand *errand = wait->errand;

    while (!tab_is_navigating(errand->tab)) {
        json_auto_t *loads = pending_loads(errand->tab);
        int64_t start = clock_ms();

        if (!json_array_size(loads) || start >= wait->until) {
            json_array_extend(wait->pending, loads);
            return true;
        }
        /* A frame's navigation that was only asked for lapses unannounced. */
        if (!errand_wait(errand, MIN(wait->until, start + 10 * LOOK_AGAIN_MS), NULL, failure))
            return false;
        errand_note_wait(errand, member_text(json_array_get(loads, 0), "label"), clock_ms() - start);
    }
    return true;
}

static bool has_loads(const struct tab *tab)
{
    json_auto_t *loads = pending_loads(tab);

    return json_array_size(loads) > 0;
}

static int64_t end_of_patience(const struct errand *errand)
{
    return MIN(clock_ms() + errand->context->options.settle_timeout_ms, errand->deadline.at);
}

static bool wait_until_settled(struct wait *wait, struct failure *failure)
{
    struct errand *errand = wait->errand;

    for (bool stands = false;;) {
        if (!errand_has_tab(errand, failure))
            return false;
        if (tab_is_navigating(errand->tab)) {
            if (!navigation_await(errand, INT64_MAX, failure))
                return false;
            wait->until = wait->to_deadline ? wait->until : end_of_patience(errand);
        }
        json_array_clear(wait->pending);
        if (!await_loads(wait, failure))
            return false;
        if (tab_is_navigating(errand->tab))
            continue;
        bool is_last = clock_ms() >= wait->until;
        unsigned arrivals = errand->tab->arrivals;
        if (!hear_frames(wait, &stands, failure))
            return false;
        if (tab_is_navigating(errand->tab) || (!stands && errand->tab->arrivals != arrivals && !is_last))
            continue;
        if (is_last || json_array_size(wait->pending) || (stands && !has_loads(errand->tab)))
            return true;
    }
}

static void give_up_on(struct errand *errand, const json_t *pending)
{
    for (size_t index = 0; index < json_array_size(pending); index++) {
        const json_t *cause = json_array_get(pending, index);
        g_autofree char *label = text_shortened(member_text_or(cause, "label", ""), 300);

        ignore(errand->context, member_text(cause, "name"));
        if (index < 3)
            context_note(errand->context, "the page did not settle; went on without waiting longer for %s",
                         label);
    }
    if (json_array_size(pending))
        errand_grant_grace(errand);
}

json_t *settle_or_tell(struct errand *errand, struct failure *failure)
{
    json_auto_t *pending = json_array();
    struct wait wait = {errand, SETTLE_TO_ACT, errand->deadline.at, pending, true};

    if (!wait_until_settled(&wait, failure) && !failure_is(failure, "timeout"))
        return NULL;
    json_t *labels = json_array();
    for (size_t index = 0; index < json_array_size(pending); index++)
        json_array_append(labels, json_object_get(json_array_get(pending, index), "label"));
    if (failure->code)
        json_array_append_new(
            labels,
            json_string(tab_is_navigating(errand->tab) ? frame_destination(errand->tab->main) : NO_ANSWER));
    failure_clear(failure);
    return labels;
}

bool settle_and_ask(struct errand *errand, enum settling purpose, json_t *question, json_t **answer,
                    struct failure *failure)
{
    json_auto_t *pending = json_array();
    struct wait wait = {errand, purpose, end_of_patience(errand), pending, .question = question};
    bool settled = wait_until_settled(&wait, failure);

    *answer = wait.answer;
    if (!settled)
        return false;
    give_up_on(errand, pending);
    errand->tab->stirred = false;
    return true;
}

bool settle(struct errand *errand, enum settling purpose, struct failure *failure)
{
    json_auto_t *answer = NULL;

    return settle_and_ask(errand, purpose, NULL, &answer, failure);
}
