/* Tabs, and the sessions through which they are reached. */
#include "transport/cdp/remote.h"

void session_free(void *data)
{
    struct session *session = data;

    g_free(session->id);
    g_free(session->target);
    g_free(session->tab);
    g_free(session->chooser_session);
    reply_release(session->download);
    reply_release(session->prepared);
    cdp_context_release(session->context);
    g_free(session);
}

/* A new target is held before its first script, until it has been prepared. */
json_t *cdp_auto_attach_params(void)
{
    return json_pack("{sb sb sb}", "autoAttach", true, "waitForDebuggerOnStart", true, "flatten", true);
}

static json_t *script_params(const char *source, const char *world)
{
    return json_pack("{ss ss* sb}", "source", source, "worldName", world, "runImmediately", true);
}

/* WebRTC's UDP would pass by any policy, and only a flag at the browser's start can forbid it. */
void cdp_forbid_calls(struct cdp *cdp, const char *session)
{
    cdp_tell(cdp, session, "Page.addScriptToEvaluateOnNewDocument",
             script_params("delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection", NULL));
}

void cdp_prepare(struct cdp *cdp, struct session *session)
{
    static const char add_script[] = "Page.addScriptToEvaluateOnNewDocument";
    const struct cdp_context *context = session->context;
    const char *id = session->id;

    cdp_tell(cdp, id, "Page.enable", NULL);
    cdp_tell(cdp, id, "Runtime.enable", NULL);
    cdp_tell(cdp, id, "Log.enable", NULL);
    cdp_follow_requests(cdp, id);
    for (size_t index = 0; index < json_array_size(context->page_scripts); index++)
        cdp_tell(cdp, id, add_script, script_params(item_text(context->page_scripts, index), NULL));
    if (context->gated && cdp->driver.connected)
        cdp_forbid_calls(cdp, id);
    if (context->attended)
        cdp_tell(cdp, id, "Runtime.addBinding",
                 json_pack("{ss ss}", "name", BINDING_NAME, "executionContextName", WORLD_NAME));
    reply_release(session->prepared);
    session->prepared =
        cdp_ask(cdp, (struct call){id, add_script, script_params(context->library_script, WORLD_NAME)});
    cdp_tell(cdp, id, "Page.setInterceptFileChooserDialog", json_pack("{sb}", "enabled", !context->attended));
    cdp_tell(cdp, id, "Target.setAutoAttach", cdp_auto_attach_params());
    cdp_tell(cdp, id, "Emulation.setFocusEmulationEnabled", json_pack("{sb}", "enabled", !context->attended));
    if (cdp->driver.has_screen)
        cdp_tell(cdp, id, "Page.setWebLifecycleState", json_pack("{ss}", "state", "active"));
    if (cdp->driver.has_screen && !context->attended && strcmp(session->target, session->tab) == 0)
        session_keep_drawn(cdp, session);
    session_emulate(cdp, session, context->emulation, session->prepared);
}

static struct session *add_session(struct cdp *cdp, const char *id, const char *target, const char *tab,
                                   struct cdp_context *context)
{
    struct session *session = g_new(struct session, 1);

    *session = (struct session){g_strdup(id), g_strdup(target), g_strdup(tab), g_rc_box_acquire(context)};
    g_hash_table_replace(cdp->sessions, session->id, session);
    return session;
}

static bool adopt_tab(struct cdp *cdp, const char *id, json_t *target)
{
    const char *handle = member_text_or(target, "targetId", ""),
               *context_handle = member_text_or(target, "browserContextId", "");
    struct cdp_context *context = g_hash_table_lookup(cdp->contexts, context_handle);

    /* A prerendered page is a "page" too, with a subtype. */
    if (!context || member_text(target, "subtype") ||
        !EMIT(cdp, tab_opened, context_handle, handle, member_text(target, "openerId")))
        return false;
    struct session *session = add_session(cdp, id, handle, handle, context);
    g_hash_table_replace(cdp->tabs, session->tab, session);
    session->is_undrawn = !cdp->hides_tabs && !member_flag(context->emulation, "mobile");
    cdp_prepare(cdp, session);
    return true;
}

static bool adopt_frame(struct cdp *cdp, const struct session *parent, const char *id, json_t *target)
{
    const char *frame = member_text_or(target, "targetId", "");

    /* Input finds its way to a frame in another process by what has been drawn. */
    session_draw(cdp, g_hash_table_lookup(cdp->tabs, parent->tab));
    EMIT(cdp, frame_attached, frame, member_text_or(target, "parentFrameId", parent->target));
    cdp_prepare(cdp, add_session(cdp, id, frame, parent->tab, parent->context));
    return true;
}

static bool is_drivers_own(const struct cdp *cdp, const json_t *target)
{
    return cdp->remote && cdp->remote->own_context &&
           member_is(target, "browserContextId", cdp->remote->own_context);
}

void on_attached(struct cdp *cdp, struct session *parent, json_t *params)
{
    json_t *target = json_object_get(params, "targetInfo");
    const char *id = member_text_or(params, "sessionId", "");

    /* Tabs and calls point to the session that has this id. */
    if (g_hash_table_contains(cdp->sessions, id))
        return;
    bool adopted = parent ? member_is(target, "type", "iframe") && adopt_frame(cdp, parent, id, target)
                          : member_is(target, "type", "page") && adopt_tab(cdp, id, target);

    if (!adopted)
        cdp_follow_worker(cdp, parent, id, target);
    cdp_tell(cdp, id, "Runtime.runIfWaitingForDebugger", NULL);
    /* A worker that is let go of before it has begun to run never does. An idle session costs nothing. */
    if (!adopted && !parent && !member_flag(params, "waitingForDebugger") && !is_drivers_own(cdp, target))
        cdp_tell(cdp, NULL, "Target.detachFromTarget", json_pack("{ss}", "sessionId", id));
}

