/* From the address that a person gives to a browser's WebSocket. */
#include "transport/cdp/remote.h"

#define DOUBT_MS 3000
#define HUB_ALIAS "/wd/hub"

static json_t *capabilities_for(const struct browser_choice *choice)
{
    json_t *wanted = json_pack("{ss}", "browserName", "chrome");

    json_object_update_new(wanted, json_deep_copy(choice->capabilities));
    bool is_edge =
        member_is(wanted, "browserName", "MicrosoftEdge") || member_is(wanted, "browserName", "msedge");
    const char *key = is_edge ? "ms:edgeOptions" : "goog:chromeOptions";
    json_t *options = json_object_get(wanted, key), *flags = chromium_flags_for_grid(choice);
    if (!json_is_object(options))
        json_object_set_new(wanted, key, options = json_object());
    json_array_extend(flags, json_object_get(options, "args"));
    json_object_set_new(options, "args", flags);
    return wanted;
}

/* Selenium answers under /wd/hub as well as without, but has no WebSocket there. */
static struct endpoint *socket_at_grid(const struct endpoint *grid, const char *named, const char *usual)
{
    struct endpoint root = *grid;
    bool is_alias = g_str_has_suffix(grid->path, HUB_ALIAS) && !strstr(named, HUB_ALIAS "/");
    g_autofree char *path = g_strndup(grid->path, strlen(grid->path) - (is_alias ? strlen(HUB_ALIAS) : 0));

    root.path = path;
    return endpoint_socket_at(&root, usual);
}

/*
 * A Grid behind a proxy or in a container often names an address that only it can reach, so its own path is
 * asked for where the session was. The credentials go to no other host.
 */
static struct endpoint *socket_of_session(const struct remote *remote, struct failure *failure)
{
    const struct endpoint *grid = remote->endpoint;
    const char *named = member_text(grid_session_capabilities(remote->session), "se:cdp");
    g_autofree char *usual = g_strconcat("/session/", grid_session_id(remote->session), "/se/cdp", NULL);

    if (named && g_str_has_suffix(named, usual))
        return socket_at_grid(grid, named, usual);
    auto_endpoint *socket = named ? endpoint_parse(named, failure) : NULL;
    if (!socket || (grid->is_secure && !socket->is_secure)) {
        fail(
            failure, "no_browser",
            "the Grid at %s gives no %sDevTools connection (se:cdp) to its browser\ncallsheet needs Selenium "
            "4, and Chrome or Edge on a node that has `--enable-cdp true`",
            grid->shown, socket ? "secure " : "");
        return NULL;
    }
    if (!socket->authorization && g_str_equal(socket->host, grid->host) && socket->port == grid->port)
        socket->authorization = g_strdup(grid->authorization);
    return g_steal_pointer(&socket);
}

/* The node removes the profile with the session. */
static void keep_downloads_in_profile(struct remote *remote)
{
    const json_t *granted = grid_session_capabilities(remote->session);
    const char *profile =
        member_text(json_object_get(granted, "chrome") ?: json_object_get(granted, "msedge"), "userDataDir");

    if (!profile)
        return;
    g_free(remote->folder);
    remote->folder = g_strconcat(profile, "/callsheet-downloads", NULL);
    remote->folder_stays = false;
}

/* A Grid keeps a WebSocket open after the browser or the node behind it has died. */
static bool is_lost(void *data, bool grid_has_answered)
{
    struct remote *remote = data;
    const struct deadline deadline = deadline_after(DOUBT_MS, NULL);
    auto_failure failure = {0};

    if (!remote->client->channel || grid_has_answered)
        return remote->client->lost;
    reply_finish(client_send(remote->client, reply_new(), (struct call){NULL, "Browser.getVersion"}),
                 &deadline, &failure);
    if (failure_is(&failure, "timeout") && !remote->client->lost)
        remote->listener.lost(remote->listener.data);
    return remote->client->lost;
}

static struct endpoint *socket_from_grid(struct remote *remote, const struct browser_choice *choice,
                                         struct deadline *deadline, struct failure *failure)
{
    json_auto_t *capabilities = capabilities_for(choice);
    int64_t asked_at = clock_ms();

