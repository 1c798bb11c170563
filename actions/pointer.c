/* What a person does with the mouse. */
#include "browser/pointer.h"
#include "actions/dialog.h"
#include "browser/controls.h"
#include "browser/drag.h"
#include "browser/input.h"
#include "browser/keys.h"
#include "browser/settle.h"

/* "Control+Shift" and a list are both taken. */
static unsigned modifiers_in(const char *text)
{
    g_auto(GStrv) names = g_strsplit(text, "+", -1);
    unsigned modifiers = 0;

    for (char **name = names; *name; name++) {
        if (!modifier_named(*name))
            return 0;
        modifiers |= modifier_named(*name);
    }
    return modifiers;
}

static char *modifier_complaint(const char *text)
{
    return modifiers_in(text)
               ? NULL
               : g_strdup_printf("\"%s\" is no key that can be held\nwrite Shift, Control, Alt or Meta",
                                 text);
}

static const struct option holding_options[] = {
    {"holding", TYPE_TEXT, "Keys to hold meanwhile: Shift, Control, Alt or Meta.", OPTION_LIST,
     .complain = modifier_complaint},
    {0},
};

static unsigned held_keys(const struct step *step)
{
    const json_t *keys = json_object_get(step->params, "holding");
    unsigned modifiers = 0;

    for (size_t index = 0; index < json_array_size(keys); index++)
        modifiers |= modifiers_in(item_text(keys, index));
    return modifiers;
}

static bool press_button(struct step *step, enum pointer_button button, int count, struct failure *failure)
{
    return click_target(&step->errand, step_target(step), (struct click){button, count, held_keys(step)},
                        failure);
}

static bool click(struct step *step, struct failure *failure)
{
    return press_button(step, BUTTON_LEFT, 1, failure);
}

const struct action action_click = {
    .verb = "click",
    .family = POINTING_FAMILY,
    .summary = "Click something, once it is shown, enabled, still and not covered.",
    .example = "- click: Sign in\n- click: Delete\n  near: Fern\n  dialog: accept",
    .value = MAIN_TARGET("What to click."),
    .options = {holding_options, dialog_options},
    .run = click,
};

static bool double_click(struct step *step, struct failure *failure)
{
    return press_button(step, BUTTON_LEFT, 2, failure);
}

const struct action action_double_click = {
    .verb = "double_click",
    .family = POINTING_FAMILY,
    .summary = "Click something twice in quick succession.",
    .example = "- double_click: Walk the dog",
    .value = MAIN_TARGET("What to double-click."),
    .options = {holding_options, dialog_options},
    .run = double_click,
};

static bool right_click(struct step *step, struct failure *failure)
{
    return press_button(step, BUTTON_RIGHT, 1, failure);
}

const struct action action_right_click = {
    .verb = "right_click",
    .family = POINTING_FAMILY,
    .summary = "Click something with the right button, to open the page's own menu.",
    .example = "- right_click: report.pdf\n- click: Rename",
    .value = MAIN_TARGET("What to click."),
    .options = {holding_options, dialog_options},
    .run = right_click,
};

static enum outcome use_hover(struct errand *errand, const struct aimed *aimed, void *step,
                              struct failure *failure)
{
    return outcome_of(pointer_hover(errand, aimed, held_keys(step), failure));
}

static bool hover(struct step *step, struct failure *failure)
{
    return target_use(&step->errand, step_target(step), &(struct intent){"click", true, use_hover, step},
                      failure);
}

const struct action action_hover = {
    .verb = "hover",
    .family = POINTING_FAMILY,
    .summary = "Move the pointer onto something, and leave it there.",
    .example = "- hover: Products",
    .value = MAIN_TARGET("Where to move the pointer."),
    .options = {holding_options, dialog_options},
    .run = hover,
};

struct ticking {
    struct step *step;
    bool ticked;
};

static enum outcome use_box(struct errand *errand, const struct aimed *aimed, void *data,
                            struct failure *failure)
{
    const struct ticking *ticking = data;

