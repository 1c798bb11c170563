/* Boxes, lists, radio buttons and file inputs. */
#include "browser/controls.h"
#include "browser/input.h"
#include "browser/keyboard.h"
#include "browser/settle.h"
#include "browser/target.h"

static const struct click plain_click = {BUTTON_LEFT, 1};

/* A page may take the box away once it is ticked, as a list of things left to do does. */
static enum verdict judge_ticked(const struct answers *answers, void *data, struct failure *failure)
{
    const struct tick *ticking = data;
    struct matches matches = matches_of(answers, ticking->targets);
    struct match match;

    if (!matches_pick(&matches, &match, failure) || json_is_true(match.value) == ticking->ticked)
        return VERDICT_HOLDS;
    fail(failure, "value_lost", "it was clicked, but is still %s", ticking->ticked ? "unchecked" : "checked");
    return VERDICT_NOT_YET;
}

static enum outcome set_ticked(struct errand *errand, const struct aimed *aimed, struct tick ticking,
                               const char *purpose, struct failure *failure)
{
    json_auto_t *after = NULL;

    if (member_flag(aimed->facts, "checked") == ticking.ticked)
        return OUTCOME_DONE;
    if (!ticking.ticked && member_is(aimed->facts, "kind", "radio"))
        return outcome_of(fail(failure, "invalid_value",
                               "a radio button cannot be unchecked\ncheck another of its group instead"));
    enum outcome outcome =
        pointer_click(errand, aimed, (struct click){BUTTON_LEFT, 1, ticking.modifiers}, &after, failure);
    if (outcome != OUTCOME_DONE || !json_object_get(after, "checked") ||
        member_flag(after, "checked") == ticking.ticked)
        return outcome;
    json_auto_t *question = target_question(ticking.targets, purpose, "checked");
    return outcome_of(
        survey_run(errand, &(struct survey){question, judge_ticked, &ticking, JUDGE_WHEN_ANSWERED}, failure));
}

enum outcome control_tick(struct errand *errand, const struct aimed *aimed, const struct tick *tick,
                          struct failure *failure)
{
    return set_ticked(errand, aimed, *tick, "check", failure);
}

static json_t *target_reading(const char *text)
{
    return json_pack("[{ss ss}]", "by", "words", "text", text);
}

static enum outcome use_radio(struct errand *errand, const struct aimed *aimed, void *targets,
                              struct failure *failure)
{
    return set_ticked(errand, aimed, (struct tick){targets, true}, "radio", failure);
}

static enum outcome use_option(struct errand *errand, const struct aimed *aimed, void *data G_GNUC_UNUSED,
                               struct failure *failure)
{
    return pointer_click(errand, aimed, plain_click, NULL, failure);
}

static bool click_choice(struct errand *errand, const char *text, bool is_radio, struct failure *failure)
{
    json_auto_t *target = target_reading(text);
    const struct intent intent = is_radio ? (struct intent){"radio", false, use_radio, target}
                                          : (struct intent){"option", false, use_option};

    if (target_use(errand, target, &intent, failure))
        return true;
    if (failure_is(failure, "target_not_found"))
        fail(failure, "target_not_found", "there is no option \"%s\"%s", text,
             strchr(failure->message, '\n') ?: "");
    return false;
}

static enum outcome open_list(struct errand *errand, const struct aimed *aimed, void *data G_GNUC_UNUSED,
                              struct failure *failure)
{
    return member_flag(aimed->facts, "expanded") ? OUTCOME_DONE
                                                 : pointer_click(errand, aimed, plain_click, NULL, failure);
}

/* A list that can be searched may show an option only once its text has been typed. */
static bool pick_option(struct errand *errand, const struct aimed *box, const char *text,
                        struct failure *failure)
{
    bool was_once = errand->once;
    json_auto_t *search = NULL;

    errand->once = true;
    bool picked = click_choice(errand, text, false, failure);
    errand->once = was_once;
    if (picked || !failure_is(failure, "target_not_found"))
        return picked;
    if (page_try(errand, box->frame, "focusSearch", NULL, &search, failure) == OUTCOME_FAILED)
        return false;
    if (member_flag(search, "focused") &&
        !(keyboard_type(errand, text, failure) && input_finish(errand, box->frame, failure)))
        return false;
    return click_choice(errand, text, false, failure);
}