    remote->session =
        grid_session_open(&(struct grid_order){remote->endpoint, capabilities, deadline->cancellation,
                                               choice->warn, is_lost, remote},
                          failure);
    deadline->at += clock_ms() - asked_at;
    if (!remote->session)
        return NULL;
    keep_downloads_in_profile(remote);
    return socket_of_session(remote, failure);
}

/* Chromium answers only to a number or to "localhost", which a container's name is not. */
static bool ask_version(const struct endpoint *endpoint, const char **host, struct http_answer *answer,
                        const struct deadline *deadline, struct failure *failure)
{
    struct endpoint_request request = {"GET", "/json/version"};

    if (!endpoint_exchange(endpoint, &request, answer, deadline, failure))
        return false;
    if (answer->status == 401 || answer->status == 403)
        return fail(failure, "no_browser",
                    "%s answered %d, and wants %s user and password\n"
                    "give them as in http://USER:PASSWORD@HOST:PORT",
                    endpoint->shown, answer->status, endpoint->authorization ? "another" : "a");
    if (endpoint->is_secure || !g_str_has_prefix(answer->body->str, "Host header is specified"))
        return true;
    *host = request.host = "localhost";
    return endpoint_exchange(endpoint, &request, answer, deadline, failure);
}

static struct endpoint *find_socket(struct remote *remote, const struct browser_choice *choice,
                                    struct deadline *deadline, struct failure *failure)
{
    auto_http_answer answer = {0};
    const char *host = NULL;

    if (!ask_version(remote->endpoint, &host, &answer, deadline, failure))
        return NULL;
    json_auto_t *version = json_loadb(answer.body->str, answer.body->len, 0, NULL);
    const char *named = member_text(version, "webSocketDebuggerUrl");
    if (!named)
        return socket_from_grid(remote, choice, deadline, failure);
    struct endpoint *socket = endpoint_socket_at(remote->endpoint, strstr(named, "/devtools/") ?: "");
    if (host) {
        g_free(socket->authority);
        socket->authority = g_strdup(host);
    }
    return socket;
}

bool remote_open(struct cdp *cdp, const struct browser_choice *choice,
                 const struct channel_listener *listener, struct deadline *deadline, struct failure *failure)
{
    struct remote *remote = cdp->remote = g_new0(struct remote, 1);
    g_autofree char *unique = g_uuid_string_random();

    remote->client = &cdp->client;
    remote->listener = *listener;
    remote->folder = g_strconcat("/tmp/callsheet-", unique, NULL);
    remote->folder_stays = true;
    remote->endpoint = endpoint_parse(choice->connect, failure);
    if (!remote->endpoint)
        return false;
    bool is_given = remote->endpoint->is_websocket;
    auto_endpoint *found = is_given ? NULL : find_socket(remote, choice, deadline, failure);
    if (is_given || found)
        cdp->client.channel = websocket_open_at(found ?: remote->endpoint, listener, deadline, failure);
    cdp->driver.is_lent = remote->session != NULL;
    return cdp->client.channel != NULL;
}

bool remote_explain(const struct remote *remote, struct failure *failure)
{
    const struct endpoint *endpoint = remote->endpoint;

    if (!endpoint || failure_is(failure, "no_browser") || failure_is(failure, "interrupted"))
        return false;
    if (remote->session) {
        fail(failure, "no_browser", "the browser that the Grid at %s gave does not answer: %s",
             endpoint->shown, failure->message);
        return failure_add_detail(failure, "dead_on_arrival", json_true());
    }
    fail(failure, "no_browser", "no browser answers at %s: %s", endpoint->shown, failure->message);
    return failure_add_line(failure, "%s",
                            strstr(failure->message, "certificate")
                                ? "to trust an authority of your own, name its file in SSL_CERT_FILE"
                                : "give --connect the address of a Selenium Grid, or of a browser that was "
                                  "started with --remote-debugging-port");
}

void remote_close(struct remote *remote)
{
    g_clear_pointer(&remote->session, grid_session_close);
    g_clear_pointer(&remote->endpoint, endpoint_free);
    g_free(remote->folder);
    g_free(remote->own_context);
    g_free(remote->own_session);
    g_free(remote);
}
