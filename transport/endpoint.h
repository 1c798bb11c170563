/* The address of a running browser or of a Grid, which may hold credentials. */
#pragma once

#include "transport/http.h"

struct endpoint {
    bool is_websocket, is_secure;
    char *host;
    int port;
    char *authority;     /* the host, and the port if one is written */
    char *path;          /* with no slash at its end, unless it is a WebSocket's */
    char *query;         /* with its question mark, or "" */
    char *authorization; /* the value of that header, or NULL */
    char *user;          /* or NULL. It may be a common word, and so is hidden in quotes alone. */
    char *shown;         /* for messages: it has neither the credentials nor the query */
    json_t *secrets;     /* the password, the key or the token, in each form that is sent */
};

/* Takes http, https, ws and wss. Returns NULL on failure, whose message does not quote the address. */
struct endpoint *endpoint_parse(const char *url, struct failure *failure);
void endpoint_free(struct endpoint *endpoint);

void endpoint_free_at(struct endpoint **endpoint);
#define auto_endpoint __attribute__((cleanup(endpoint_free_at))) struct endpoint

/* The WebSocket at `path` under an http or https endpoint, with the same credentials and query. */
struct endpoint *endpoint_socket_at(const struct endpoint *endpoint, const char *path);

struct endpoint_request {
    const char *method, *path;
    const json_t *body; /* or NULL */
    const char *host;   /* for the Host header, or NULL */
};

/* One exchange with an http or https endpoint, by no proxy. Its failure shows no credentials. */
bool endpoint_exchange(const struct endpoint *endpoint, const struct endpoint_request *request,
                       struct http_answer *answer, const struct deadline *deadline, struct failure *failure);

/* The first line of what the other end has said, without the credentials that it may repeat. To be freed. */
char *endpoint_quote(const struct endpoint *endpoint, const char *text);