/* What has to be clicked for a list that takes several to hold just the wanted options. */
static json_t *options_to_click(struct errand *errand, const struct aimed *box, json_t *options,
                                struct failure *failure)
{
    return page_call(errand, box->frame, "optionsToToggle", json_pack("{sO}", "options", options), failure);
}

static bool reopen(struct errand *errand, const struct aimed *box, struct failure *failure)
{
    json_auto_t *held = json_pack("[{ss ss}]", "by", "held", "text", "the list");
    json_auto_t *list = settle(errand, SETTLE_TO_ACT, failure)
                            ? page_call(errand, box->frame, "listState", NULL, failure)
                            : NULL;

    return list && (member_flag(list, "open") ||
                    target_use(errand, held, &(struct intent){"select", false, open_list}, failure));
}

/* A list that takes several stays open, over whatever the next step needs. */
static bool close_list(struct errand *errand, const struct aimed *box, struct failure *failure)
{
    json_auto_t *list = NULL;
    struct chord escape;

    if (page_try(errand, box->frame, "listState", NULL, &list, failure) == OUTCOME_FAILED)
        return false;
    g_free(chord_parse("Escape", &escape));
    return !member_flag(list, "staysOpen") ||
           (keyboard_press(errand, &escape, failure) && input_finish(errand, box->frame, failure));
}

static enum outcome choose_in_combo_box(struct errand *errand, const struct aimed *box, json_t *options,
                                        struct failure *failure)
{
    enum outcome outcome = open_list(errand, box, NULL, failure);

    if (outcome != OUTCOME_DONE)
        return outcome;
    json_auto_t *clicks =
        settle(errand, SETTLE_TO_ACT, failure) ? options_to_click(errand, box, options, failure) : NULL;
    if (!clicks)
        return OUTCOME_FAILED;
    for (size_t index = 0; index < json_array_size(clicks); index++)
        if ((index && !reopen(errand, box, failure)) ||
            !pick_option(errand, box, item_text(clicks, index), failure))
            return OUTCOME_FAILED;
    return outcome_of(close_list(errand, box, failure));
}

enum outcome control_choose(struct errand *errand, const struct aimed *aimed, json_t *options,
                            struct failure *failure)
{
    bool is_native = member_is(aimed->facts, "kind", "select");
    enum outcome outcome = page_try(errand, aimed->frame, is_native ? "chooseOptions" : "holdGroup",
                                    json_pack("{sO}", "options", options), NULL, failure);

    if (is_native && outcome == OUTCOME_DONE) {
        input_begin(errand);
        return outcome_of(input_finish(errand, aimed->frame, failure));
    }
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (member_is(aimed->facts, "kind", "radios"))
        return outcome_of(click_choice(errand, item_text(options, 0), true, failure));
    return choose_in_combo_box(errand, aimed, options, failure);
}

static enum outcome open_chooser(struct errand *errand, const struct aimed *aimed, struct failure *failure)
{
    struct tab *tab = errand->tab;

    tab->chooser = CHOOSER_NONE;
    enum outcome outcome = pointer_click(errand, aimed, plain_click, NULL, failure);
    while (outcome == OUTCOME_DONE && tab->chooser == CHOOSER_NONE)
        if (!errand_wait(errand, INT64_MAX,
                         "a file chooser to open\nname the file field, or the button that opens the chooser",
                         failure))
            return OUTCOME_FAILED;
    return outcome;
}

enum outcome control_upload(struct errand *errand, const struct aimed *aimed, const json_t *paths,
                            struct failure *failure)
{
    bool is_input = member_is(aimed->facts, "kind", "file");
    enum outcome outcome = is_input ? OUTCOME_DONE : open_chooser(errand, aimed, failure);

    if (outcome != OUTCOME_DONE)
        return outcome;
    if (json_array_size(paths) > 1 &&
        !(is_input ? member_flag(aimed->facts, "multiple") : errand->tab->chooser == CHOOSER_MULTIPLE))
        return outcome_of(
            fail(failure, "invalid_value", "this field takes one file, not %zu", json_array_size(paths)));
    input_begin(errand);
    return outcome_of(DRIVE(errand->context->browser, set_files, errand->tab->handle,
                            is_input ? aimed->frame : NULL, paths, &errand->deadline, failure) &&
                      input_finish(errand, aimed->frame, failure));
}
