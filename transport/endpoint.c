#include "transport/endpoint.h"

#include "base/json.h"
#include "base/text.h"

#define HTTP_PORT 80
#define HTTPS_PORT 443
#define LONGEST_QUOTE 300

static void keep_secret(struct endpoint *endpoint, const char *encoded)
{
    g_autofree char *plain = g_uri_unescape_string(encoded, NULL);

    json_array_append_new(endpoint->secrets, json_text(encoded));
    json_array_append_new(endpoint->secrets, json_text(plain ?: encoded));
}

/* A user with no password is a token. */
static void read_credentials(struct endpoint *endpoint, const char *given)
{
    const char *colon = strchr(given, ':');
    g_autofree char *user = g_strndup(given, strcspn(given, ":"));
    g_autofree char *pair = g_strconcat(given, colon ? "" : ":", NULL),
                    *plain = g_uri_unescape_string(pair, NULL) ?: g_strdup(pair);
    g_autofree char *encoded = g_base64_encode((const unsigned char *)plain, strlen(plain));

    endpoint->authorization = g_strconcat("Basic ", encoded, NULL);
    endpoint->user = *user ? g_uri_unescape_string(user, NULL) : NULL;
    keep_secret(endpoint, pair);
    keep_secret(endpoint, colon && colon[1] ? colon + 1 : user);
    keep_secret(endpoint, encoded);
}

static void read_query(struct endpoint *endpoint, const char *query)
{
    g_auto(GStrv) pairs = g_strsplit(query, "&", -1);

    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

        if (parts[0] && parts[1] && reads_like_credential(parts[0]))
            keep_secret(endpoint, parts[1]);
    }
}

static char *shown_form(const struct endpoint *endpoint)
{
    return g_strconcat(endpoint->is_websocket ? "ws" : "http", endpoint->is_secure ? "s://" : "://",
                       endpoint->authority, endpoint->path, NULL);
}

static struct endpoint *endpoint_of(GUri *address)
{
    const char *scheme = g_uri_get_scheme(address), *host = g_uri_get_host(address),
               *query = g_uri_get_query(address), *credentials = g_uri_get_userinfo(address);
    bool is_secure = g_str_equal(scheme, "https") || g_str_equal(scheme, "wss");
    int port = g_uri_get_port(address);
    g_autofree char *bare = g_uri_join(G_URI_FLAGS_ENCODED, NULL, NULL, host, port, "", NULL, NULL);
    struct endpoint *endpoint = g_new(struct endpoint, 1);

    *endpoint = (struct endpoint){
        .is_websocket = *scheme == 'w',
        .is_secure = is_secure,
        .host = g_strdup(host),
        .port = port > 0 ? port : (is_secure ? HTTPS_PORT : HTTP_PORT),
        .authority = g_strdup(bare + strlen("//")),
        .path = g_strdup(g_uri_get_path(address)),
        .query = g_strconcat(query ? "?" : "", query, NULL),
        .secrets = json_array(),
    };
    while (!endpoint->is_websocket && g_str_has_suffix(endpoint->path, "/"))
        endpoint->path[strlen(endpoint->path) - 1] = '\0';
    endpoint->shown = shown_form(endpoint);
    if (credentials && *credentials)
        read_credentials(endpoint, credentials);
    read_query(endpoint, query ?: "");
    return endpoint;
}

/* A password with a bare "/" or "@" in it would be read as a host or a path, and shown. */
static bool has_stray_at_sign(const char *url)
{
    const char *authority = strstr(url, "://") ? strstr(url, "://") + strlen("://") : url;
    const char *last = strrchr(authority, '@');

    return last && last != authority + strcspn(authority, "@/?#");
}

struct endpoint *endpoint_parse(const char *url, struct failure *failure)
{
    static const char *const schemes[] = {"http", "https", "ws", "wss", NULL};
    g_autoptr(GUri) address = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);

    if (address && g_strv_contains(schemes, g_uri_get_scheme(address)) && *(g_uri_get_host(address) ?: "") &&
        !has_stray_at_sign(url) && !strpbrk(url, " \t\r\n"))
        return endpoint_of(address);
    fail(failure, "invalid_url", "that is not an http://, https://, ws:// or wss:// address");
    if (strchr(url, '@'))
        failure_add_line(failure,
                         "in a user or a password, write %%40 for @, %%2F for /, %%3F for ?, %%23 for "
                         "# and %%25 for %%");
    return NULL;
}

struct endpoint *endpoint_socket_at(const struct endpoint *endpoint, const char *path)
{
    struct endpoint *socket = g_new(struct endpoint, 1);

    *socket = (struct endpoint){
        .is_websocket = true,
        .is_secure = endpoint->is_secure,
        .host = g_strdup(endpoint->host),
        .port = endpoint->port,
        .authority = g_strdup(endpoint->authority),
        .path = g_strconcat(endpoint->path, path, NULL),
        .query = g_strdup(endpoint->query),
        .authorization = g_strdup(endpoint->authorization),
        .secrets = json_incref(endpoint->secrets),
    };
    socket->shown = shown_form(socket);
    return socket;
}

void endpoint_free(struct endpoint *endpoint)
{
    g_free(endpoint->host);
    g_free(endpoint->authority);
    g_free(endpoint->path);
    g_free(endpoint->query);
    g_free(endpoint->authorization);
    g_free(endpoint->user);
    g_free(endpoint->shown);
    json_decref(endpoint->secrets);
    g_free(endpoint);
}

void endpoint_free_at(struct endpoint **endpoint)
{
    g_clear_pointer(endpoint, endpoint_free);
}

bool endpoint_exchange(const struct endpoint *endpoint, const struct endpoint_request *request,
                       struct http_answer *answer, const struct deadline *deadline, struct failure *failure)
{
    g_autofree char *url = g_strconcat(endpoint->shown, request->path, endpoint->query, NULL),
                    *body = json_dumps(request->body, JSON_COMPACT);
    /* Selenium refuses a body whose type names no character set. */
    json_auto_t *headers =
        json_pack("{ss* ss* ss*}", "Authorization", endpoint->authorization, "Host", request->host,
                  "Content-Type", body ? "application/json; charset=utf-8" : NULL);

    if (http_exchange(&(struct http_request){url, request->method, headers, body, .proxy = ""}, answer,
                      deadline, failure))
        return true;
    g_autoptr(GString) message = g_string_new(failure->message);
    g_string_replace(message, url, "it", 0);
    return fail(failure, failure->code, "%s", message->str);
}

char *endpoint_quote(const struct endpoint *endpoint, const char *text)
{
    g_autofree char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\r\n"));
    g_autoptr(GString) quoted = g_string_new(g_strstrip(line));

    for (size_t index = 0; index < json_array_size(endpoint->secrets); index++)
        if (*item_text(endpoint->secrets, index))
            g_string_replace(quoted, item_text(endpoint->secrets, index), "***", 0);
    if (endpoint->user)
        g_string_replace(quoted, endpoint->user, "***", 0);
    return text_shortened(quoted->str, LONGEST_QUOTE);
}
