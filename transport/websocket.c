#include "transport/channel.h"
#include "transport/websocket_messages.h"

/* libwebsockets cuts a longer line of its request short, and sends what is left. */
#define LONGEST_PATH 2000
#define LONGEST_AUTHORITY 119

struct websocket {
    struct channel channel;
    struct channel_listener listener;
    const struct endpoint *endpoint; /* borrowed while it connects */
    struct lws *connection;
    enum {
        CONNECTING,
        OPEN,
        ENDED
    } state;
    char *refusal;
    struct websocket_messages messages;
    bool closing;
    bool in_connect_call; /* libwebsockets may call back from inside it, where the lock is already held */
};

static void end(struct websocket *socket, const char *refusal)
{
    if (socket->state == OPEN)
        socket->listener.lost(socket->listener.data);
    if (!socket->refusal)
        socket->refusal = g_strdup(refusal ?: "the connection closed");
    socket->state = ENDED;
    socket->connection = NULL;
    model_changed();
}

static int apply(struct websocket *socket, enum lws_callback_reasons reason, const char *received)
{
    if (reason == LWS_CALLBACK_CLIENT_WRITEABLE)
        return messages_send_next(&socket->messages, socket->connection);
    if (reason == LWS_CALLBACK_CLIENT_ESTABLISHED) {
        socket->state = OPEN;
        model_changed();
    } else {
        end(socket, reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR ? received : NULL);
    }
    return 0;
}

static int add_credentials(const struct websocket *socket, struct lws *connection, unsigned char **next,
                           size_t room)
{
    const char *value = socket->endpoint->authorization;

    return value && lws_add_http_header_by_name(
                        connection, (const unsigned char *)"Authorization:", (const unsigned char *)value,
                        (int)strlen(value), next, *next + room)
               ? -1
               : 0;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user G_GNUC_UNUSED,
                    void *received, size_t length)
{
    if (reason != LWS_CALLBACK_CLIENT_RECEIVE && reason != LWS_CALLBACK_CLIENT_WRITEABLE &&
        reason != LWS_CALLBACK_CLIENT_ESTABLISHED && reason != LWS_CALLBACK_CLIENT_CONNECTION_ERROR &&
        reason != LWS_CALLBACK_CLIENT_CLOSED && reason != LWS_CALLBACK_WSI_DESTROY &&
        reason != LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER)
        return 0;
    struct websocket *socket = lws_get_opaque_user_data(connection);
    if (!socket)
        return reason == LWS_CALLBACK_WSI_DESTROY ? 0 : -1;
    if (reason == LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER)
        return add_credentials(socket, connection, received, length);
    if (reason == LWS_CALLBACK_CLIENT_RECEIVE) {
        messages_pass_on(&socket->messages, connection, received, length, &socket->listener);
        return 0;
    }
    if (socket->in_connect_call)
        return apply(socket, reason, received);
    model_lock();
    int verdict = apply(socket, reason, received);
    model_unlock();
    return verdict;
}

static void ask_to_write(struct lws_context *context G_GNUC_UNUSED, void *data)
{
    struct websocket *socket = data;

    if (socket->state == OPEN)
        lws_callback_on_writable(socket->connection);
}

static void websocket_send(struct channel *channel, const char *text, size_t length)
{
    struct websocket *socket = (struct websocket *)channel;

    if (socket->state == OPEN && !socket->closing && messages_queue(&socket->messages, text, length))
        loop_post(ask_to_write, socket);
}

static void disown(struct lws_context *context G_GNUC_UNUSED, void *data)
{
    struct websocket *socket = data;

    if (!socket->connection)
        return;
    lws_set_opaque_user_data(socket->connection, NULL);
    lws_set_timeout(socket->connection, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

static void websocket_close(struct channel *channel)
{
    struct websocket *socket = (struct websocket *)channel;

    socket->closing = true;
    loop_call(disown, socket);
    messages_clear(&socket->messages);
    g_free(socket->refusal);
    g_free(socket);
}

/* There is one for each kind of address: loading the trusted certificates takes long, and with IPv6 on,
 * libwebsockets makes no socket at all on a machine that has none. */
static struct lws_vhost *client_host(struct lws_context *context, const struct endpoint *endpoint)
{
    static const char *const names[2][2] = {{"ws", "ws6"}, {"wss", "wss6"}};
    static const struct lws_protocols protocols[] = {
        {.name = "client", .callback = on_event, .rx_buffer_size = 65536}, {0}};
    bool is_six = strchr(endpoint->host, ':');
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .vhost_name = names[endpoint->is_secure][is_six],
        .options = (is_six ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6) |
                   (endpoint->is_secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        /* Else it would go by http_proxy, even to loopback and whatever no_proxy says. */
        .http_proxy_address = "",
    };

    return lws_get_vhost_by_name(context, settings.vhost_name) ?: lws_create_vhost(context, &settings);
}

/*
 * No Origin is sent: Chromium refuses any that it was not told of when it started. Unless it is told not to,
 * libwebsockets checks a certificate against the system's authorities and against `host`.
 */
static void start_connecting(struct lws_context *context, void *data)
{
    struct websocket *socket = data;
    const struct endpoint *endpoint = socket->endpoint;
    g_autofree char *path = g_strconcat(*endpoint->path ? endpoint->path : "/", endpoint->query, NULL);
    const struct lws_client_connect_info settings = {
        .context = context,
        .vhost = client_host(context, endpoint),
        .address = endpoint->host,
        .port = endpoint->port,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (endpoint->is_secure ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .host = endpoint->authority,
        .path = path,
        .local_protocol_name = "client",
        .opaque_user_data = socket,
    };

    socket->in_connect_call = true;
    socket->connection = lws_client_connect_via_info(&settings);
    socket->in_connect_call = false;
    if (!socket->connection)
        end(socket, NULL);
}

static const char *in_plain_words(const char *refusal)
{
    if (strstr(refusal, "SSL") || strstr(refusal, "cert"))
        return "its certificate is not trusted, or is not for that host";
    if (strstr(refusal, "unauthorized"))
        return "it wants another user and password";
    return g_str_has_prefix(refusal, "HS:") ? "it has no WebSocket there" : refusal;
}

struct channel *websocket_open_at(const struct endpoint *endpoint, const struct channel_listener *listener,
                                  const struct deadline *deadline, struct failure *failure)
{
    if (strlen(endpoint->path) + strlen(endpoint->query) > LONGEST_PATH ||
        strlen(endpoint->authority) > LONGEST_AUTHORITY) {
        fail(failure, "browser_lost",
             "a WebSocket's address may have %d characters in its host, and %d after it", LONGEST_AUTHORITY,
             LONGEST_PATH);
        return NULL;
    }
    struct websocket *socket = g_new(struct websocket, 1);
    *socket = (struct websocket){
        .channel = {websocket_send, websocket_close},
        .listener = *listener,
        .endpoint = endpoint,
    };
    loop_call(start_connecting, socket);
    while (socket->state == CONNECTING && wait_for_change(deadline, failure))
        continue;
    if (socket->state == OPEN)
        return &socket->channel;
    if (socket->state == ENDED)
        fail(failure, "browser_lost", "%s", in_plain_words(socket->refusal));
    websocket_close(&socket->channel);
    return NULL;
}

struct channel *websocket_open(const char *url, const struct channel_listener *listener,
                               const struct deadline *deadline, struct failure *failure)
{
    auto_endpoint *endpoint = endpoint_parse(url, failure);

    return endpoint ? websocket_open_at(endpoint, listener, deadline, failure) : NULL;
}
