/* The loopback port at which the extension knocks. Only one that proves the key is let in, and one at a time.
 */
#pragma once

#include "transport/channel.h"

/*
 * Waits for the extension. Its first message, for the caller to release, goes to `hello`, and the rest to the
 * listener. Returns NULL on failure.
 */
struct channel *door_open(int port, const char *key, const struct channel_listener *listener, json_t **hello,
                          const struct deadline *deadline, struct failure *failure);
