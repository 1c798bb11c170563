/*
 * A SOCKS5 proxy on loopback through which all of a context's connections pass, so that a blocked host gets
 * none, whichever part of the browser asks. It serves this user's programs only.
 *
 * Each connection has a thread of its own, because name look-ups block, and a tunnel that simply blocks
 * needs no buffers or flow control. Callers and callbacks hold the model's lock.
 */
#pragma once

#include <stdint.h>

#include "base/failure.h"

struct gate;

enum admission {
    ADMIT,
    REFUSE,
    ASK_AGAIN
};

struct gate_keeper {
    enum admission (*admits)(void *data, const char *host, int64_t waited_ms);
    /* The browser only learns that the proxy failed, so the real cause has to be kept for it. */
    void (*unreachable)(void *data, const char *host, const char *reason);
    void *data;
    /* Another user's program has been turned away. May be NULL. */
    void (*stranger_came)(void *data);
};

/* `proxy` is where it sends what it admits, or NULL. Returns NULL on failure. */
struct gate *gate_open(const struct gate_keeper *keeper, const char *proxy, struct failure *failure);
int gate_port(const struct gate *gate);

/* Cuts the open tunnels to every host that `keeps` says no to. */
void gate_review(struct gate *gate, bool (*keeps)(void *data, const char *host));

/* Cuts every tunnel. The keeper hears nothing more. */
void gate_close(struct gate *gate);
