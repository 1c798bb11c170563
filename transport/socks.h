/* The server's side of SOCKS5 (RFC 1928), on a blocking socket. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

enum socks_answer {
    SOCKS_GRANTED = 0,
    SOCKS_NOT_ALLOWED = 2,
    SOCKS_UNREACHABLE = 4
};

/* Whether the other end of a loopback connection belongs to this user. Chromium can give no password. */
bool peer_is_this_user(int descriptor);

/* Reads up to the end of a request to connect. Returns the host, to be freed, or NULL. */
char *socks_read_request(int descriptor, int *port);

bool socks_answer(int descriptor, enum socks_answer answer);
