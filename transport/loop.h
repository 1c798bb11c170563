/* The I/O thread, which runs the libwebsockets loop. Callers hold the model's lock. */
#pragma once

#include <libwebsockets.h>

#include "base/failure.h"

/* TLS costs memory, and libwebsockets cannot be given it later. */
bool loop_start(bool with_tls, struct failure *failure);

/* Closes whatever is still open. */
void loop_stop(void);

/* libwebsockets may be called from the I/O thread alone. A task runs there, with the model's lock held. */
typedef void loop_task(struct lws_context *context, void *data);

void loop_post(loop_task *task, void *data);

/* Returns once the task has run. Not for the I/O thread. */
void loop_call(loop_task *task, void *data);
