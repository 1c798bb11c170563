#include "browser/survey.h"

#include "browser/browser.h"
#include "browser/dismiss.h"
#include "browser/frames.h"
#include "browser/navigation.h"
#include "browser/settle.h"

#define FRAME_ANSWER_MS 2000
#define ASK_AGAIN_MS 50

/* One frame's part in a poll. */
struct respondent {
    unsigned document;
    bool inside;
    struct reply *reply;
    int64_t asked_at;
    json_t *text; /* of the last answer, which the frame is told not to repeat */
    json_t *value;
};

struct poll {
    struct errand *errand;
    const struct survey *survey;
    GHashTable *respondents; /* by frame */
    GArray *answers;
    bool watching; /* frames that have answered are asked for the next change */
    bool news, complete;
    int64_t wake_at;
    struct failure error;
};

static void forget_answer(struct respondent *respondent)
{
    reply_release(respondent->reply);
    json_decref(respondent->text);
    json_decref(respondent->value);
    *respondent = (struct respondent){0};
}

static void respondent_free(void *respondent)
{
    forget_answer(respondent);
    g_free(respondent);
}

static void take_answer(struct poll *poll, struct respondent *respondent)
{
    auto_reply *reply = g_steal_pointer(&respondent->reply);
    json_t *value = page_result(reply);

    if (failure_is(&reply->failure, "page_error"))
        failure_copy(&poll->error, &reply->failure);
    else if (member_text(value, "mistake"))
        fail(&poll->error, "invalid_selector", "%s", member_text(value, "mistake"));
    json_decref(respondent->text);
    json_decref(respondent->value);
    respondent->text = value ? json_incref(reply->value) : NULL;
    respondent->value = value;
    /* The news that its document has gone can come a moment after the failure. */
    if (value)
        respondent->asked_at = 0;
    poll->news = true;
}

static json_t *question_for(struct errand *errand, const struct survey *survey, bool inside)
{
    json_t *question = json_copy(survey->question);

    json_object_set_new(question, "inside", json_boolean(inside));
    json_object_set_new(question, "dismiss", dismiss_wanted(errand));
    return question;
}

static void ask(struct poll *poll, const struct frame *frame, struct respondent *respondent)
{
    if (clock_ms() < respondent->asked_at + ASK_AGAIN_MS) {
        poll->wake_at = MIN(poll->wake_at, respondent->asked_at + ASK_AGAIN_MS);
        return;
    }
    json_t *question = question_for(poll->errand, poll->survey, respondent->inside);
    if (respondent->text)
        json_object_set(question, "known", respondent->text);
    respondent->reply = page_send(poll->errand->context, frame->handle, "observe", question);
    respondent->asked_at = clock_ms();
}

static struct respondent *respondent_for(struct poll *poll, const struct frame *frame, bool inside)
{
    struct respondent *respondent = g_hash_table_lookup(poll->respondents, frame->handle);

    if (!respondent)
        g_hash_table_insert(poll->respondents, g_strdup(frame->handle),
                            respondent = g_new0(struct respondent, 1));
    if (respondent->document != frame->document || respondent->inside != inside)
        forget_answer(respondent);
    respondent->document = frame->document;
    respondent->inside = inside;
    return respondent;
}

static void note_silence(struct poll *poll, struct frame *frame, const struct respondent *respondent)
{
    int64_t due = respondent->asked_at + MAX(FRAME_ANSWER_MS, frame->tab->context->options.settle_timeout_ms);

    if (frame->parent && clock_ms() >= due) {
        frame->unresponsive = poll->news = true;
        return;
    }
    poll->complete &= frame->unresponsive;
    if (frame->parent)
        poll->wake_at = MIN(poll->wake_at, due);
}

/* A frame's answer tells which of its children are shown, and so are to be asked too. */
static void visit(struct poll *poll, struct frame *frame, bool inside)
{
    if (!frame->callable)
        return;
    struct respondent *respondent = respondent_for(poll, frame, inside);
    if (respondent->reply && reply_is_in(respondent->reply))
        take_answer(poll, respondent);
    if (!respondent->reply && (!respondent->value || poll->watching))
        ask(poll, frame, respondent);
    if (!respondent->value) {
        note_silence(poll, frame, respondent);
        return;
    }
    frame->unresponsive = false;
    g_array_append_val(poll->answers, ((struct answer){frame->handle, respondent->value}));
    for (unsigned index = 0; index < frame->children->len; index++) {
        struct frame *child = frame->children->pdata[index];
        const char *state = member_text(json_object_get(respondent->value, "frames"), child->handle);

        if (state)
            visit(poll, child, strcmp(state, "inside") == 0);
    }
}

static struct frame *find_stranger(const struct tab *tab)
{
    g_autoptr(GPtrArray) frames = tab_frames(tab);

    for (unsigned index = 1; index < frames->len; index++) {
        struct frame *frame = frames->pdata[index];

        if (!frame->introduced && frame->parent->callable && !frame->parent->unresponsive)
            return frame;
    }
    return NULL;
}

