/* Opening tabs, alone or in a worker window of their own. */
#include <inttypes.h>

#include "actions/address.h"
#include "actions/tabs_list.h"
#include "browser/enforcement.h"
#include "browser/navigation.h"
#include "browser/settle.h"
#include "browser/tabs.h"
#include "browser/windows.h"
#include "browser/worker_limits.h"

#define BLANK "about:blank"
#define UNDO_MS 5000

static char *checked_address(const struct step *step, const char *text, struct failure *failure)
{
    g_autofree char *url =
        strcmp(text, BLANK) == 0 ? g_strdup(BLANK) : address_resolve(step->stage, text, failure);

    return url && policy_lets_open(step->stage->context, NULL, url, failure) ? g_steal_pointer(&url) : NULL;
}

/* A page that cannot be loaded leaves its tab, as it does for a person. A step's check then fails. */
static bool send_to(struct step *step, struct tab *tab, const char *url, struct failure *failure)
{
    errand_move(&step->errand, tab);
    step->errand.follows = false;
    return strcmp(url, BLANK) == 0 || navigation_start(&step->errand, url, failure) ||
           failure_is(failure, "navigation_failed");
}

static bool check_loaded(struct step *step, struct tab *tab, struct failure *failure)
{
    if (!member_flag(step->params, "check_page"))
        return true;
    errand_move(&step->errand, tab);
    bool loaded = settle(&step->errand, SETTLE_TO_ACT, failure) && navigation_check(tab, 0, failure);
    tab->opening = false;
    return loaded;
}

struct batch {
    const json_t *urls;
    struct window *window;
    bool worker;
    GPtrArray *tabs; /* held */
    json_t *entries;
};

static bool plan_batch(struct step *step, struct batch *batch, struct failure *failure)
{
    struct context *context = step->stage->context;

    batch->window = context_window(context, step->window_id);
    if (step->window_id && !batch->window)
        return fail(failure, "create_tab_failed", "there is no window %" PRId64, step->window_id);
    if (!batch->worker)
        return true;
    batch->window = window_with_room(context, step->window_id, json_array_size(batch->urls), failure);
    for (size_t index = 0; batch->window && index < json_array_size(batch->urls); index++) {
        g_autofree char *url = checked_address(step, item_text(batch->urls, index), failure);

        if (!url)
            return false;
    }
    return batch->window != NULL;
}

static bool add_to_batch(struct step *step, struct batch *batch, size_t index, struct failure *failure)
{
    g_autofree char *url = checked_address(step, item_text(batch->urls, index), failure);
    struct tab *tab = url ? window_open_tab(step->stage->context, batch->window, batch->worker,
                                            &step->errand.deadline, failure)
                          : NULL;

    if (!tab)
        return url && fail(failure, "create_tab_failed", "%s", failure->message);
    batch->window = tab->window;
    tab->name = g_strdup(item_text(json_object_get(step->params, "as"), index));
    g_ptr_array_add(batch->tabs, tab_hold(tab));
    json_array_append_new(batch->entries, json_pack("{sI ss sI sb}", "tab_id", tab->id, "url", url,
                                                    "window_id", tab->window->id, "worker", tab->worker));
    return send_to(step, tab, url, failure);
}

static bool take_back(struct tab *tab)
{
    struct deadline deadline = deadline_after(UNDO_MS, &tab->context->browser->life);
    auto_failure stuck = {0};

    return tab_close(tab, &deadline, &stuck);
}

static bool give_up_batch(const struct batch *batch, struct failure *failure)
{
    json_t *left = json_array();

    for (unsigned index = 0; index < batch->tabs->len; index++)
        if (!batch->worker || !take_back(batch->tabs->pdata[index]))
            json_array_append(left, json_array_get(batch->entries, index));
    return failure_add_detail(failure, batch->worker ? "not_closed" : "tabs", left);
}

static bool create_tab(struct step *step, struct failure *failure)
{
    json_auto_t *blank = json_pack("[s]", BLANK), *entries = json_array();
    const json_t *list = json_object_get(step->params, "urls"), *one = json_object_get(step->params, "url");
    g_autoptr(GPtrArray) tabs = g_ptr_array_new_with_free_func((GDestroyNotify)tab_release);
    struct batch batch = {list ?: one ?: blank, NULL, member_flag(step->params, "worker"), tabs, entries};
    int64_t timeout_ms = deadline_left_ms(&step->errand.deadline);

    if (!plan_batch(step, &batch, failure))
        return false;
    for (size_t index = 0; index < json_array_size(batch.urls); index++) {
        errand_renew(&step->errand, timeout_ms);
        if (!add_to_batch(step, &batch, index, failure))
            return give_up_batch(&batch, failure);
    }
    for (unsigned index = tabs->len; index-- > 0;)
        if (!check_loaded(step, tabs->pdata[index], failure))
            return give_up_batch(&batch, failure);
    struct tab *first = tabs->pdata[0];
    if (first->main)
        step->stage->context->current = first;
    step_give(step, json_copy(json_array_get(entries, 0)));
    if (list || tabs->len > 1)
        step_give(step, json_pack("{sO}", "tabs", entries));
    return !member_flag(step->params, "active") || tab_bring_forward(first, &step->errand.deadline, failure);
}

