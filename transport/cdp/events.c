/* From the protocol's events to the driver's. */
#include "transport/cdp/cdp.h"
#include "transport/shorten.h"

/* The protocol takes some forty bytes to spell out an argument of one letter. */
#define KEPT_ARGUMENT_BYTES ((size_t)8 * KEPT_TEXT_BYTES)

static void on_frame_attached(struct cdp *cdp, struct session *session G_GNUC_UNUSED, json_t *params)
{
    EMIT(cdp, frame_attached, member_text_or(params, "frameId", ""),
         member_text_or(params, "parentFrameId", ""));
}

static void on_frame_detached(struct cdp *cdp, struct session *session G_GNUC_UNUSED, json_t *params)
{
    /* A swapped frame lives on in another process. */
    if (!member_is(params, "reason", "swap"))
        EMIT(cdp, frame_detached, member_text_or(params, "frameId", ""));
}

static void on_navigation_requested(struct cdp *cdp, struct session *session, json_t *params)
{
    const char *url = member_text_or(params, "url", "");

    if (member_is(params, "disposition", "currentTab"))
        EMIT(cdp, navigation_asked, member_text_or(params, "frameId", ""), url);
    else if (!member_is(params, "disposition", "download"))
        EMIT(cdp, tab_announced, session->tab, url);
}

static void on_navigation_started(struct cdp *cdp, struct session *session, json_t *params)
{
    const char *type = member_text_or(params, "navigationType", "");
    enum departure departure = g_str_has_prefix(type, "reload") ? DEPARTURE_RELOAD
                               : g_str_has_prefix(type, "history") || g_str_has_prefix(type, "restore")
                                   ? DEPARTURE_HISTORY
                                   : DEPARTURE_ADDRESS;

    if (member_is(params, "frameId", session->tab))
        EMIT(cdp, tab_departed, session->tab, member_text_or(params, "url", ""), departure);
}

static void on_window_open(struct cdp *cdp, struct session *session, json_t *params)
{
    EMIT(cdp, tab_announced, session->tab, member_text_or(params, "url", ""));
}

static void on_navigated(struct cdp *cdp, struct session *session, json_t *params)
{
    json_t *frame = json_object_get(params, "frame");
    g_autofree char *url =
        g_strconcat(member_text(frame, "unreachableUrl") ?: member_text_or(frame, "url", ""),
                    member_text(frame, "urlFragment"), NULL);

    if (!member_text(frame, "parentId"))
        session_renew_locale(cdp, session);
    /* A document's request goes by the id of its loader. */
    EMIT(cdp, navigated, member_text_or(frame, "id", ""), url, member_text_or(frame, "loaderId", ""));
}

static void on_navigated_within(struct cdp *cdp, struct session *session G_GNUC_UNUSED, json_t *params)
{
    EMIT(cdp, navigated, member_text_or(params, "frameId", ""), member_text_or(params, "url", ""), NULL);
}

static void on_stopped_loading(struct cdp *cdp, struct session *session G_GNUC_UNUSED, json_t *params)
{
    EMIT(cdp, loading_stopped, member_text_or(params, "frameId", ""));
}

static enum request_kind kind_of(json_t *params)
{
    /* A worker's script has no loader, and its end is told to the worker's session alone. */
    if (member_is(params, "loaderId", ""))
        return REQUEST_OTHER;
    if (member_is(params, "type", "Document"))
        return REQUEST_DOCUMENT;
    if (member_is(params, "type", "Script"))
        return REQUEST_SCRIPT;
    if (member_is(params, "type", "Stylesheet"))
        return REQUEST_STYLE;
    return member_is(params, "type", "Fetch") || member_is(params, "type", "XHR") ? REQUEST_DATA
                                                                                  : REQUEST_OTHER;
}

