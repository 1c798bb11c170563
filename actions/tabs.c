/* Moving between tabs. */
#include "browser/tabs.h"
#include "actions/step.h"
#include "browser/settle.h"

#define FAMILY "Tabs and windows"
#define LOOK_AGAIN_MS 100

static bool mentions(const char *text, const char *part)
{
    g_autofree char *whole = g_utf8_casefold(text, -1), *wanted = g_utf8_casefold(part, -1);

    return strstr(whole, wanted) != NULL;
}

/* The tabs, held, whose title or address has the text. `seen` takes a line for each tab. */
static GPtrArray *tabs_mentioning(struct errand *errand, const char *text, GString *seen)
{
    g_autoptr(GPtrArray) tabs = context_tabs(errand->context);
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)tab_release);

    for (unsigned index = 0; index < tabs->len; index++) {
        struct deadline deadline = deadline_after(1000, &errand->context->browser->life);
        auto_failure closed = {0};
        json_auto_t *about = tab_describe(tabs->pdata[index], &deadline, &closed);

        if (!about)
            continue;
        g_string_append_printf(seen, "\nthere is \"%s\" at %s", member_text(about, "title"),
                               member_text(about, "url"));
        if (mentions(member_text(about, "title"), text) || mentions(member_text(about, "url"), text))
            g_ptr_array_add(found, tab_hold(tabs->pdata[index]));
    }
    return found;
}

/* A title changes with no event to tell of it. */
static struct tab *await_tab_mentioning(struct errand *errand, const char *text, struct failure *failure)
{
    for (;;) {
        g_autoptr(GString) seen = g_string_new(NULL);
        g_autoptr(GPtrArray) found = tabs_mentioning(errand, text, seen);

        if (found->len == 1)
            return tab_hold(found->pdata[0]);
        if (found->len || errand->once || !deadline_left_ms(&errand->deadline)) {
            fail(failure, "missing_target", "%s \"%s\" in %s title or address%s",
                 found->len ? "several tabs have" : "no tab has", text, found->len ? "their" : "its",
                 seen->str);
            return NULL;
        }
        if (!wait_out(LOOK_AGAIN_MS, &errand->deadline, failure))
            return NULL;
    }
}

/* The tab that the step names, else the current one. It is held. The page may be about to open the one that
 * is meant. */
static struct tab *named_tab(struct step *step, struct failure *failure)
{
    const char *name = member_text(step->params, "tab");
    struct errand *errand = &step->errand;
    const GPtrArray *tabs = errand->context->tabs;

    if (!settle(errand, SETTLE_TO_ACT, failure))
        return NULL;
    if (!name)
        return tab_hold(errand->tab);
    if (g_ascii_strcasecmp(name, "first") == 0 || g_ascii_strcasecmp(name, "last") == 0)
        return tab_hold(tabs->pdata[g_ascii_tolower(*name) == 'f' ? 0 : tabs->len - 1]);
    return await_tab_mentioning(errand, name, failure);
}

static bool switch_tab(struct step *step, struct failure *failure)
{
    auto_tab *tab = named_tab(step, failure);

    if (tab && tab->main)
        step->stage->context->current = tab;
    return tab && (tab->main || fail(failure, "missing_target", "that tab has just closed"));
}

#define TAB_HELP "A part of its title or address, or \"first\" or \"last\"."

const struct action action_switch_tab = {
    .verb = "switch_tab",
    .family = FAMILY,
    .summary = "Go on in another tab. One that a step opens becomes the current one without this.",
    .example = "- switch_tab: first",
    .value = {"tab", TYPE_TEXT, TAB_HELP, OPTION_REQUIRED},
    .run = switch_tab,
};

static bool close_tab(struct step *step, struct failure *failure)
{
    auto_tab *tab = named_tab(step, failure);

    return tab && tab_close(tab, &step->errand.deadline, failure);
}

const struct action action_close_tab = {
    .verb = "close_tab",
    .family = FAMILY,
    .summary = "Close a tab. If it was the current one, go on in the tab that opened it.",
    .example = "- close_tab",
    .value = {"tab", TYPE_TEXT, TAB_HELP " Without it, the current one."},
    .run = close_tab,
};
