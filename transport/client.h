/* Calls, answers and events, which the DevTools Protocol and WebDriver BiDi frame alike. It knows no domain.
 */
#pragma once

#include "transport/channel.h"
#include "transport/reply.h"

struct driver;

struct client_listener {
    /* Whether a message is worth parsing. It may blank out a part that is not. Called without the lock. */
    bool (*wants)(char *text);
    void (*event)(void *data, const char *session, const char *method, json_t *params);
    struct driver *driver; /* the data of `event`; its listener is told when the browser is lost */
    /* Fails with what an answer that has an "error" says, and by default `code`. NULL reads it as CDP's. */
    void (*read_error)(const json_t *answer, const char *code, struct failure *failure);
    /* Takes what is of no use out of a huge message that is still arriving. Called without the lock. */
    void (*shorten)(GString *unfinished);
};

struct client {
    struct channel *channel;
    struct client_listener listener;
    GHashTable *calls; /* those not yet answered, by number */
    int last_number;
    bool lost;
};

/* Turns a call's result into its reply's value or failure. */
typedef void result_reader(json_t *result, struct reply *reply);

struct call {
    const char *session; /* NULL for the browser's own */
    const char *method;
    json_t *params;         /* taken; may be NULL */
    result_reader *read;    /* by default the value is the result as it is */
    const char *error_code; /* for an error that the browser answers with; by default `browser_error` */
    /* Runs once the call has been answered or has failed, with the reply as it then is. */
    void (*then)(void *data, const struct reply *reply);
    void *data;
    const char *member; /* of the result, to be the value in its place; or NULL */
};

/* Returns the listener to open the channel with, which the caller then puts in `channel`. */
struct channel_listener client_start(struct client *client, const struct client_listener *listener);
void client_stop(struct client *client);

/* Adds the call to `reply`, which is returned, or with NULL leaves its answer unread. */
struct reply *client_send(struct client *client, struct reply *reply, struct call call);

/* Fails the calls of a session that will never answer them. */
void client_abandon(struct client *client, const char *session, const char *code, const char *message);