/* Files and blobs in it are left out by the browser. */
static char *body_of(const json_t *request)
{
    const json_t *parts = json_object_get(request, "postDataEntries");
    g_autoptr(GString) body = g_string_new(NULL);

    if (member_text(request, "postData") || !parts)
        return g_strdup(member_text(request, "postData"));
    for (size_t index = 0; index < json_array_size(parts); index++) {
        size_t length;
        g_autofree unsigned char *bytes =
            g_base64_decode(member_text_or(json_array_get(parts, index), "bytes", ""), &length);

        g_string_append_len(body, (char *)bytes, (gssize)length);
    }
    return g_utf8_make_valid(body->str, (gssize)body->len);
}

static bool lacks_parts(const json_t *request)
{
    const json_t *parts = json_object_get(request, "postDataEntries");

    for (size_t index = 0; index < json_array_size(parts); index++)
        if (!member_text(json_array_get(parts, index), "bytes"))
            return true;
    return member_flag(request, "hasPostData") && !parts && !member_text(request, "postData");
}

struct request_start cdp_request_start(json_t *params, const char *frame, char **body)
{
    json_t *request = json_object_get(params, "request");

    *body = body_of(request);
    return (struct request_start){
        .handle = member_text_or(params, "requestId", ""),
        .frame = member_text_or(params, "frameId", frame),
        .url = member_text_or(request, "url", ""),
        .method = member_text_or(request, "method", "GET"),
        .kind = kind_of(params),
        .body = *body,
        .earlier_status = (int)member_integer(json_object_get(params, "redirectResponse"), "status"),
        .body_is_partial = lacks_parts(request),
    };
}

static void on_request(struct cdp *cdp, struct session *session, json_t *params)
{
    g_autofree char *body = NULL;
    const struct request_start start = cdp_request_start(params, session->target, &body);

    EMIT(cdp, request_started, session->tab, &start);
}

static void on_response(struct cdp *cdp, struct session *session, json_t *params)
{
    const json_t *response = json_object_get(params, "response");

    EMIT(cdp, request_answered, session->tab, member_text_or(params, "requestId", ""),
         (int)member_integer(response, "status"), json_object_get(response, "headers"));
}

static void on_request_ended(struct cdp *cdp, struct session *session, json_t *params)
{
    const char *error = member_text(params, "errorText");

    if (member_flag(params, "canceled") || member_is(params, "errorText", "net::ERR_ABORTED"))
        error = "";
    else if (error && !*error)
        error = member_text_or(params, "blockedReason", "failed");
    EMIT(cdp, request_ended, session->tab, member_text_or(params, "requestId", ""), error);
}

static void on_socket(struct cdp *cdp, struct session *session, json_t *params)
{
    EMIT(cdp, socket_opening, session->tab, member_text_or(params, "url", ""));
}

static void on_dialog(struct cdp *cdp, struct session *session, json_t *params)
{
    EMIT(cdp, dialog_opened, session->tab, member_text_or(params, "type", ""),
         member_text_or(params, "message", ""), member_text(params, "defaultPrompt"));
}

static void on_dialog_closed(struct cdp *cdp, struct session *session, json_t *params)
{
    EMIT(cdp, dialog_closed, session->tab, member_flag(params, "result"),
         member_text_or(params, "userInput", ""));
}

static void on_chooser(struct cdp *cdp, struct session *session, json_t *params)
{
    struct session *tab = g_hash_table_lookup(cdp->tabs, session->tab);

    g_free(tab->chooser_session);
    tab->chooser_session = g_strdup(session->id);
    tab->chooser_node = member_integer(params, "backendNodeId");
    EMIT(cdp, chooser_opened, session->tab, member_is(params, "mode", "selectMultiple"));
}

static void on_download_began(struct cdp *cdp, struct session *session G_GNUC_UNUSED, json_t *params)
{
    const char *handle = member_text_or(params, "guid", "");

    /* It names a file that is moved and removed here, and the browser may be someone else's. */
    if (!*handle || *handle == '.' || strchr(handle, '/'))
        return;
    EMIT(cdp, download_began, member_text_or(params, "frameId", ""), handle,
         member_text_or(params, "url", ""), member_text_or(params, "suggestedFilename", ""));
}

