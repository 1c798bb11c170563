/* The size of the page, and its connection. */

#include "actions/settings.h"
#include "browser/aim.h"
#include "browser/context.h"
#include "browser/enforcement.h"

/* The page hears of a change with its next frame. Takes the changes. */
static bool emulate(struct step *step, json_t *changes, struct failure *failure)
{
    struct errand *errand = &step->errand;
    json_auto_t *taken = changes;

    if (!step_let_page_finish(step, failure) ||
        !context_emulate(errand->context, json_incref(taken), &errand->deadline, failure))
        return false;
    return !errand->tab ||
           page_try(errand, errand->tab->handle, "nextFrame", NULL, NULL, failure) != OUTCOME_FAILED;
}

static bool viewport(struct step *step, struct failure *failure)
{
    return emulate(step, viewport_of(member_text(step->params, "size")), failure);
}

const struct action action_viewport = {
    .verb = "viewport",
    .family = SURROUNDINGS_FAMILY,
    .summary = "Change the size of the page, in every tab.",
    .example = "- viewport: 390x844",
    .gives = "`success`. It needs no tab.",
    .value = {"size", TYPE_TEXT, "The width and height, in pixels.", OPTION_REQUIRED,
              .complain = viewport_complaint},
    .without_tab = true,
    .run = viewport,
};

/* The browser's own switch holds for neither workers nor open sockets. */
static bool offline(struct step *step, struct failure *failure)
{
    bool is_offline = member_flag(step->params, "offline");

    if (!step->stage->context->gate)
        return enforcement_lacks_gate(step->stage->context, failure);
    if (!emulate(step, json_pack("{sb}", "offline", is_offline), failure))
        return false;
    if (is_offline)
        enforcement_cut_connections(step->stage->context);
    return true;
}

const struct action action_offline = {
    .verb = "offline",
    .family = SURROUNDINGS_FAMILY,
    .summary = "Cut the pages off from the network, or connect them again.",
    .example = "- offline: true",
    .gives = "`success`. It needs no tab.",
    .value = {"offline", TYPE_BOOLEAN, "Whether they are cut off.", OPTION_REQUIRED},
    .needs = NEED_GATE | NEED_GATE_ITSELF | NEED_TUNNELS,
    .without_tab = true,
    .run = offline,
};
