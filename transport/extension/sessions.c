/* What the extension tells, on its way to the CDP driver. */
#include "transport/extension/extension.h"

void held_tab_free(void *data)
{
    struct held_tab *tab = data;

    g_free(tab->context);
    json_decref(tab->policies);
    json_decref(tab->hosts);
    json_decref(tab->heard);
    g_free(tab);
}

static void hold_tab(struct extension *extension, const json_t *target, bool is_behind)
{
    struct held_tab tab = {g_strdup(member_text_or(target, "browserContextId", "")),
                           member_integer(target, "tabId"),
                           NULL,
                           json_object(),
                           member_flag(target, "isPopup") ? json_object() : NULL,
                           is_behind};

    g_hash_table_insert(extension->held, g_strdup(member_text_or(target, "targetId", "")),
                        g_memdup2(&tab, sizeof tab));
}

/* This comes first, since the CDP driver lets the session run. */
static void before_attaching(struct extension *extension, const struct session *parent, json_t *params)
{
    const json_t *target = json_object_get(params, "targetInfo");
    const char *id = member_text_or(params, "sessionId", "");
    bool is_running = !member_flag(params, "waitingForDebugger");

    if (!parent)
        hold_tab(extension, target, is_running);
    struct held_tab *tab =
        g_hash_table_lookup(extension->held, parent ? parent->tab : member_text_or(target, "targetId", ""));
    if (!tab || (parent && !member_is(target, "type", "iframe")))
        return;
    guard_host(extension, tab, member_text_or(target, "url", ""));
    if (parent)
        guard_session(extension, tab, id, NULL);
    if (is_running)
        catch_up(extension, id, false);
}

/* The listener has given a tab its policies by now. */
static void after_attaching(struct extension *extension, const json_t *params)
{
    const char *handle = member_text_or(json_object_get(params, "targetInfo"), "targetId", "");
    const char *asked_for = member_text_or(params, "askedFor", "");
    const struct held_tab *tab = g_hash_table_lookup(extension->held, handle);

    if (tab)
        guard_session(extension, tab, member_text_or(params, "sessionId", ""), NULL);
    /* This stands in for the missed request, so that no step takes the blank page for the popup's. */
    if (g_str_has_prefix(asked_for, "http"))
        EMIT(&extension->cdp, request_started, handle,
             &(struct request_start){handle, handle, "the popup's page", "GET", REQUEST_DOCUMENT});
    judge_missed(extension, handle, asked_for, false);
}

/* It is the person's again, and no policy has any say in it. */
static void on_unshared(struct extension *extension, const char *tab)
{
    EMIT(&extension->cdp, tab_lost, tab, "tab_not_shared", "the person has stopped sharing the tab");
    g_hash_table_remove(extension->held, tab);
    reply_release(renew_rules(extension));
}

static void on_tab_lost(struct extension *extension, const json_t *params)
{
    struct cdp *cdp = &extension->cdp;
    const char *tab = member_text_or(params, "targetId", "");

    if (member_is(params, "loss", "unshared"))
        on_unshared(extension, tab);
    else if (member_is(params, "loss", "closed"))
        EMIT(cdp, tab_lost, tab, "missing_target", "the tab was closed in the browser, and not by callsheet");
    else
        EMIT(cdp, tab_lost, tab, "unsupported",
             "the browser has taken the tab from the extension, which may not see what it now shows\n"
             "that is a certificate warning, a page of the browser's own, or a frame of another extension, "
             "such as a password manager");
}

static void on_stopped(struct cdp *cdp, const json_t *params)
{
    cdp->driver.why_lost = member_is(params, "by", "bar")
                               ? "debugging was cancelled in the browser's bar\n" HOW_TO_RESUME
                               : "Stop was pressed in the extension's popup\n" HOW_TO_RESUME;
}

/* As if the browser as a whole had held it. The extension finds the session again in front of the id. */
static void offer_request(struct cdp *cdp, const struct session *session, json_t *params)
{
    json_object_update_new(params,
                           json_pack("{ss++ ss}", "requestId", session->id, " ",
                                     member_text_or(params, "requestId", ""), "frameId", session->tab));
    on_request_paused(cdp, NULL, params);
}

static bool is_for_listener(const struct session *session, const json_t *params)
{
    return !session->visiting && !json_object_get(params, "responseStatusCode") &&
           !json_object_get(params, "responseErrorReason");
}

/* A page that was about to arrive as the debugger was attached sends no word of it, and gets no scripts. */
static void follow_late_page(struct extension *extension, struct held_tab *tab, const struct session *session,
                             const char *method, const json_t *params)
{
    if (strcmp(method, "Runtime.executionContextsCleared") == 0)
        catch_up(extension, session->id, true);
    else if (strcmp(method, "Page.frameNavigated") == 0)
        tab->arrival_is_told |= member_is(json_object_get(params, "frame"), "id", session->tab);
}

static void follow_documents(struct extension *extension, const struct session *session, const char *method,
                             const json_t *params)
{
    struct held_tab *tab = g_hash_table_lookup(extension->held, session->tab);
    const json_t *message = json_object_get(params, "request") ?: json_object_get(params, "response");

    if (tab && tab->is_behind && strcmp(session->target, session->tab) == 0)
        follow_late_page(extension, tab, session, method, params);
    if (!tab || !message || !member_is(params, "type", "Document"))
        return;
    guard_host(extension, tab, member_text_or(message, "url", ""));
    if (!member_is(params, "frameId", session->tab))
        return;
    if (strcmp(method, "Network.responseReceived") == 0)
        tell_missed_request(extension, session->tab, member_text_or(params, "requestId", ""),
                            member_text_or(message, "url", ""));
    tab->request_is_told = true;
}

bool extension_wants_message(char *text)
{
    return g_str_has_prefix(text, "{\"method\":\"Relay.") || cdp_wants_message(text);
}

void extension_handle_event(void *data, const char *session_id, const char *method, json_t *params)
{
    struct extension *extension = data;
    struct cdp *cdp = &extension->cdp;
    const struct session *session = session_id ? g_hash_table_lookup(cdp->sessions, session_id) : NULL;
    bool attaches = strcmp(method, "Target.attachedToTarget") == 0;

    if (strcmp(method, "Relay.tabLost") == 0)
        on_tab_lost(extension, params);
    else if (strcmp(method, "Relay.stopped") == 0)
        on_stopped(cdp, params);
    else if (attaches && (session || !session_id))
        before_attaching(extension, session, params);
    else if (session)
        follow_documents(extension, session, method, params);
    if (session && strcmp(session->target, session->tab) == 0)
        follow_popup_requests(extension, session->tab, method, params);

    if (session && strcmp(method, "Fetch.requestPaused") == 0 && is_for_listener(session, params))
        offer_request(cdp, session, params);
    else
        cdp_handle_event(cdp, session_id, method, params);
    if (attaches && !session_id)
        after_attaching(extension, params);
}