static void end_session(struct cdp *cdp, const struct session *session)
{
    client_abandon(&cdp->client, session->id, "document_gone", "the tab or frame has closed");
    cdp_forget_worlds(cdp, session->id, NULL);
}

/* The sessions of a tab's frames go with it, unannounced. */
static void end_tab(struct cdp *cdp, const char *tab)
{
    GHashTableIter sessions;
    struct session *session;

    g_hash_table_remove(cdp->tabs, tab);
    g_hash_table_iter_init(&sessions, cdp->sessions);
    while (g_hash_table_iter_next(&sessions, NULL, (void **)&session)) {
        if (strcmp(session->tab, tab) == 0) {
            end_session(cdp, session);
            g_hash_table_iter_remove(&sessions);
        }
    }
    EMIT(cdp, tab_closed, tab);
}

void on_detached(struct cdp *cdp, struct session *parent G_GNUC_UNUSED, json_t *params)
{
    struct session *session = g_hash_table_lookup(cdp->sessions, member_text_or(params, "sessionId", ""));

    json_object_del(cdp->workers, member_text_or(params, "sessionId", ""));
    if (!session)
        return;
    if (strcmp(session->target, session->tab) == 0) {
        g_autofree char *tab = g_strdup(session->tab);

        end_tab(cdp, tab);
    } else {
        end_session(cdp, session);
        g_hash_table_remove(cdp->sessions, session->id);
    }
}

void on_crashed(struct cdp *cdp, struct session *session, json_t *params G_GNUC_UNUSED)
{
    if (strcmp(session->target, session->tab) == 0)
        EMIT(cdp, tab_crashed, session->tab);
    end_session(cdp, session);
}

struct reply *cdp_tab_create(struct driver *driver, const char *handle)
{
    struct cdp_context *context = g_hash_table_lookup(cdp_of(driver)->contexts, handle);
    json_t *params = json_pack("{ss ss}", "url", "about:blank", "browserContextId", handle);

    if (context && context->has_window)
        json_object_set_new(params, "background", json_true());
    if (context)
        context->has_window = driver->has_screen;
    return cdp_ask(cdp_of(driver), (struct call){NULL, "Target.createTarget", params, .member = "targetId"});
}

static json_t *window_of(struct cdp *cdp, const char *tab, const struct deadline *deadline,
                         struct failure *failure)
{
    return reply_take(
        cdp_ask(cdp, (struct call){NULL, "Browser.getWindowForTarget", json_pack("{ss}", "targetId", tab)}),
        deadline, failure);
}

/* A window that is maximized or tiled refuses, and stays as it is. */
bool cdp_tab_widen(struct driver *driver, const char *tab, int width, const struct deadline *deadline,
                   struct failure *failure)
{
    json_auto_t *window = window_of(cdp_of(driver), tab, deadline, failure);

    if (window)
        cdp_tell(cdp_of(driver), NULL, "Browser.setContentsSize",
                 json_pack("{sI si}", "windowId", member_integer(window, "windowId"), "width", width));
    return window != NULL;
}

/* A window that opens on a blank page puts the focus in its address bar, and raising it leaves it there. */
struct reply *cdp_tab_focus(struct driver *driver, const char *tab)
{
    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(), (struct call){.method = "Page.bringToFront"});
}

bool cdp_tab_raise(struct driver *driver, const char *tab, const struct deadline *deadline,
                   struct failure *failure)
{
    struct cdp *cdp = cdp_of(driver);
    json_auto_t *window = window_of(cdp, tab, deadline, failure);

    if (member_is(json_object_get(window, "bounds"), "windowState", "minimized"))
        cdp_tell(cdp, NULL, "Browser.setWindowBounds",
                 json_pack("{sI s{ss}}", "windowId", member_integer(window, "windowId"), "bounds",
                           "windowState", "normal"));
    return window && reply_finish(cdp_ask(cdp, (struct call){NULL, "Target.activateTarget",
                                                             json_pack("{ss}", "targetId", tab)}),
                                  deadline, failure);
}

/* A new tab's process may not be up yet, and a page that arrives before it is gets no scripts. */
struct reply *cdp_tab_ready(struct driver *driver, const char *tab)
{
    const struct session *session = g_hash_table_lookup(cdp_of(driver)->tabs, tab);

    return session ? reply_hold(session->prepared) : reply_new();
}

struct reply *cdp_tab_close(struct driver *driver, const char *tab)
{
    return cdp_ask(cdp_of(driver),
                   (struct call){NULL, "Target.closeTarget", json_pack("{ss}", "targetId", tab)});
}

static void read_description(json_t *result, struct reply *reply)
{
    json_t *target = json_object_get(result, "targetInfo");

    reply->value = json_pack("{ss ss}", "url", member_text_or(target, "url", ""), "title",
                             member_text_or(target, "title", ""));
}

struct reply *cdp_tab_describe(struct driver *driver, const char *tab)
{
    return cdp_ask(cdp_of(driver),
                   (struct call){NULL, "Target.getTargetInfo", json_pack("{ss}", "targetId", tab),
                                 read_description, "document_gone"});
}
