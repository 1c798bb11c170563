/* An answer that is still to come. It is shared by the driver and the caller, and either may let go first. */
#pragma once

#include "base/wait.h"

struct reply {
    unsigned outstanding;   /* an operation may be several protocol calls */
    json_t *value;          /* of the last call */
    struct failure failure; /* of the first call that failed */
};

struct reply *reply_new(void);
/* One that has failed already. */
struct reply *reply_refusal(const char *code, const char *message);
struct reply *reply_hold(struct reply *reply);

/* Takes NULL too. */
void reply_release(struct reply *reply);

bool reply_is_in(const struct reply *reply);

/* Fails if the wait does, or the operation did. */
bool reply_wait(const struct reply *reply, const struct deadline *deadline, struct failure *failure);

/* Waits and releases the reply. Returns its value, for the caller to release, or NULL on failure. */
json_t *reply_take(struct reply *reply, const struct deadline *deadline, struct failure *failure);

/* Waits and releases the reply, whose value is of no interest. */
bool reply_finish(struct reply *reply, const struct deadline *deadline, struct failure *failure);

void reply_release_at(struct reply **reply);
#define auto_reply __attribute__((cleanup(reply_release_at))) struct reply
