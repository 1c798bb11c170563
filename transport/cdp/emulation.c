/* Making a context's tabs seem another device, place or network. */
#include "transport/cdp/cdp.h"

/* Once any of these is granted the rest are denied, so that a page which asks for one waits for no person. */
struct reply *cdp_grant_permissions(struct cdp *cdp, const char *context, const json_t *emulation)
{
    static const char *const names[] = {"clipboard-read", "clipboard-write", "camera", "microphone",
                                        "geolocation",    "notifications",   "midi"};
    const json_t *wanted = json_object_get(emulation, "permissions");
    struct reply *reply = reply_new();

    for (size_t index = 0; json_array_size(wanted) && index < G_N_ELEMENTS(names); index++) {
        bool is_granted = list_has_text(wanted, names[index]) ||
                          (g_str_has_prefix(names[index], "clipboard") && list_has_text(wanted, "clipboard"));
        json_t *params = json_pack("{ss s{ss} ss}", "browserContextId", context, "permission", "name",
                                   names[index], "setting", is_granted ? "granted" : "denied");

        client_send(&cdp->client, reply, (struct call){NULL, "Browser.setPermission", params});
    }
    return reply;
}

/* The locale and the time zone are the process's, and a second tab in it is told that it has them already. */
static void forgive_repeat(void *data, const struct reply *reply)
{
    if (reply->failure.code && strstr(reply->failure.message, "already in effect"))
        failure_clear(&((struct reply *)data)->failure);
}

static void send_override(struct cdp *cdp, const struct session *session, struct reply *reply,
                          const char *method, json_t *params)
{
    client_send(&cdp->client, reply,
                (struct call){session->id, method, params, NULL, "invalid_value", forgive_repeat, reply});
}

/*
 * Making pixels is a fifth of a test's work, and only a picture needs them. So the browser is told to show a
 * part of the page where nothing is. The page cannot tell: it has its frames, layout and input as before.
 */
static json_t *metrics_of(const struct session *session)
{
    const json_t *emulation = session->context->emulation;
    const int far_away = 1000000;
    json_int_t width = member_integer(emulation, "width"), height = member_integer(emulation, "height");
    json_t *shown = session->is_undrawn ? json_pack("{si si sI sI si}", "x", far_away, "y", 0, "width", width,
                                                    "height", height, "scale", 1)
                                        : NULL;

    return json_pack("{sI sI sI sI sf sb so*}", "width", width, "height", height, "screenWidth", width,
                     "screenHeight", height, "deviceScaleFactor", member_number(emulation, "density") ?: 1.0,
                     "mobile", member_flag(emulation, "mobile"), "viewport", shown);
}

void session_draw(struct cdp *cdp, struct session *session)
{
    if (!session->is_undrawn)
        return;
    session->is_undrawn = false;
    cdp_tell(cdp, session->id, "Emulation.setDeviceMetricsOverride", metrics_of(session));
}

void session_emulate(struct cdp *cdp, const struct session *session, const json_t *changes,
                     struct reply *reply)
{
    const char *locale = member_text(changes, "locale"), *agent = member_text(changes, "user_agent");
    json_t *place = json_object_get(changes, "geolocation");

    if (json_object_get(changes, "width") && strcmp(session->target, session->tab) == 0)
        send_override(cdp, session, reply, "Emulation.setDeviceMetricsOverride", metrics_of(session));
    if (member_flag(changes, "mobile"))
        send_override(cdp, session, reply, "Emulation.setTouchEmulationEnabled",
                      json_pack("{sb si}", "enabled", true, "maxTouchPoints", 5));
    if (locale || agent)
        send_override(
            cdp, session, reply, "Emulation.setUserAgentOverride",
            json_pack("{ss ss*}", "userAgent", agent ?: cdp->driver.user_agent, "acceptLanguage", locale));
    if (locale)
        send_override(cdp, session, reply, "Emulation.setLocaleOverride",
                      json_pack("{ss}", "locale", locale));
    if (member_text(changes, "timezone"))
        send_override(cdp, session, reply, "Emulation.setTimezoneOverride",
                      json_pack("{ss}", "timezoneId", member_text(changes, "timezone")));
    if (member_text(changes, "color_scheme"))
        send_override(cdp, session, reply, "Emulation.setEmulatedMedia",
                      json_pack("{s[{ss ss}]}", "features", "name", "prefers-color-scheme", "value",
                                member_text(changes, "color_scheme")));
    if (place)
        send_override(cdp, session, reply, "Emulation.setGeolocationOverride",
                      json_pack("{sf sf si}", "latitude", member_number(place, "latitude"), "longitude",
                                member_number(place, "longitude"), "accuracy", 1));
    if (member_flag(changes, "ignore_https_errors"))
        cdp_tell(cdp, session->id, "Security.setIgnoreCertificateErrors", json_pack("{sb}", "ignore", true));
    if (json_object_get(changes, "offline"))
        send_override(cdp, session, reply, "Network.emulateNetworkConditions",
                      json_pack("{sb si si si}", "offline", member_flag(changes, "offline"), "latency", 0,
                                "downloadThroughput", -1, "uploadThroughput", -1));
}

/* A popup begins in its opener's process, is refused the locale there, and so has none to take to the next.
 */
void session_renew_locale(struct cdp *cdp, const struct session *session)
{
    const char *locale = member_text(session->context->emulation, "locale");

    if (locale)
        cdp_tell(cdp, session->id, "Emulation.setLocaleOverride", json_pack("{ss}", "locale", locale));
}

static GPtrArray *sessions_of(const struct cdp *cdp, const struct cdp_context *context)
{
    GPtrArray *found = g_ptr_array_new();
    GHashTableIter sessions;
    struct session *session;

    g_hash_table_iter_init(&sessions, cdp->sessions);
    while (g_hash_table_iter_next(&sessions, NULL, (void **)&session))
        if (session->context == context)
            g_ptr_array_add(found, session);
    return found;
}

struct reply *cdp_context_emulate(struct driver *driver, const char *handle, const json_t *changes)
{
    struct cdp_context *context = g_hash_table_lookup(cdp_of(driver)->contexts, handle);
    g_autoptr(GPtrArray) sessions = sessions_of(cdp_of(driver), context);
    struct reply *reply = reply_new();

    if (context)
        json_object_update(context->emulation, (json_t *)changes);
    for (unsigned index = 0; index < sessions->len; index++)
        session_emulate(cdp_of(driver), sessions->pdata[index], changes, reply);
    return reply;
}

struct reply *cdp_context_add_script(struct driver *driver, const char *handle, const char *script)
{
    struct cdp *cdp = cdp_of(driver);
    struct cdp_context *context = g_hash_table_lookup(cdp->contexts, handle);
    g_autoptr(GPtrArray) sessions = sessions_of(cdp, context);
    struct reply *reply = reply_new();

    if (context)
        json_array_append_new(context->page_scripts, json_string(script));
    for (unsigned index = 0; index < sessions->len; index++)
        client_send(&cdp->client, reply,
                    (struct call){((struct session *)sessions->pdata[index])->id,
                                  "Page.addScriptToEvaluateOnNewDocument",
                                  json_pack("{ss}", "source", script)});
    return reply;
}
