#include "actions/tabs_list.h"

#include "base/text.h"
#include "browser/navigation.h"
#include "browser/outside.h"
#include "browser/settle.h"
#include "browser/tabs.h"
#include "browser/windows.h"

#define LOOK_AGAIN_MS 100
#define DESCRIBE_MS 5000

json_t *tab_entry(struct tab *tab, const struct deadline *deadline, struct failure *failure)
{
    json_auto_t *entry = tab_describe(tab, deadline, failure);

    if (entry && !tab->main)
        fail(failure, "document_gone", "the tab has been closed");
    if (!entry || !tab->main)
        return NULL;
    const char *status = tab->life.reason.code                          ? "crashed"
                         : tab->main->loading || tab_is_navigating(tab) ? "loading"
                                                                        : "complete";
    json_object_update_new(entry,
                           json_pack("{sI sI sb si sb ss sb}", "id", tab->id, "windowId", tab->window->id,
                                     "active", tab->window->active == tab, "index", tab_index(tab), "pinned",
                                     false, "status", status, "worker", tab->worker));
    return json_incref(entry);
}

static json_t *tab_entries(struct context *context, bool even_unshared, struct failure *failure)
{
    struct deadline deadline = deadline_after(DESCRIBE_MS, &context->browser->life);
    g_autoptr(GPtrArray) tabs = context_tabs(context);
    json_auto_t *entries = json_array();

    for (unsigned index = 0; index < tabs->len; index++) {
        if (json_array_append_new(entries, tab_entry(tabs->pdata[index], &deadline, failure)) != 0 &&
            !failure_is(failure, "document_gone"))
            return NULL;
    }
    return !is_cancelled(deadline.cancellation, failure) &&
                   outside_add_tabs(context, entries, even_unshared, &deadline, failure)
               ? json_incref(entries)
               : NULL;
}

static struct tab *only_tab_mentioning(struct context *context, const json_t *entries, const char *text,
                                       struct failure *failure)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    int64_t id = 0;
    size_t index, count = 0;
    json_t *entry;

    json_array_foreach(entries, index, entry) {
        g_string_append_printf(seen, "\nthere is \"%s\" at %s", member_text(entry, "title"),
                               member_text(entry, "url"));
        if (text_mentions(member_text(entry, "title"), text) ||
            text_mentions(member_text(entry, "url"), text)) {
            id = member_integer(entry, "id");
            count++;
        }
    }
    if (count > 1)
        fail(failure, "target_ambiguous", "several tabs have \"%s\" in their title or address%s", text,
             seen->str);
    else if (!count)
        fail(failure, "missing_target", "no tab has \"%s\" in its title or address%s", text, seen->str);
    return count == 1 ? tab_reach(context, id, failure) : NULL;
}

/* A title changes with no event to tell of it. */
static struct tab *await_tab_mentioning(struct errand *errand, const char *text, struct failure *failure)
{
    for (;;) {
        json_auto_t *entries = tab_entries(errand->context, false, failure);
        struct tab *tab = entries ? only_tab_mentioning(errand->context, entries, text, failure) : NULL;

        if (tab)
            return tab_hold(tab);
        if (!failure_is(failure, "missing_target") || errand->once || !deadline_left_ms(&errand->deadline) ||
            !wait_out(LOOK_AGAIN_MS, &errand->deadline, failure))
            return NULL;
    }
}

struct tab *step_named_tab(struct step *step, struct failure *failure)
{
    const char *name = member_text(step->params, "tab");
    struct errand *errand = &step->errand;

    /* The page may be about to open the tab that is meant, or be sending what would be lost with it. */
    if (errand->follows && errand->tab && !settle(errand, SETTLE_TO_ACT, failure))
        return NULL;
    if (!name)
        return (errand->tab && errand->tab->main) || errand_has_tab(errand, failure) ? tab_hold(errand->tab)
                                                                                     : NULL;
    g_autoptr(GPtrArray) tabs = context_tabs(errand->context);
    for (unsigned index = tabs->len; index-- > 0;)
        if (g_strcmp0(((struct tab *)tabs->pdata[index])->name, name) == 0)
            return tab_hold(tabs->pdata[index]);
    if (tabs->len && (g_ascii_strcasecmp(name, "first") == 0 || g_ascii_strcasecmp(name, "last") == 0))
        return tab_hold(tabs->pdata[g_ascii_tolower(*name) == 'f' ? 0 : tabs->len - 1]);
    return await_tab_mentioning(errand, name, failure);
}

static bool list_tabs(struct step *step, struct failure *failure)
{
    json_t *entries = tab_entries(step->stage->context, true, failure);

    if (!entries)
        return fail(failure, "list_tabs_failed", "%s", failure->message);
    step_store(step, "variable", json_incref(entries));
    return step_give(step, json_pack("{so}", "tabs", entries));
}

const struct action action_list_tabs = {
    .verb = "list_tabs",
    .family = TABS_FAMILY,
    .summary = "Put the list of open tabs in a variable.",
    .example = "- list_tabs: tabs\n- expect_title: ${tabs.0.title}",
    .gives = "`tabs`, each with `id`, `windowId`, `url`, `title`, `active`, `index`, `pinned`, `worker` and "
             "`status` (`loading`, `complete` or `crashed`). Through the extension the person's own are "
             "listed too, with `shared`. It needs no tab. Errors: `list_tabs_failed`.",
    .value = {"variable", TYPE_VARIABLE, "The variable.", OPTION_REQUIRED | OPTION_STEP_ONLY},
    .without_tab = true,
    .run = list_tabs,
};
