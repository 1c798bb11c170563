/* Keeping the rules up to date, and holding requests in the sessions that need it. */
#include "transport/extension/extension.h"

/* Most changes of the rules have no step that waits for them, and none may go on without them. */
static void insist(void *data, const struct reply *reply)
{
    struct driver *driver = data;

    if (!failure_is(&reply->failure, "browser_error"))
        return;
    driver->why_lost = "the browser has refused the rules that enforce the policy";
    driver->events->browser_lost(driver->listener);
}

struct reply *renew_rules(struct extension *extension)
{
    json_t *rules = rules_for(extension->held);

    if (json_equal(rules, extension->rules)) {
        json_decref(rules);
        return reply_new();
    }
    json_decref(extension->rules);
    extension->rules = rules;
    return cdp_ask(&extension->cdp, (struct call){NULL, "Relay.setRules", json_pack("{sO}", "rules", rules),
                                                  .then = insist, .data = extension});
}

void guard_host(struct extension *extension, struct held_tab *tab, const char *url)
{
    g_autofree char *host = NULL;

    g_uri_split(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL, NULL, &host, NULL, NULL, NULL,
                NULL, NULL);
    if (!g_str_has_prefix(url, "http") || !host || !*host)
        return;
    g_autofree char *spelled = g_strdup_printf(strchr(host, ':') ? "[%s]" : "%s", host);
    if (json_object_get(tab->hosts, spelled))
        return;
    json_object_set_new(tab->hosts, spelled, json_true());
    if (json_array_size(tab->policies))
        reply_release(renew_rules(extension));
}

/*
 * A service worker also works for the person's tabs, so its requests are left alone, and it is passed by.
 * Under a policy alone only documents are held, each of which is then released behind the rules that name its
 * host.
 */
static void hold_requests(struct extension *extension, const struct held_tab *tab, const char *session_id,
                          struct reply *reply)
{
    bool holds_all = json_object_get(extension->intercepted, tab->context);

    if (!holds_all && !json_array_size(tab->policies))
        return;
    json_t *which = holds_all ? NULL : json_pack("{s[{ss}]}", "patterns", "resourceType", "Document");
    cdp_bypass_service_worker(&extension->cdp, session_id, true);
    client_send(&extension->cdp.client, reply,
                (struct call){session_id, "Fetch.enable", which, NULL, "document_gone"});
}

void guard_session(struct extension *extension, const struct held_tab *tab, const char *session_id,
                   struct reply *reply)
{
    hold_requests(extension, tab, session_id, reply);
    if (!json_array_size(tab->policies))
        return;
    cdp_forbid_calls(&extension->cdp, session_id);
    /* No rule holds the WebSockets of workers that belong to no tab. */
    cdp_tell(&extension->cdp, session_id, "Page.addScriptToEvaluateOnNewDocument",
             json_pack("{ss sb}", "source",
                       "delete window.SharedWorker; delete Navigator.prototype.serviceWorker",
                       "runImmediately", true));
}

static void guard_sessions(struct extension *extension, const char *context, const struct held_tab *only,
                           struct reply *reply)
{
    GHashTableIter sessions;
    const struct session *session;

    g_hash_table_iter_init(&sessions, extension->cdp.sessions);
    while (g_hash_table_iter_next(&sessions, NULL, (void **)&session)) {
        const struct held_tab *tab = g_hash_table_lookup(extension->held, session->tab);

        if (tab && !session->download && (only ? tab == only : strcmp(tab->context, context) == 0))
            guard_session(extension, tab, session->id, reply);
    }
}

struct reply *extension_tab_confine(struct driver *driver, const char *tab, const json_t *policies)
{
    struct extension *extension = extension_of(driver);
    struct held_tab *held = g_hash_table_lookup(extension->held, tab);

    if (!held)
        return reply_new();
    bool was_free = !json_array_size(held->policies);
    json_decref(held->policies);
    held->policies = json_deep_copy(policies);
    if (was_free && json_array_size(policies))
        guard_sessions(extension, NULL, held, NULL);
    return renew_rules(extension);
}

struct reply *extension_context_intercept(struct driver *driver, const char *context)
{
    struct extension *extension = extension_of(driver);
    struct reply *reply = cdp_context_intercept(driver, context);

    if (!json_object_get(extension->intercepted, context)) {
        json_object_set_new(extension->intercepted, context, json_true());
        guard_sessions(extension, context, NULL, reply);
    }
    return reply;
}

/* The end of the visits also ends the holding of the session's requests. */
struct reply *extension_visit_origin(struct driver *driver, const char *tab, const char *origin)
{
    struct extension *extension = extension_of(driver);
    struct reply *reply = cdp_visit_origin(driver, tab, origin);
    const struct session *session = g_hash_table_lookup(extension->cdp.tabs, tab);
    const struct held_tab *held = g_hash_table_lookup(extension->held, tab);

    if (!origin && session && held)
        hold_requests(extension, held, session->id, reply);
    return reply;
}