/* A failure here means that the frame has gone or its parent is stuck, and both show later. */
static void introduce_frames(struct poll *poll)
{
    for (struct frame *frame; (frame = find_stranger(poll->errand->tab));) {
        g_autofree char *handle = g_strdup(frame->handle), *parent = g_strdup(frame->parent->handle);
        struct deadline deadline = poll->errand->deadline;
        auto_failure failure = {0};

        frame->introduced = true;
        if (frame->parent->parent)
            deadline = deadline_within(&deadline, FRAME_ANSWER_MS);
        DRIVE(poll->errand->context->browser, introduce_frame, handle, parent, &deadline, &failure);
        g_hash_table_remove(poll->respondents, parent);
    }
}

/* Waits until there are answers that have not been judged. */
static bool gather(struct poll *poll, struct failure *failure)
{
    struct errand *errand = poll->errand;

    for (poll->news = false;;) {
        if (!navigation_await(errand, INT64_MAX, failure))
            return false;
        introduce_frames(poll);
        if (!errand->tab->main || tab_is_navigating(errand->tab))
            continue;
        g_array_set_size(poll->answers, 0);
        poll->complete = true;
        poll->wake_at = INT64_MAX;
        visit(poll, errand->tab->main, false);
        if (poll->error.code)
            return failure_copy(failure, &poll->error);
        if (poll->news && poll->answers->len &&
            (poll->complete || (poll->survey->when == JUDGE_ANY_MOMENT && !errand->once)))
            return true;
        if (!errand_wait(errand, poll->wake_at, NO_ANSWER, failure))
            return false;
    }
}

static void poll_clear(struct poll *poll)
{
    GHashTableIter respondents;
    const char *frame;
    const struct respondent *respondent;

    g_hash_table_iter_init(&respondents, poll->respondents);
    while (g_hash_table_iter_next(&respondents, (void **)&frame, (void **)&respondent))
        if (respondent->reply && !reply_is_in(respondent->reply))
            reply_release(page_send(poll->errand->context, frame, "dismissQuestion", NULL));
    g_hash_table_unref(poll->respondents);
    g_array_unref(poll->answers);
    failure_clear(&poll->error);
}

/* A timeout is reported as what the judge was last unhappy with, unless a page was still on its way. */
static void report_end(const struct errand *errand, const struct failure *ended, struct failure *failure)
{
    if (!failure->code || !failure_is(ended, "timeout") || tab_is_navigating(errand->tab))
        failure_copy(failure, ended);
}

static bool settle_first(struct poll *poll, struct failure *failure)
{
    struct errand *errand = poll->errand;
    enum settling purpose = poll->survey->when == JUDGE_WHEN_SETTLED ? SETTLE_TO_ACT : SETTLE_TO_READ;
    json_auto_t *question = question_for(errand, poll->survey, false);
    auto_reply *reply = reply_new();

    if (!settle_and_ask(errand, purpose, question, &reply->value, failure))
        return false;
    if (reply->value)
        respondent_for(poll, errand->tab->main, false)->reply = g_steal_pointer(&reply);
    return true;
}

/* VERDICT_NOT_YET here means that the page has changed since it was settled, and has to settle again. */
static enum verdict poll_until_judged(struct errand *errand, const struct survey *survey, int *nuisance,
                                      struct failure *failure)
{
    __attribute__((cleanup(poll_clear))) struct poll poll = {
        .errand = errand,
        .survey = survey,
        .respondents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, respondent_free),
        .answers = g_array_new(false, false, sizeof(struct answer)),
    };
    bool settled = survey->when >= JUDGE_WHEN_SETTLED || errand->once;

    if (!errand_has_tab(errand, failure) || (settled && !settle_first(&poll, failure)))
        return VERDICT_NEVER;
    const struct tab *tab = errand->tab;
    unsigned document = tab->main->document;
    auto_failure ended = {0};

    while (gather(&poll, &ended)) {
        const struct answers answers = {(struct answer *)poll.answers->data, poll.answers->len};

        if (settled && (errand->tab != tab || tab->main->document != document))
            return VERDICT_NOT_YET;
        enum verdict verdict = survey->judge(&answers, survey->data, failure);
        /* What was looked for may be the banner itself. */
        *nuisance = settled || verdict != VERDICT_HOLDS ? dismiss_seen(&answers) : NOTHING_TO_DISMISS;
        if (*nuisance != NOTHING_TO_DISMISS)
            return VERDICT_NOT_YET;
        if (verdict != VERDICT_NOT_YET)
            return settled && poll.watching ? VERDICT_NOT_YET : verdict;
        if (errand->once)
            return VERDICT_NEVER;
        poll.watching = true;
    }
    report_end(errand, &ended, failure);
    return VERDICT_NEVER;
}

bool survey_run(struct errand *errand, const struct survey *survey, struct failure *failure)
{
    enum verdict verdict = VERDICT_NOT_YET;

    failure_clear(failure);
    errand->sought |= json_array_size(json_object_get(survey->question, "targets")) > 0;
    if (survey->when != JUDGE_WHEN_ANSWERED)
        dismiss_spare(errand, json_object_get(survey->question, "targets"));
    while (verdict == VERDICT_NOT_YET) {
        int nuisance = NOTHING_TO_DISMISS;

        verdict = poll_until_judged(errand, survey, &nuisance, failure);
        if (nuisance != NOTHING_TO_DISMISS)
            dismiss(errand, nuisance);
    }
    if (verdict == VERDICT_HOLDS)
        failure_clear(failure);
    return verdict == VERDICT_HOLDS;
}
