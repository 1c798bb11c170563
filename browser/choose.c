/* Boxes, lists, radio buttons and file inputs. */
#include "browser/controls.h"
#include "browser/input.h"
#include "browser/keyboard.h"
#include "browser/pointer.h"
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
    bool is_mixed = member_flag(aimed->facts, "mixed");

    if (member_flag(aimed->facts, "checked") == ticking.ticked && !is_mixed)
        return OUTCOME_DONE;
    if (!ticking.ticked && member_is(aimed->facts, "kind", "radio"))
        return outcome_of(fail(failure, "invalid_value",
                               "a radio button cannot be unchecked\ncheck another of its group instead"));
    enum outcome outcome =
        pointer_click(errand, aimed, (struct click){BUTTON_LEFT, 1, ticking.modifiers}, &after, failure);
    if (outcome != OUTCOME_DONE || !json_object_get(after, "checked") ||
        member_flag(after, "checked") == ticking.ticked)
        return outcome;
    /* A partly ticked box goes to whichever state the page likes, and from there to the other. */
    if (is_mixed && !member_flag(after, "mixed"))
        return OUTCOME_AGAIN;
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

static json_t *ask_of_list(struct errand *errand, const struct aimed *box, const char *function,
                           json_t *options, struct failure *failure)
{
    return settle(errand, SETTLE_TO_ACT, failure)
               ? page_call(errand, box->frame, function, json_pack("{sO*}", "options", options), failure)
               : NULL;
}

static bool press_key(struct errand *errand, const struct aimed *box, const char *name,
                      struct failure *failure)
{
    struct chord chord;

    g_free(chord_parse(name, &chord));
    input_begin(errand);
    return keyboard_press(errand, &chord, failure) && input_finish(errand, box->frame, failure);
}

/* In such a box, Backspace takes the last tag away. */
static bool remove_tags(struct errand *errand, const struct aimed *box, struct failure *failure)
{
    json_auto_t *before = NULL;

    while (!errand->overtime) {
        json_auto_t *now = ask_of_list(errand, box, "tagsBeside", NULL, failure);

        if (!member_text(now, "tags") || json_equal(now, before))
            return now != NULL;
        json_decref(before);
        before = json_incref(now);
        if (!press_key(errand, box, "Backspace", failure))
            return false;
    }
    return fail(failure, "timeout", "timed out taking the earlier choices out of the list");
}

static bool reopen(struct errand *errand, const struct aimed *box, struct failure *failure)
{
    json_auto_t *held = json_pack("[{ss ss}]", "by", "held", "text", "the list");
    json_auto_t *list = ask_of_list(errand, box, "listState", NULL, failure);

    return list && (member_flag(list, "open") ||
                    target_use(errand, held, &(struct intent){"select", false, open_list}, failure));
}

/* `which` is "on" or "off". */
static bool toggle(struct errand *errand, const struct aimed *box, json_t *options, const char *which,
                   struct failure *failure)
{
    json_auto_t *toggles = ask_of_list(errand, box, "optionsToToggle", options, failure);
    const json_t *texts = json_object_get(toggles, which);

    for (size_t index = 0; index < json_array_size(texts); index++)
        if ((index && !reopen(errand, box, failure)) ||
            !pick_option(errand, box, item_text(texts, index), failure))
            return false;
    return toggles != NULL;
}

/* A list that takes several stays open, over whatever the next step needs. */
static bool close_list(struct errand *errand, const struct aimed *box, struct failure *failure)
{
    json_auto_t *list = ask_of_list(errand, box, "listState", NULL, failure);

    return list && (!member_flag(list, "expanded") || press_key(errand, box, "Escape", failure));
}

static enum outcome choose_in_combo_box(struct errand *errand, const struct aimed *box, json_t *options,
                                        struct failure *failure)
{
    enum outcome outcome = open_list(errand, box, NULL, failure);

    if (outcome != OUTCOME_DONE)
        return outcome;
    json_auto_t *list = ask_of_list(errand, box, "optionsToToggle", options, failure);
    if (!list ||
        (member_flag(list, "several") &&
         !(remove_tags(errand, box, failure) && reopen(errand, box, failure))) ||
        !toggle(errand, box, options, "on", failure))
        return OUTCOME_FAILED;
    /* The choice may have led to another page. */
    return outcome_of((toggle(errand, box, options, "off", failure) && close_list(errand, box, failure)) ||
                      failure_is(failure, "document_gone"));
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
