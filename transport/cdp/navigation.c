#include "transport/cdp/cdp.h"

void read_navigation(json_t *result, struct reply *reply)
{
    const char *error = member_text(result, "errorText");

    if (error && !member_flag(result, "isDownload") && !reply->failure.code)
        fail(&reply->failure, "navigation_failed", "%s", error);
}

struct reply *cdp_navigate(struct driver *driver, const char *tab, const char *url)
{
    return cdp_send_to_tab(
        cdp_of(driver), tab, reply_new(),
        (struct call){NULL, "Page.navigate", json_pack("{ss}", "url", url), read_navigation, "invalid_url"});
}

struct reply *cdp_reload(struct driver *driver, const char *tab)
{
    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(), (struct call){NULL, "Page.reload"});
}

bool cdp_history_go(struct driver *driver, const char *tab, int steps, const struct deadline *deadline,
                    struct failure *failure)
{
    struct cdp *cdp = cdp_of(driver);
    json_auto_t *history =
        reply_take(cdp_send_to_tab(cdp, tab, reply_new(), (struct call){NULL, "Page.getNavigationHistory"}),
                   deadline, failure);

    if (!history)
        return false;
    int64_t index = member_integer(history, "currentIndex") + steps;
    json_t *entry = index < 0 ? NULL : json_array_get(json_object_get(history, "entries"), index);
    /* The blank page that a tab starts with is no page that the person has seen. */
    if (!entry || (index == 0 && member_is(entry, "url", "about:blank")))
        return fail(failure, "no_history", "there is no such page");
    json_t *params = json_pack("{sI}", "entryId", member_integer(entry, "id"));
    return reply_finish(
        cdp_send_to_tab(cdp, tab, reply_new(), (struct call){NULL, "Page.navigateToHistoryEntry", params}),
        deadline, failure);
}

void cdp_interrupt(struct driver *driver, const char *tab, bool script_too)
{
    cdp_send_to_tab(cdp_of(driver), tab, NULL, (struct call){NULL, "Page.stopLoading"});
    if (script_too)
        cdp_send_to_tab(cdp_of(driver), tab, NULL, (struct call){NULL, "Runtime.terminateExecution"});
}
