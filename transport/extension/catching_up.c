/* An extension cannot hold a popup before it loads, and a shared tab has loaded long ago. */
#include "transport/extension/extension.h"

#define ASK_PAGE                                                                                             \
    "({status: performance.getEntriesByType('navigation')[0]?.responseStatus, state: document.readyState, "  \
    "loaded: performance.getEntriesByType('resource').map(({name}) => name)})"

struct catching_up {
    struct extension *extension;
    char *session;
    struct reply *page;
    bool again;
};

void tell_missed_request(struct extension *extension, const char *tab, const char *request, const char *url)
{
    struct held_tab *held = g_hash_table_lookup(extension->held, tab);

    if (!held || !held->is_behind || held->request_is_told)
        return;
    held->request_is_told = true;
    EMIT(&extension->cdp, request_started, tab,
         &(struct request_start){request, tab, url, "GET", REQUEST_DOCUMENT});
}

/* Among what a page has loaded, the browser also lists what the rules have blocked. */
static void judge_page(struct extension *extension, const char *tab, const json_t *frame, const json_t *page)
{
    const json_t *loaded = json_object_get(page, "loaded");

    judge_missed(extension, tab, member_text_or(frame, "url", ""), true);
    for (size_t index = 0; index < json_array_size(loaded); index++)
        judge_missed(extension, tab, item_text(loaded, index) ?: "", false);
}

/* Returns false while there is no page yet. */
static bool tell_page(struct extension *extension, const char *tab, const json_t *frame, const json_t *page)
{
    struct cdp *cdp = &extension->cdp;
    const char *request = member_text_or(frame, "loaderId", ""),
               *failed = member_text(frame, "unreachableUrl");
    g_autofree char *url =
        g_strconcat(failed ?: member_text_or(frame, "url", ""), member_text(frame, "urlFragment"), NULL);

    /* A popup whose page is still to come has no address, or a blank one. */
    if (!g_str_has_prefix(url, "http") && !g_str_has_prefix(url, "blob:") && !g_str_has_prefix(url, "file:"))
        return false;
    const struct held_tab *held = g_hash_table_lookup(extension->held, tab);
    judge_page(extension, tab, frame, page);
    if (held->request_is_told && held->arrival_is_told)
        return true;
    tell_missed_request(extension, tab, request, url);
    EMIT(cdp, request_answered, tab, request, (int)member_integer(page, "status"), NULL);
    if (failed)
        EMIT(cdp, request_ended, tab, request, "net::ERR_FAILED");
    EMIT(cdp, navigated, tab, url, request);
    if (!failed)
        EMIT(cdp, request_ended, tab, request, NULL);
    if (member_is(page, "state", "complete"))
        EMIT(cdp, loading_stopped, tab);
    return true;
}

static void tell_frames(struct extension *extension, struct held_tab *tab, const json_t *tree)
{
    const json_t *frame = json_object_get(tree, "frame"), *children = json_object_get(tree, "childFrames");

    guard_host(extension, tab, member_text_or(frame, "url", ""));
    if (member_text(frame, "parentId"))
        EMIT(&extension->cdp, frame_attached, member_text_or(frame, "id", ""),
             member_text(frame, "parentId"));
    if (g_hash_table_contains(extension->cdp.worlds, member_text_or(frame, "id", "")))
        EMIT(&extension->cdp, document_changed, member_text(frame, "id"), true);
    for (size_t index = 0; index < json_array_size(children); index++)
        tell_frames(extension, tab, json_array_get(children, index));
}

static void tell_all(void *data, const struct reply *reply)
{
    g_autofree struct catching_up *catching_up = data;
    g_autofree char *session_id = catching_up->session;
    auto_reply *page = catching_up->page;
    struct extension *extension = catching_up->extension;
    struct session *session =
        reply->failure.code ? NULL : g_hash_table_lookup(extension->cdp.sessions, session_id);
    struct held_tab *tab = session ? g_hash_table_lookup(extension->held, session->tab) : NULL;
    const json_t *tree = json_object_get(reply->value, "frameTree");

    if (!tab)
        return;
    if (tab->is_behind && strcmp(session->target, session->tab) == 0)
        tab->is_behind = !tell_page(extension, session->tab, json_object_get(tree, "frame"),
                                    json_object_get(json_object_get(page->value, "result"), "value"));
    tell_frames(extension, tab, tree);
    if (catching_up->again && !g_hash_table_contains(extension->cdp.worlds, session->target)) {
        cdp_prepare(&extension->cdp, session);
        guard_session(extension, tab, session->id, NULL);
    }
}

/* Events are asked for first, so that nothing falls between them and the answers. */
void catch_up(struct extension *extension, const char *session_id, bool again)
{
    struct cdp *cdp = &extension->cdp;
    json_t *question = json_pack("{ss sb}", "expression", ASK_PAGE, "returnByValue", true);

    cdp_tell(cdp, session_id, "Page.enable", NULL);
    cdp_tell(cdp, session_id, "Runtime.enable", NULL);
    struct catching_up catching_up = {extension, g_strdup(session_id),
                                      cdp_ask(cdp, (struct call){session_id, "Runtime.evaluate", question}),
                                      again};
    reply_release(cdp_ask(cdp, (struct call){session_id, "Page.getFrameTree", .then = tell_all,
                                             .data = g_memdup2(&catching_up, sizeof catching_up)}));
}
