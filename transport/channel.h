/* Whole messages to and from a browser, over a pipe or a WebSocket. Callers hold the model's lock. */
#pragma once

#include "base/wait.h"
#include "transport/endpoint.h"

struct channel_listener {
    /* On the I/O thread, without the lock. The text ends with a NUL, and may be changed. */
    void (*received)(void *data, char *text, size_t length);
    /* On the I/O thread, with the lock. */
    void (*lost)(void *data);
    void *data;
    /* As `received`, once `added` more bytes have come of a message that is still unfinished. May shorten it.
     */
    void (*grew)(void *data, GString *unfinished, size_t added);
};

struct channel {
    /* Never blocks. */
    void (*send)(struct channel *channel, const char *text, size_t length);
    /* Frees the channel. The listener hears nothing more. */
    void (*close)(struct channel *channel);
};

/* Takes a connected socket, on which each message ends with a NUL. All return NULL on failure. */
struct channel *pipe_open(int descriptor, const struct channel_listener *listener, struct failure *failure);
struct channel *websocket_open(const char *url, const struct channel_listener *listener,
                               const struct deadline *deadline, struct failure *failure);
struct channel *websocket_open_at(const struct endpoint *endpoint, const struct channel_listener *listener,
                                  const struct deadline *deadline, struct failure *failure);
