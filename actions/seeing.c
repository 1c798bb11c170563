/* Checking that something is shown, or is not. */
#include "actions/step.h"
#include "browser/target.h"

struct sighting {
    json_t *targets;
    bool wanted;
    json_t *lacking; /* the target that `see` is waiting for */
};

static bool is_seen(const struct answers *answers, size_t place, const json_t *target, json_t *found)
{
    int64_t count = 0;

    for (unsigned index = 0; index < answers->count; index++) {
        const json_t *own = json_array_get(json_object_get(answers->each[index].value, "each"), place);

        count += member_integer(own, "count");
        json_array_extend(found, json_object_get(own, "found"));
    }
    return count >= MAX(member_integer(target, "nth"), 1);
}

static enum verdict judge_sighting(const struct answers *answers, void *data, struct failure *failure)
{
    struct sighting *sighting = data;
    json_t *target;
    size_t place;

    json_array_foreach(sighting->targets, place, target) {
        json_auto_t *found = json_array();
        bool seen = is_seen(answers, place, target, found);
        g_autofree char *text = target_text(target);

        /* Nothing can be said of a part of the page that is not there, not even that it lacks something. */
        if (!seen && !target_has_bearings(target, found, failure))
            return VERDICT_NOT_YET;
        if (seen == sighting->wanted)
            continue;
        sighting->lacking = target;
        if (seen)
            fail(failure, "check_failed", "the page shows %s, and should not", text);
        else
            fail(failure, "target_not_found", "the page does not show %s", text);
        return VERDICT_NOT_YET;
    }
    return VERDICT_HOLDS;
}

static bool look_for(struct step *step, bool wanted, struct failure *failure)
{
    struct sighting sighting = {step_target(step), wanted};
    json_auto_t *question =
        json_pack("{ss ss sO}", "about", "seen", "purpose", "see", "targets", sighting.targets);

    if (survey_run(&step->errand,
                   &(struct survey){question, judge_sighting, &sighting,
                                    wanted ? JUDGE_ANY_MOMENT : JUDGE_WHEN_ANSWERED},
                   failure))
        return true;
    json_auto_t *lacking = json_pack("[O*]", sighting.lacking);
    target_explain(&step->errand, lacking, "see", failure);
    return false;
}

static bool see(struct step *step, struct failure *failure)
{
    return look_for(step, true, failure);
}

const struct action action_see = {
    .verb = "see",
    .family = CHECKING_FAMILY,
    .summary = "Check that the page shows something. It passes at the first moment that it does.",
    .example = "- see: Welcome back\n- see: [3 items, Checkout]",
    .value =
        MAIN_TARGET("Whole words anywhere in the shown text, or any other target. A list means every one."),
    .is_check = true,
    .run = see,
};

static bool not_see(struct step *step, struct failure *failure)
{
    return look_for(step, false, failure);
}

const struct action action_not_see = {
    .verb = "not_see",
    .family = CHECKING_FAMILY,
    .summary = "Check that the settled page does not show something.",
    .example = "- not_see: Could not save",
    .value = MAIN_TARGET("As for \"see\". A list means none of them."),
    .is_check = true,
    .run = not_see,
};