static char *create_tab_complaint(const json_t *params)
{
    const json_t *list = json_object_get(params, "urls"), *one = json_object_get(params, "url");

    if (list && one)
        return g_strdup("give \"url\" or \"urls\", not both");
    return (list || one) && !json_array_size(list ?: one) ? g_strdup("the list of addresses is empty") : NULL;
}

/* A step waits for its pages, and a command does not. */
static json_t *compile_checked(const char *command_type, json_t *params)
{
    json_object_set_new(params, "check_page", json_true());
    return as_one_command(command_type, params);
}

static json_t *compile_create_tab(json_t *params)
{
    return compile_checked("create_tab", params);
}

static const struct option check_page_options[] = {
    {"check_page", TYPE_BOOLEAN, "Wait until the page has settled, and fail if it could not be loaded.",
     OPTION_COMMAND_ONLY},
    {0},
};

static const struct option create_tab_options[] = {
    {"urls", TYPE_TEXT, "An address for each of several tabs.", OPTION_LIST | OPTION_COMMAND_ONLY},
    {"as", TYPE_TEXT, "A name for each tab, for switch_tab and close_tab.", OPTION_LIST},
    {"worker", TYPE_BOOLEAN, "Put it in a worker window."},
    {"active", TYPE_BOOLEAN, "Bring it to the front of the screen."},
    {0},
};

const struct action action_create_tab = {
    .verb = "create_tab",
    .family = TABS_FAMILY,
    .summary = "Open a tab, or one for each address of a list, and go on in the first.",
    .example = "- create_tab: /help\n  as: help",
    .gives = "`tab_id`, `url`, `window_id` and `worker`, and for `urls` also `tabs`. It needs no tab, and "
             "takes `target.window_id`. If a batch fails part-way, worker tabs are closed again, but for "
             "`not_closed` in the details, and others stay, as `tabs` there. Errors: `create_tab_failed`, "
             "`invalid_url`, `invalid_url_scheme`, `blocked_by_policy`, `worker_window_required`, "
             "`worker_tab_capacity_exceeded`.",
    .value = {"url", TYPE_TEXT, "Its address; about:blank by default.", OPTION_LIST | OPTION_ADDRESS},
    .options = {create_tab_options, check_page_options},
    .without_tab = true,
    .complain = create_tab_complaint,
    .compile = compile_create_tab,
    .run = create_tab,
};

static bool start_worker_window(struct step *step, struct tab *tab, const char *url, struct failure *failure)
{
    struct context *context = step->stage->context;

    if (!send_to(step, tab, url, failure) || !check_loaded(step, tab, failure) ||
        (member_flag(step->params, "focused") && !tab_bring_forward(tab, &step->errand.deadline, failure)))
        return false;
    /* Only `exec` tells of the tab, and finding out takes a round trip. */
    json_t *entry = step->result ? tab_entry(tab, &step->errand.deadline, failure) : json_null();
    if (!entry)
        return fail(failure, "create_worker_window_failed", "%s", failure->message);
    context->current = tab;
    return step_give(step, json_pack("{sI sb so so}", "window_id", tab->window->id, "worker_owned", true,
                                     "initial_tab", entry, "capacity", worker_capacity(context)));
}

static bool create_worker_window(struct step *step, struct failure *failure)
{
    struct context *context = step->stage->context;
    g_autofree char *url = checked_address(step, member_text_or(step->params, "url", BLANK), failure);
    struct tab *tab = url ? window_open_for_workers(context, &step->errand.deadline, failure) : NULL;

    if (!tab || start_worker_window(step, tab, url, failure))
        return tab != NULL;
    /* A window whose number was never told would use up capacity for good. */
    take_back(tab);
    return false;
}

static json_t *compile_create_worker_window(json_t *params)
{
    return compile_checked("create_worker_window", params);
}

const struct action action_create_worker_window = {
    .verb = "create_worker_window",
    .family = TABS_FAMILY,
    .summary = "Open a window for worker tabs, which takes no focus, and go on in its first tab.",
    .example = "- create_worker_window: /queue",
    .gives = "`window_id`, `worker_owned`, `initial_tab` as `list_tabs` has it, and `capacity`. It needs no "
             "tab. Errors: `worker_window_capacity_exceeded`, `worker_tab_capacity_exceeded`, "
             "`create_worker_window_failed`.",
    .value = {"url", TYPE_TEXT, "Its first tab's address; about:blank by default.", OPTION_ADDRESS},
    .options = {(const struct option[]){{"focused", TYPE_BOOLEAN, "Bring it to the front of the screen."},
                                        {0}},
                check_page_options},
    .without_tab = true,
    .compile = compile_create_worker_window,
    .run = create_worker_window,
};
