#include "transport/client.h"

#include "base/json.h"
#include "transport/driver.h"

#define SHORTEN_EVERY_BYTES (8 << 20)

static const char lost_message[] = "the browser has crashed or was closed";

struct open_call {
    struct call call;
    char *session;
    struct reply *reply;
};

/* The call has been taken out of the table, to which its sequel may add. */
static void end_call(void *data)
{
    struct open_call *open = data;

    open->reply->outstanding--;
    if (open->call.then)
        open->call.then(open->call.data, open->reply);
    reply_release(open->reply);
    g_free(open->session);
    g_free(open);
    model_changed();
}

static void read_error(const json_t *answer, const char *code, struct failure *failure)
{
    fail(failure, code, "the browser answered: %s",
         member_text_or(json_object_get(answer, "error"), "message", "error"));
}

static void take_answer(struct client *client, json_t *message)
{
    void *number = GINT_TO_POINTER(member_integer(message, "id"));
    struct open_call *open = g_hash_table_lookup(client->calls, number);
    json_t *error = json_object_get(message, "error"), *result = json_object_get(message, "result");

    if (!open)
        return;
    struct reply *reply = open->reply;
    g_clear_pointer(&reply->value, json_decref);
    if (error && !reply->failure.code)
        (client->listener.read_error ?: read_error)(message, open->call.error_code ?: "browser_error",
                                                    &reply->failure);
    else if (!error && open->call.read)
        open->call.read(result, reply);
    else
        reply->value = json_incref(open->call.member ? json_object_get(result, open->call.member) : result);
    g_hash_table_remove(client->calls, number);
    end_call(open);
}

static void on_received(void *data, char *text, size_t length)
{
    struct client *client = data;

    if (!client->listener.wants(text))
        return;
    /* Timestamps and sizes can pass 64 bits. */
    json_t *message = browser_json_parse(text, length, JSON_DECODE_INT_AS_REAL);
    const char *method = member_text(message, "method");

    model_lock();
    if (method)
        client->listener.event(client->listener.driver, member_text(message, "sessionId"), method,
                               json_object_get(message, "params"));
    else
        take_answer(client, message);
    json_decref(message);
    model_unlock();
}

/* A page can log a line of hundreds of megabytes, which would take several times that to parse. */
static void on_grown(void *data, GString *unfinished, size_t added)
{
    const struct client *client = data;

    if (unfinished->len % SHORTEN_EVERY_BYTES < added)
        client->listener.shorten(unfinished);
}

void client_abandon(struct client *client, const char *session, const char *code, const char *message)
{
    GHashTableIter calls;
    struct open_call *open;
    GSList *ended = NULL;

    g_hash_table_iter_init(&calls, client->calls);
    while (g_hash_table_iter_next(&calls, NULL, (void **)&open)) {
        if (session && g_strcmp0(open->session, session) != 0)
            continue;
        fail(&open->reply->failure, code, "%s", message);
        g_hash_table_iter_remove(&calls);
        ended = g_slist_prepend(ended, open);
    }
    g_slist_free_full(ended, end_call);
}

static void on_lost(void *data)
{
    struct client *client = data;
    const struct driver *driver = client->listener.driver;

    client->lost = true;
    client_abandon(client, NULL, "browser_lost", lost_message);
    driver->events->browser_lost(driver->listener);
}

struct channel_listener client_start(struct client *client, const struct client_listener *listener)
{
    *client = (struct client){.listener = *listener, .calls = g_hash_table_new(NULL, NULL)};
    return (struct channel_listener){on_received, on_lost, client, on_grown};
}

void client_stop(struct client *client)
{
    if (client->channel)
        client->channel->close(client->channel);
    client->lost = true;
    client_abandon(client, NULL, "browser_lost", lost_message);
    g_hash_table_unref(client->calls);
}

struct reply *client_send(struct client *client, struct reply *reply, struct call call)
{
    int number = ++client->last_number;
    json_auto_t *message = json_pack("{si ss so* ss*}", "id", number, "method", call.method, "params",
                                     call.params, "sessionId", call.session);

    if (client->lost) {
        if (reply)
            fail(&reply->failure, "browser_lost", lost_message);
        if (call.then)
            call.then(call.data, reply);
        return reply;
    }
    if (reply) {
        struct open_call open = {call, g_strdup(call.session), reply_hold(reply)};

        reply->outstanding++;
        g_hash_table_insert(client->calls, GINT_TO_POINTER(number), g_memdup2(&open, sizeof open));
    }
    g_autofree char *text = json_dumps(message, JSON_COMPACT);
    client->channel->send(client->channel, text, strlen(text));
    return reply;
}
