/* Whole messages on a WebSocket, at either of its ends. */
#pragma once

#include "transport/channel.h"
#include "transport/loop.h"

struct websocket_messages {
    GString *incoming; /* the I/O thread's own */
    GQueue outgoing;   /* of GString, each with room in front for libwebsockets' header */
};

/* Returns whether `incoming` is now whole. The caller then empties it. */
bool messages_receive(struct websocket_messages *messages, struct lws *connection, const char *bytes,
                      size_t length);

/* Receives, and tells the listener of a message that is whole or has grown. */
void messages_pass_on(struct websocket_messages *messages, struct lws *connection, const char *bytes,
                      size_t length, const struct channel_listener *listener);

/* Returns whether it is the only one, in which case the connection has yet to be asked to write. */
bool messages_queue(struct websocket_messages *messages, const char *text, size_t length);

/* For a connection that can be written to. Returns libwebsockets' verdict. */
int messages_send_next(struct websocket_messages *messages, struct lws *connection);

void messages_clear(struct websocket_messages *messages);
