#include "transport/extension/door.h"

#include "base/json.h"
#include "transport/extension/pairing.h"
#include "transport/websocket_messages.h"

#define PAIRING_SECONDS 10
#define MOST_UNPAIRED_BYTES 4096

struct visitor {
    struct lws *connection;
    struct websocket_messages messages;
    char *challenge;
    bool is_proved;
    struct door *door; /* once it is in */
};

struct door {
    struct channel channel;
    struct channel_listener listener;
    int port;
    const char *key; /* borrowed while it waits */
    struct visitor *guest;
    json_t *hello;
    bool saw_wrong_key, is_closing;
};

/* The port stays bound until the program ends, so that a run keeps it when it loses the extension. */
static struct door *waiting;
/*
 * Made once the port is bound, told to any who ask, and put in front of each challenge. The extension asks
 * before it connects, so a proof of it shows that this program had the port then, and that no other sits in
 * between and passes the proofs on.
 */
static char *tenure;

static void say(struct visitor *visitor, const char *name, const char *value)
{
    g_autofree char *text = g_strdup_printf("{\"%s\":\"%s\"}", name, value);

    messages_queue(&visitor->messages, text, strlen(text));
    lws_callback_on_writable(visitor->connection);
}

/* The visitor proves the key first, so that a stranger is given nothing that depends on it. */
static bool check_proof(struct visitor *visitor, json_t *message)
{
    const struct claim claim = {waiting->port, visitor->challenge, member_text_or(message, "challenge", "")};

    visitor->is_proved =
        pairing_is_proved(waiting->key, "extension", &claim, member_text_or(message, "proof", ""));
    waiting->saw_wrong_key |= !visitor->is_proved;
    if (visitor->is_proved) {
        g_autofree char *proof = pairing_proof(waiting->key, "runner", &claim);

        say(visitor, "proof", proof);
    }
    return visitor->is_proved;
}

static bool let_in(struct visitor *visitor, json_t *hello)
{
    visitor->door = g_steal_pointer(&waiting);
    visitor->door->guest = visitor;
    visitor->door->hello = json_incref(hello);
    lws_set_timeout(visitor->connection, NO_PENDING_TIMEOUT, 0);
    model_changed();
    return true;
}

/* Each returns whether the connection stays open. */
static bool hear_stranger(struct visitor *visitor, const char *bytes, size_t length)
{
    bool is_whole = messages_receive(&visitor->messages, visitor->connection, bytes, length);
    GString *text = visitor->messages.incoming;

    if (text->len > MOST_UNPAIRED_BYTES)
        return false;
    if (!is_whole)
        return true;
    json_t *message = json_loadb(text->str, text->len, 0, NULL);
    g_string_truncate(text, 0);
    model_lock();
    bool stays = waiting && message && (visitor->is_proved ? let_in : check_proof)(visitor, message);
    json_decref(message);
    model_unlock();
    return stays;
}

static bool receive(struct visitor *visitor, const char *bytes, size_t length)
{
    if (!visitor->door)
        return hear_stranger(visitor, bytes, length);
    messages_pass_on(&visitor->messages, visitor->connection, bytes, length, &visitor->door->listener);
    return true;
}

static bool greet(struct visitor *visitor, struct lws *connection)
{
    g_autofree char *fresh = pairing_challenge();

    *visitor = (struct visitor){.connection = connection, .challenge = g_strconcat(tenure, fresh, NULL)};
    lws_set_timeout(connection, PENDING_TIMEOUT_USER_OK, PAIRING_SECONDS);
    if (waiting)
        say(visitor, "challenge", visitor->challenge);
    return waiting != NULL;
}

static void see_off(struct visitor *visitor)
{
    struct door *door = visitor->door;

    if (door) {
        door->guest = NULL;
        door->listener.lost(door->listener.data);
        model_changed();
    }
    messages_clear(&visitor->messages);
    g_free(visitor->challenge);
}

