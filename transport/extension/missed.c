/*
 * A popup makes its first requests before they can be held. The listener is asked about each all the same,
 * and if it would not have let one pass as it was, the popup shows something that the playbook has ruled out.
 */
#include "transport/extension/extension.h"

/* It names no session, so the extension refuses whatever is said about it. */
#define MISSED_HOLD "missed"

void extension_request_continue(struct driver *driver, const char *hold, const json_t *headers)
{
    if (strcmp(hold, MISSED_HOLD) != 0)
        cdp_request_continue(driver, hold, headers);
    else if (!headers)
        extension_of(driver)->verdict = VERDICT_UNTOUCHED;
}

void extension_request_fail(struct driver *driver, const char *hold, bool blocked)
{
    if (strcmp(hold, MISSED_HOLD) != 0)
        cdp_request_fail(driver, hold, blocked);
    else if (blocked)
        extension_of(driver)->verdict = VERDICT_BLOCKED;
}

static enum request_verdict verdict_on(struct extension *extension, const char *tab, const char *url,
                                       const char *method)
{
    const struct held_request request = {.hold = MISSED_HOLD, .frame = tab, .url = url, .method = method};

    extension->verdict = VERDICT_CHANGED;
    return EMIT(&extension->cdp, request_held, &request) ? extension->verdict : VERDICT_UNTOUCHED;
}

void judge_missed(struct extension *extension, const char *tab, const char *url, bool was_answered)
{
    const struct held_tab *held = g_hash_table_lookup(extension->held, tab);

    if (!held || !held->heard || !g_str_has_prefix(url, "http") || json_object_get(held->heard, url))
        return;
    if (!was_answered && !json_object_get(extension->intercepted, held->context))
        return;
    /* Its method is not known. */
    enum request_verdict verdict = verdict_on(extension, tab, url, "GET");
    if (verdict == VERDICT_UNTOUCHED)
        verdict = verdict_on(extension, tab, url, "POST");
    if (verdict == VERDICT_CHANGED)
        EMIT(&extension->cdp, tab_lost, tab, "unsupported",
             "a popup made a request before a `mock`, `headers` or `basic_auth` could apply to it\nuse "
             "`open` for the popup's page, or leave `--connect extension` out");
    else if (verdict == VERDICT_BLOCKED && was_answered)
        EMIT(&extension->cdp, tab_lost, tab, "unsupported",
             "a popup reached a host that the policy blocks, before the extension could stop it\nleave "
             "`--connect extension` out");
}

void follow_popup_requests(struct extension *extension, const char *tab, const char *method,
                           const json_t *params)
{
    const struct held_tab *held = g_hash_table_lookup(extension->held, tab);
    bool is_page = member_is(params, "type", "Document") && member_is(params, "frameId", tab);

    if (!held || !held->heard)
        return;
    if (strcmp(method, "Fetch.requestPaused") == 0)
        json_object_set_new(held->heard, member_text_or(json_object_get(params, "request"), "url", ""),
                            json_true());
    else if (strcmp(method, "Network.responseReceived") == 0)
        judge_missed(extension, tab, member_text_or(json_object_get(params, "response"), "url", ""),
                     is_page && held->is_behind);
}