static void on_download_progress(struct cdp *cdp, struct session *session G_GNUC_UNUSED, json_t *params)
{
    const char *handle = member_text_or(params, "guid", "");

    EMIT(cdp, download_moved, handle, member_integer(params, "receivedBytes"),
         member_integer(params, "totalBytes"));
    if (!member_is(params, "state", "inProgress"))
        EMIT(cdp, download_ended, handle, member_is(params, "state", "completed"));
}

static const struct event {
    const char *method;
    event_handler *handle;
    bool from_browser; /* it may come with no session */
} events[] = {
    {"Network.requestWillBeSent", on_request},
    {"Network.responseReceived", on_response},
    {"Network.loadingFinished", on_request_ended},
    {"Network.loadingFailed", on_request_ended},
    {"Network.webSocketCreated", on_socket},
    {"Fetch.requestPaused", on_request_paused, true},
    {"Runtime.executionContextCreated", on_world_created},
    {"Runtime.executionContextDestroyed", on_world_destroyed},
    {"Runtime.executionContextsCleared", on_worlds_cleared},
    {"Runtime.consoleAPICalled", on_console},
    {"Runtime.exceptionThrown", on_exception},
    {"Log.entryAdded", on_log_entry},
    {"Page.frameAttached", on_frame_attached},
    {"Page.frameDetached", on_frame_detached},
    {"Page.frameRequestedNavigation", on_navigation_requested},
    {"Page.frameNavigated", on_navigated},
    {"Page.navigatedWithinDocument", on_navigated_within},
    {"Page.frameStoppedLoading", on_stopped_loading},
    {"Page.windowOpen", on_window_open},
    {"Page.javascriptDialogOpening", on_dialog},
    {"Page.javascriptDialogClosed", on_dialog_closed},
    {"Page.frameStartedNavigating", on_navigation_started},
    {"Runtime.bindingCalled", on_binding_called},
    {"Page.fileChooserOpened", on_chooser},
    {"Inspector.targetCrashed", on_crashed},
    {"Target.attachedToTarget", on_attached, true},
    {"Target.detachedFromTarget", on_detached, true},
    {"Browser.downloadWillBegin", on_download_began, true},
    {"Browser.downloadProgress", on_download_progress, true},
};

static const struct event *find_event(const char *method, size_t length)
{
    for (size_t index = 0; index < G_N_ELEMENTS(events); index++)
        if (strncmp(events[index].method, method, length) == 0 && !events[index].method[length])
            return &events[index];
    return NULL;
}

/* Most of what a browser says is of no use here, and its first bytes tell. Any other layout is parsed. */
bool cdp_wants_message(char *text)
{
    static const char event_start[] = "{\"method\":\"";
    static const char console_start[] = "{\"method\":\"Runtime.consoleAPICalled\",\"params\":{\"type\":\"";

    if (g_str_has_prefix(text, console_start))
        return g_str_has_prefix(text + strlen(console_start), "error") ||
               g_str_has_prefix(text + strlen(console_start), "assert");
    if (!g_str_has_prefix(text, event_start))
        return true;
    const char *method = text + strlen(event_start);
    return find_event(method, strcspn(method, "\"")) != NULL;
}

void cdp_shorten(GString *unfinished)
{
    char *text = unfinished->str;
    bool is_console_line = g_str_has_prefix(text, "{\"method\":\"Runtime.consoleAPICalled\"");

    if (is_console_line)
        shorten_json_list(unfinished, "\"args\":[", KEPT_ARGUMENT_BYTES);
    if (is_console_line || !cdp_wants_message(text) ||
        g_str_has_prefix(text, "{\"method\":\"Runtime.exceptionThrown\"") ||
        g_str_has_prefix(text, "{\"method\":\"Log.entryAdded\""))
        shorten_json_texts(unfinished, KEPT_TEXT_BYTES);
}

void cdp_handle_event(void *data, const char *session_id, const char *method, json_t *params)
{
    struct cdp *cdp = data;
    const struct event *event = find_event(method, strlen(method));
    struct session *session = session_id ? g_hash_table_lookup(cdp->sessions, session_id) : NULL;

    if (event && (session || (!session_id && event->from_browser)))
        event->handle(cdp, session, params);
    else if (session_id)
        cdp_handle_worker_event(cdp, session_id, method, params);
}