/* A web page cannot choose the Origin that its browser sends. */
static bool is_an_extension(struct lws *connection)
{
    char origin[128];

    return lws_hdr_copy(connection, origin, sizeof origin, WSI_TOKEN_ORIGIN) > 0 &&
           g_str_has_prefix(origin, "chrome-extension://");
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *received,
                    size_t length)
{
    int verdict = 0;

    if (reason == LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION)
        return is_an_extension(connection) ? 0 : -1;
    if (reason == LWS_CALLBACK_RECEIVE)
        return receive(user, received, length) ? 0 : -1;
    if (reason == LWS_CALLBACK_HTTP)
        return lws_return_http_status(connection, HTTP_STATUS_OK, tenure) ||
               lws_http_transaction_completed(connection);
    if (reason != LWS_CALLBACK_ESTABLISHED && reason != LWS_CALLBACK_SERVER_WRITEABLE &&
        reason != LWS_CALLBACK_CLOSED)
        return lws_callback_http_dummy(connection, reason, user, received, length);
    model_lock();
    if (reason == LWS_CALLBACK_ESTABLISHED)
        verdict = greet(user, connection) ? 0 : -1;
    else if (reason == LWS_CALLBACK_SERVER_WRITEABLE)
        verdict = messages_send_next(&((struct visitor *)user)->messages, connection);
    else
        see_off(user);
    model_unlock();
    return verdict;
}

static void start_listening(struct lws_context *context, void *data)
{
    static const struct lws_protocols protocols[] = {
        {"extension", on_event, sizeof(struct visitor), .rx_buffer_size = 65536}, {0}};
    struct door *door = data;
    const struct lws_context_creation_info settings = {
        .vhost_name = protocols->name,
        .port = door->port,
        .iface = "127.0.0.1",
        /* With IPv6 left on, libwebsockets ignores `iface` and listens on every interface. */
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
        .protocols = protocols,
    };

    if (!tenure && lws_create_vhost(context, &settings))
        tenure = pairing_challenge();
    if (tenure)
        waiting = door;
}

static void ask_to_write(struct lws_context *context G_GNUC_UNUSED, void *data)
{
    const struct door *door = data;

    if (door->guest)
        lws_callback_on_writable(door->guest->connection);
}

static void door_send(struct channel *channel, const char *text, size_t length)
{
    struct door *door = (struct door *)channel;

    if (door->guest && !door->is_closing && messages_queue(&door->guest->messages, text, length))
        loop_post(ask_to_write, door);
}

static void turn_out(struct lws_context *context G_GNUC_UNUSED, void *data)
{
    struct door *door = data;

    if (waiting == door)
        waiting = NULL;
    if (!door->guest)
        return;
    door->guest->door = NULL;
    lws_set_timeout(door->guest->connection, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    door->guest->is_proved = false;
    door->guest = NULL;
}

static void door_close(struct channel *channel)
{
    struct door *door = (struct door *)channel;

    door->is_closing = true;
    loop_call(turn_out, door);
    json_decref(door->hello);
    g_free(door);
}

static void explain_absence(const struct door *door, struct failure *failure)
{
    if (door->saw_wrong_key)
        fail(failure, "no_browser",
             "the extension at port %d has another pairing key\nrun `callsheet extension DIR` again, as this "
             "user, for the folder that the browser has loaded",
             door->port);
    else
        fail(failure, "no_browser",
             "no extension has connected to port %d\nopen the browser, and see that callsheet is switched on "
             "at chrome://extensions; its popup shows its port\nif it is not there, run `callsheet extension "
             "DIR`, and do as it says",
             door->port);
}

struct channel *door_open(int port, const char *key, const struct channel_listener *listener, json_t **hello,
                          const struct deadline *deadline, struct failure *failure)
{
    struct door *door = g_new(struct door, 1);

    *door = (struct door){{door_send, door_close}, *listener, port, key};
    loop_call(start_listening, door);
    if (waiting != door && !door->hello)
        fail(failure, "no_browser",
             "port %d, at which the extension connects, is taken\nif another callsheet is using the browser, "
             "wait for it to end",
             port);
    while (waiting == door && wait_for_change(deadline, failure))
        continue;
    *hello = json_incref(door->hello);
    if (*hello)
        return &door->channel;
    if (failure_is(failure, "timeout"))
        explain_absence(door, failure);
    door_close(&door->channel);
    return NULL;
}
