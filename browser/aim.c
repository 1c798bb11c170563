#include "browser/aim.h"

#include "browser/browser.h"
#include "browser/context.h"
#include "browser/highlight.h"
#include "browser/navigation.h"
#include "browser/target.h"

struct pick {
    json_t *targets;
    char *frame;
    size_t index;
    int64_t alternative;
    json_t *facts; /* if the page has aimed at it already, as one without frames does */
};

static void pick_clear(struct pick *pick)
{
    g_free(pick->frame);
    json_decref(pick->facts);
}

static enum verdict judge_pick(const struct answers *answers, void *data, struct failure *failure)
{
    struct pick *pick = data;
    struct matches matches = matches_of(answers, pick->targets);
    struct match match;

    if (!matches_pick(&matches, &match, failure))
        return failure_is(failure, "target_ambiguous") ? VERDICT_NEVER : VERDICT_NOT_YET;
    pick_clear(pick);
    *pick = (struct pick){pick->targets, g_strdup(match.frame), match.index, matches.alternative,
                          json_incref(json_object_get(answers->each->value, "aimed"))};
    return VERDICT_HOLDS;
}

enum outcome page_try(struct errand *errand, const char *frame, const char *function, json_t *arguments,
                      json_t **result, struct failure *failure)
{
    json_auto_t *answer = page_call(errand, frame, function, arguments, failure);

    if (result)
        *result = json_incref(answer);
    if (!answer)
        return failure_is(failure, "document_gone") ? OUTCOME_AGAIN : OUTCOME_FAILED;
    if (member_text(answer, "refusal"))
        return outcome_of(fail(failure, "invalid_value", "%s", member_text(answer, "refusal")));
    if (member_text(answer, "obstacle")) {
        fail(failure, "target_not_usable", "%s", member_text(answer, "obstacle"));
        failure_add_detail(failure, "password", json_boolean(member_flag(answer, "password")));
        return OUTCOME_HINDERED;
    }
    return member_flag(answer, "again") ? OUTCOME_AGAIN : OUTCOME_DONE;
}

/* Takes the point up through each frame around the target's. */
static enum outcome lift(struct errand *errand, struct aimed *aimed, struct failure *failure)
{
    json_auto_t *point = json_incref(json_object_get(aimed->facts, "point"));
    g_autofree char *handle = g_strdup(aimed->frame);

    while (point && strcmp(handle, errand->tab->handle) != 0) {
        const struct frame *frame = browser_frame(errand->context->browser, handle);
        json_auto_t *lifted = NULL;

        if (!frame || !frame->parent)
            return OUTCOME_AGAIN;
        json_t *order = json_pack("{ss so}", "frame", handle, "point", g_steal_pointer(&point));
        g_free(handle);
        handle = g_strdup(frame->parent->handle);
        enum outcome outcome = page_try(errand, handle, "lift", order, &lifted, failure);
        if (outcome != OUTCOME_DONE)
            return outcome;
        point = json_incref(json_object_get(lifted, "point"));
    }
    aimed->point = (struct point){member_number(point, "x"), member_number(point, "y")};
    return OUTCOME_DONE;
}

static json_t *aim_order(size_t index, const struct intent *intent)
{
    return json_pack("{sI sb}", "index", (json_int_t)index, "disabledToo", intent->disabled_too);
}

static enum outcome aim_at(struct errand *errand, struct pick *pick, const struct intent *intent,
                           struct aimed *aimed, struct failure *failure)
{
    enum outcome outcome = pick->facts ? OUTCOME_DONE
                                       : page_try(errand, pick->frame, "aim", aim_order(pick->index, intent),
                                                  &pick->facts, failure);

    *aimed = (struct aimed){.frame = pick->frame, .facts = pick->facts};
    if (outcome == OUTCOME_DONE)
        outcome = lift(errand, aimed, failure);
    if (outcome == OUTCOME_DONE && (!errand->tab->main || tab_is_navigating(errand->tab)))
        return OUTCOME_AGAIN;
    return outcome;
}

static void note_alternative(struct errand *errand, const struct pick *pick)
{
    g_autofree char *first = target_text(json_array_get(pick->targets, 0));
    g_autofree char *used = target_text(json_array_get(pick->targets, pick->alternative));

    context_note(errand->context, "%s was not there, so %s was used", first, used);
}

static enum outcome find_and_aim(struct errand *errand, struct pick *pick, const struct intent *intent,
                                 struct aimed *aimed, struct failure *failure)
{
    json_auto_t *question = target_question(pick->targets, intent->purpose, NULL);

    json_object_set_new(question, "aim", aim_order(0, intent));
    if (survey_run(errand, &(struct survey){question, judge_pick, pick, JUDGE_WHEN_SETTLED}, failure))
        return aim_at(errand, pick, intent, aimed, failure);
    target_explain(errand, pick->targets, intent->purpose, failure);
    return OUTCOME_FAILED;
}

static void follow_up(struct errand *errand, const struct pick *pick, enum outcome outcome)
{
    auto_failure ignored = {0};

    if (outcome == OUTCOME_DONE && pick->alternative)
        note_alternative(errand, pick);
    if (outcome == OUTCOME_HINDERED)
        page_try(errand, pick->frame, "pageChange", NULL, NULL, &ignored);
}

bool target_use(struct errand *errand, json_t *targets, const struct intent *intent, struct failure *failure)
{
    auto_failure obstacle = {0};
    bool was_shown = !json_array_size(targets); /* to a person who watches */
    enum outcome outcome;

    do {
        __attribute__((cleanup(pick_clear))) struct pick pick = {targets};
        struct aimed aimed;

        outcome = find_and_aim(errand, &pick, intent, &aimed, failure);
        if (outcome == OUTCOME_DONE && !was_shown && highlight_aim(errand, pick.frame)) {
            was_shown = true;
            outcome = OUTCOME_AGAIN;
        }
        if (outcome == OUTCOME_DONE)
            outcome = intent->use(errand, &aimed, intent->data, failure);
        follow_up(errand, &pick, outcome);
        if (outcome == OUTCOME_HINDERED)
            failure_copy(&obstacle, failure);
    } while ((outcome == OUTCOME_AGAIN || outcome == OUTCOME_HINDERED) &&
             deadline_left_ms(&errand->deadline) && !errand->overtime);
    if (outcome == OUTCOME_DONE) {
        failure_clear(failure);
        return true;
    }
    if (obstacle.code && (outcome != OUTCOME_FAILED || (failure_is(failure, "timeout") && !errand->acted)))
        return failure_copy(failure, &obstacle);
    return outcome != OUTCOME_FAILED &&
           fail(failure, "target_not_usable", "the target never held still long enough to take the input");
}
