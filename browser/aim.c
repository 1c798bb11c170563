#include "browser/aim.h"

#include "browser/browser.h"
#include "browser/context.h"
#include "browser/highlight.h"
#include "browser/navigation.h"
#include "browser/target.h"

struct pick {
    json_t *targets;
    bool *was_shown; /* to a person who watches, in this attempt or an earlier one */
    char *frame;
    size_t index;
    int64_t alternative;
    json_t *facts; /* if the page has aimed at it already */
};

static enum verdict judge_pick(const struct answers *answers, void *data, struct failure *failure)
{
    struct pick *pick = data;
    struct matches matches = matches_of(answers, pick->targets);
    struct match match;

    if (!matches_pick(&matches, &match, failure))
        return failure_is(failure, "target_ambiguous") ? VERDICT_NEVER : VERDICT_NOT_YET;
    g_free(pick->frame);
    json_decref(pick->facts);
    /* While other frames were being heard, the page may have moved on. */
    json_t *facts = answers->count == 1 ? json_object_get(answers->each->value, "aimed") : NULL;
    *pick = (struct pick){pick->targets, pick->was_shown,     g_strdup(match.frame),
                          match.index,   matches.alternative, json_incref(facts)};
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

static enum outcome aim_and_use(struct errand *errand, const struct pick *pick, const struct intent *intent,
                                struct failure *failure)
{
    json_auto_t *facts = json_incref(pick->facts);
    enum outcome outcome =
        facts ? OUTCOME_DONE
              : page_try(errand, pick->frame, "aim", aim_order(pick->index, intent), &facts, failure);
    struct aimed aimed = {.frame = pick->frame, .facts = facts};

    if (outcome == OUTCOME_DONE)
        outcome = lift(errand, &aimed, failure);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!errand->tab->main || tab_is_navigating(errand->tab))
        return OUTCOME_AGAIN;
    if (!*pick->was_shown && highlight_aim(errand, pick->frame)) {
        *pick->was_shown = true;
        return OUTCOME_AGAIN;
    }
    return intent->use(errand, &aimed, intent->data, failure);
}

static void note_alternative(struct errand *errand, const struct pick *pick)
{
    g_autofree char *first = target_text(json_array_get(pick->targets, 0));
    g_autofree char *used = target_text(json_array_get(pick->targets, pick->alternative));

    context_note(errand->context, "%s was not there, so %s was used", first, used);
}

static enum outcome attempt(struct errand *errand, json_t *targets, const struct intent *intent,
                            bool *was_shown, struct failure *failure)
{
    json_auto_t *question = target_question(targets, intent->purpose, NULL);
    struct pick pick = {targets};

    pick.was_shown = was_shown;
    json_object_set_new(question, "aim", aim_order(0, intent));
    bool found =
        survey_run(errand, &(struct survey){question, judge_pick, &pick, JUDGE_WHEN_SETTLED}, failure);
    g_autofree char *frame = pick.frame;
    json_auto_t *facts G_GNUC_UNUSED = pick.facts;
    auto_failure ignored = {0};

    if (!found) {
        target_explain(errand, targets, intent->purpose, failure);
        return OUTCOME_FAILED;
    }
    enum outcome outcome = aim_and_use(errand, &pick, intent, failure);
    if (outcome == OUTCOME_DONE && pick.alternative)
        note_alternative(errand, &pick);
    if (outcome == OUTCOME_HINDERED)
        page_try(errand, frame, "pageChange", NULL, NULL, &ignored);
    return outcome;
}

bool target_use(struct errand *errand, json_t *targets, const struct intent *intent, struct failure *failure)
{
    auto_failure obstacle = {0};
    bool was_shown = !json_array_size(targets);
    enum outcome outcome;

    do {
        outcome = attempt(errand, targets, intent, &was_shown, failure);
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
