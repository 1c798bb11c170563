/* Worker windows' ownership and overlay, and the state of the whole. */
#include <inttypes.h>

#include "actions/tabs_list.h"
#include "browser/policy.h"
#include "browser/windows.h"
#include "browser/worker_limits.h"

static bool set_worker_window(struct step *step, struct failure *failure)
{
    struct context *context = step->stage->context;
    const struct tab *tab = step->errand.tab;
    int64_t id =
        step->window_id
            ?: member_integer_or(step->params, "window_id", tab && tab->window ? tab->window->id : 0);
    struct window *window = context_window(context, id);

    if (!id)
        return fail(failure, "window_id_required", "name the window, in target.window_id");
    if (!json_object_get(step->params, "worker_owned"))
        return fail(failure, "worker_owned_required", "say whether it is a worker window, in worker_owned");
    if (!window)
        return fail(failure, "window_not_found", "there is no window %" PRId64, id);
    return window_set_worker_owned(context, window, member_flag(step->params, "worker_owned"), failure) &&
           step_give(step, json_pack("{sI sb so}", "window_id", id, "worker_owned", window->worker_owned,
                                     "worker_tab_ids", window_worker_tabs(context, window)));
}

static const struct option ownership_options[] = {
    {"worker_owned", TYPE_BOOLEAN, "Whether it is a worker window."},
    {"window_id", TYPE_INTEGER, "The window; by default the current tab's."},
    {0},
};

const struct action action_set_worker_window = {
    .verb = "set_worker_window",
    .family = TABS_FAMILY,
    .summary = "Mark a window that holds only worker tabs as a worker window, or unmark one that holds none.",
    .example = "- set_worker_window:\n  worker_owned: true",
    .gives = "`window_id`, `worker_owned` and `worker_tab_ids`. It takes `target.window_id` in place of a "
             "tab. Errors: `window_id_required`, `worker_owned_required`, `window_not_found`, "
             "`worker_window_capacity_exceeded`, `unsupported_window_type`, `user_content_window`, "
             "`worker_tabs_present`.",
    .options = {ownership_options},
    .without_tab = true,
    .run = set_worker_window,
};

static bool set_worker_overlay(struct step *step, struct failure *failure)
{
    struct errand *errand = &step->errand;
    struct tab *tab = errand->tab;
    bool active = member_flag(step->params, "active");

    if (!tab->worker)
        return fail(failure, "not_worker_tab",
                    "only a worker tab can have the overlay\nmake it with create_tab and \"worker: true\"");
    json_decref(tab->overlay);
    tab->overlay = active ? json_incref(step->params) : NULL;
    /* A page that is on its way is given it when it arrives. */
    reply_release(page_send(errand->context, tab->handle, "showOverlay", json_incref(step->params)));
    return reply_finish(DRIVE(errand->context->browser, tab_reserve, tab->handle, active), &errand->deadline,
                        failure) &&
           step_give(step, json_pack("{sb}", "active", active));
}

static bool keeps_person_out(const struct stage *stage, const json_t *params G_GNUC_UNUSED,
                             struct failure *failure)
{
    const struct driver *driver = stage->context->browser->driver;

    return !driver->lets_person_in ||
           fail(failure, "unsupported",
                "%s cannot keep a person's input out of a tab\nleave --headed out, or use Chromium",
                driver->version);
}

static const struct option overlay_options[] = {
    {"active", TYPE_BOOLEAN, "Whether it is shown.", OPTION_REQUIRED},
    {"transparency", TYPE_NUMBER, "How much it dims the page: 0 not at all, 1 to black.", .minimum = 0,
     .maximum = 1, .fallback = "0.3"},
    {"text", TYPE_TEXT, "What it says.", OPTION_MAY_BE_EMPTY, .fallback = "Worker Tab — Reserved"},
    {"progress", TYPE_DATA, "A share up to 1, a percentage, {current, total}, or a text."},
    {"data", TYPE_DATA, "Names and values to show under it."},
    {0},
};

const struct action action_set_worker_overlay = {
    .verb = "set_worker_overlay",
    .family = TABS_FAMILY,
    .summary = "Dim a worker tab and keep a person's pointer and keys out of it. Steps and pictures do not "
               "notice it.",
    .example = "- set_worker_overlay:\n  active: true\n  text: Sending invoices",
    .gives = "`active`. Errors: `not_worker_tab`.",
    .options = {overlay_options},
    .is_possible = keeps_person_out,
    .run = set_worker_overlay,
};

static bool status(struct step *step, struct failure *failure G_GNUC_UNUSED)
{
    const struct context *context = step->stage->context;
    g_auto(GStrv) product = g_strsplit(context->browser->driver->version, "/", 2);

    return step_give(step, json_pack("{ss? ss? so so so}", "browser", product[0], "version",
                                     product[0] ? product[1] : NULL, "download_folder",
                                     json_text(context->options.download_folder), "default_policy",
                                     json_incref(context->default_policy) ?: policy_new(NULL, NULL),
                                     "capacity", worker_capacity(context)));
}

const struct action action_status = {
    .command = "status",
    .family = TABS_FAMILY,
    .summary = "Tell how things stand.",
    .example = "{\"command_type\": \"status\"}",
    .gives = "`browser`, `version`, `download_folder`, `default_policy`, and the workers' `capacity`. It "
             "needs no tab.",
    .without_tab = true,
    .run = status,
};
