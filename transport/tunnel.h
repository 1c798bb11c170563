/* A connection to a host on the browser's behalf. Every call blocks, so the caller does not hold the lock. */
#pragma once

#include "base/failure.h"

struct tunnel;

/* Returns NULL on failure. */
struct tunnel *tunnel_open(const char *host, int port, struct failure *failure);

/* Copies bytes both ways until either side closes. */
void tunnel_relay(struct tunnel *tunnel, int browser);
void tunnel_close(struct tunnel *tunnel);
