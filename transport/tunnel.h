/* A connection to a host on the browser's behalf. Every call blocks, so the caller does not hold the lock. */
#pragma once

#include "base/failure.h"

struct route {
    const char *host;
    int port;
    const char *proxy; /* http:// or socks5://, perhaps with a user and a password; or NULL */
};

/* If so, the browser has to be let begin before the tunnel is opened, which then looks at what it sends. */
bool route_depends_on_protocol(const struct route *route);

/* Sets a libcurl handle to go that way. */
void route_apply(const struct route *route, void *handle);

/* A libcurl error in the browser's own words, which are what people search for. */
const char *transfer_error_text(int error);

/* Returns a socket, or -1. */
int tunnel_open(const struct route *route, int browser, struct failure *failure);

/* Copies bytes both ways until either side closes, and closes the tunnel. */
void tunnel_carry(int tunnel, int browser);
