#include "browser/dismiss.h"

#include "browser/context.h"
#include "browser/pointer.h"
#include "browser/target.h"

#define MOST_TARGETS 64

static uint64_t bit(size_t number)
{
    return (uint64_t)1 << number;
}

json_t *dismiss_wanted(const struct errand *errand)
{
    const json_t *targets = errand->context->options.dismiss;
    json_t *wanted = targets ? json_array() : NULL;

    for (size_t index = 0; index < MIN(json_array_size(targets), MOST_TARGETS); index++)
        json_array_append(wanted,
                          errand->dismissed & bit(index) ? json_null() : json_array_get(targets, index));
    return wanted;
}

void dismiss_spare(struct errand *errand, const json_t *own)
{
    const json_t *targets = errand->context->options.dismiss;

    for (size_t index = 0; index < MIN(json_array_size(targets), MOST_TARGETS); index++)
        for (size_t other = 0; other < json_array_size(own); other++)
            if (member_is(json_array_get(own, other), "text",
                          member_text(json_array_get(targets, index), "text")))
                errand->dismissed |= bit(index);
}

int dismiss_seen(const struct answers *answers)
{
    for (unsigned index = 0; index < answers->count; index++)
        if (json_object_get(answers->each[index].value, "nuisance"))
            return (int)member_integer(answers->each[index].value, "nuisance");
    return NOTHING_TO_DISMISS;
}

void dismiss(struct errand *errand, int number)
{
    struct context *context = errand->context;
    auto_errand aside = errand_begin(context, errand->tab, context->options.settle_timeout_ms);
    json_t *target = json_deep_copy(json_array_get(context->options.dismiss, number));
    g_autofree char *text = target_text(target);
    json_auto_t *targets = json_pack("[o]", target);
    auto_failure failure = {0};

    errand->dismissed |= bit(number);
    aside.dismissed = UINT64_MAX;
    aside.once = true;
    json_object_update_missing_new(target, json_pack("{si}", "nth", 1));
    if (click_target(&aside, targets, (struct click){BUTTON_LEFT, 1}, &failure))
        context_note(context, "dismissed %s", text);
    else if (!failure_is(&failure, "target_not_found"))
        context_note(context, "could not dismiss %s: %s", text, failure.message);
    errand_grant_grace(errand);
}

static enum verdict judge_nothing(const struct answers *answers G_GNUC_UNUSED, void *data G_GNUC_UNUSED,
                                  struct failure *failure G_GNUC_UNUSED)
{
    return VERDICT_HOLDS;
}

bool dismiss_all(struct errand *errand, struct failure *failure)
{
    json_auto_t *question = json_pack("{ss}", "about", "page");

    return !errand->context->options.dismiss ||
           survey_run(errand, &(struct survey){question, judge_nothing, NULL, JUDGE_WHEN_SETTLED}, failure);
}
