/* Moving between tabs, and closing them. */
#include "browser/tabs.h"
#include "actions/tabs_list.h"
#include "browser/windows.h"

#define TAB_HELP "The name that create_tab gave it, a part of its title or address, or \"first\" or \"last\"."

static struct tab *go_to_named_tab(struct step *step, struct failure *failure)
{
    auto_tab *tab = step_named_tab(step, failure);

    if (!tab)
        return NULL;
    step->stage->context->current = tab;
    errand_move(&step->errand, tab);
    step_give(step,
              json_pack("{sb sI sI}", "success", true, "tab_id", tab->id, "window_id", tab->window->id));
    return step->errand.tab;
}

static bool switch_tab(struct step *step, struct failure *failure)
{
    return go_to_named_tab(step, failure) != NULL;
}

const struct action action_switch_tab = {
    .verb = "switch_tab",
    .family = TABS_FAMILY,
    .summary = "Go on in another tab. One that a step opens becomes the current one without this.",
    .example = "- switch_tab: first",
    .gives = "`success`, `tab_id` and `window_id`. It needs no tab.",
    .value = {"tab", TYPE_TEXT, TAB_HELP, OPTION_REQUIRED},
    .without_tab = true,
    .run = switch_tab,
};

static bool focus_tab(struct step *step, struct failure *failure)
{
    struct tab *tab = go_to_named_tab(step, failure);

    return tab && tab_bring_forward(tab, &step->errand.deadline, failure);
}

const struct action action_focus_tab = {
    .verb = "focus_tab",
    .family = TABS_FAMILY,
    .summary = "Go on in a tab, and bring it and its window to the front of the screen.",
    .example = "- focus_tab: last",
    .gives = "`success`, `tab_id` and `window_id`. Errors: `focus_tab_failed`.",
    .value = {"tab", TYPE_TEXT, TAB_HELP " Without it, the current one."},
    .without_tab = true,
    .run = focus_tab,
};

static bool close_tab(struct step *step, struct failure *failure)
{
    auto_tab *tab = step_named_tab(step, failure);

    if (!tab)
        return false;
    if (!tab_close(tab, &step->errand.deadline, failure))
        return fail(failure, "close_tab_failed", "%s", failure->message);
    /* Closing is what one does with a tab that has crashed. */
    failure_clear(&tab->life.reason);
    return step_give(step, json_pack("{sb sI}", "success", true, "tab_id", tab->id));
}

const struct action action_close_tab = {
    .verb = "close_tab",
    .family = TABS_FAMILY,
    .summary = "Close a tab. If it was the current one, go on in the tab that opened it.",
    .example = "- close_tab",
    .gives = "`success` and `tab_id`. Errors: `close_tab_failed`.",
    .value = {"tab", TYPE_TEXT, TAB_HELP " Without it, the current one."},
    .without_tab = true,
    .run = close_tab,
};