    return control_tick(errand, aimed,
                        &(struct tick){step_target(ticking->step), ticking->ticked, held_keys(ticking->step)},
                        failure);
}

static bool set_box(struct step *step, bool ticked, struct failure *failure)
{
    return target_use(&step->errand, step_target(step),
                      &(struct intent){"check", false, use_box, &(struct ticking){step, ticked}}, failure);
}

static bool check(struct step *step, struct failure *failure)
{
    return set_box(step, true, failure);
}

const struct action action_check = {
    .verb = "check",
    .family = POINTING_FAMILY,
    .summary = "Tick a box, a switch or a radio button, unless it is ticked already.",
    .example = "- check: I accept the terms",
    .value = MAIN_TARGET("Its label, or a text in its row."),
    .options = {holding_options, dialog_options},
    .run = check,
};

static bool uncheck(struct step *step, struct failure *failure)
{
    return set_box(step, false, failure);
}

const struct action action_uncheck = {
    .verb = "uncheck",
    .family = POINTING_FAMILY,
    .summary = "Clear a box or a switch, unless it is clear already.",
    .example = "- uncheck: Send me offers",
    .value = MAIN_TARGET("Its label, or a text in its row."),
    .options = {holding_options, dialog_options},
    .run = uncheck,
};

static bool drag(struct step *step, struct failure *failure)
{
    return drag_target(&step->errand, step_target(step), json_object_get(step->params, "to"), failure);
}

const struct action action_drag = {
    .verb = "drag",
    .family = POINTING_FAMILY,
    .summary = "Drag something with the pointer, and drop it on something else.",
    .example = "- drag: Fix login\n  to: Done",
    .value = MAIN_TARGET("What to pick up."),
    .options = {(const struct option[]){{"to", TYPE_TARGET, "Where to drop it.", OPTION_REQUIRED}, {0}},
                dialog_options},
    .run = drag,
};

/* `text=top` is how a thing that reads "top" is named. */
static const char *end_of_page(const json_t *targets)
{
    const json_t *target = json_array_get(targets, 0);
    const char *text = member_text_or(target, "text", "");

    if (json_array_size(targets) > 1 || json_object_size(target) > 2 || !member_is(target, "by", "words"))
        return NULL;
    return g_ascii_strcasecmp(text, "top") == 0      ? "top"
           : g_ascii_strcasecmp(text, "bottom") == 0 ? "bottom"
                                                     : NULL;
}

static enum outcome scroll_in(struct errand *errand, const char *frame, const char *end,
                              struct failure *failure)
{
    enum outcome outcome =
        page_try(errand, frame, "scrollPage", json_pack("{ss*}", "end", end), NULL, failure);

    if (outcome != OUTCOME_DONE)
        return outcome;
    input_begin(errand);
    return outcome_of(input_finish(errand, frame, failure));
}

static enum outcome use_scroll(struct errand *errand, const struct aimed *aimed, void *data G_GNUC_UNUSED,
                               struct failure *failure)
{
    return scroll_in(errand, aimed->frame, NULL, failure);
}

static bool scroll(struct step *step, struct failure *failure)
{
    struct errand *errand = &step->errand;
    const char *end = end_of_page(step_target(step));

    if (end)
        return settle(errand, SETTLE_TO_ACT, failure) &&
               scroll_in(errand, errand->tab->handle, end, failure) == OUTCOME_DONE;
    return target_use(errand, step_target(step), &(struct intent){"look", true, use_scroll}, failure);
}

const struct action action_scroll = {
    .verb = "scroll",
    .family = POINTING_FAMILY,
    .summary = "Scroll to something, or to an end of the page. Other steps scroll by themselves; this is for "
               "pages that load more as they are scrolled.",
    .example = "- scroll: Reviews\n- scroll: bottom",
    .value = MAIN_TARGET("What to bring into view, or \"top\" or \"bottom\"."),
    .run = scroll,
};
