#include "transport/websocket_messages.h"

bool messages_receive(struct websocket_messages *messages, struct lws *connection, const char *bytes,
                      size_t length)
{
    messages->incoming = g_string_append_len(messages->incoming ?: g_string_new(NULL), bytes, (gssize)length);
    return lws_is_final_fragment(connection) && !lws_remaining_packet_payload(connection);
}

void messages_pass_on(struct websocket_messages *messages, struct lws *connection, const char *bytes,
                      size_t length, const struct channel_listener *listener)
{
    if (messages_receive(messages, connection, bytes, length)) {
        listener->received(listener->data, messages->incoming->str, messages->incoming->len);
        g_string_truncate(messages->incoming, 0);
    } else {
        listener->grew(listener->data, messages->incoming, length);
    }
}

bool messages_queue(struct websocket_messages *messages, const char *text, size_t length)
{
    GString *message = g_string_set_size(g_string_sized_new(LWS_PRE + length), LWS_PRE);

    g_queue_push_tail(&messages->outgoing, g_string_append_len(message, text, (gssize)length));
    return messages->outgoing.length == 1;
}

int messages_send_next(struct websocket_messages *messages, struct lws *connection)
{
    g_autoptr(GString) message = g_queue_pop_head(&messages->outgoing);

    if (!message)
        return 0;
    if (messages->outgoing.length)
        lws_callback_on_writable(connection);
    unsigned char *text = (unsigned char *)message->str + LWS_PRE;
    return lws_write(connection, text, message->len - LWS_PRE, LWS_WRITE_TEXT) < 0 ? -1 : 0;
}

static void free_message(void *message)
{
    g_string_free(message, true);
}

void messages_clear(struct websocket_messages *messages)
{
    g_queue_clear_full(&messages->outgoing, free_message);
    g_clear_pointer(&messages->incoming, free_message);
}
