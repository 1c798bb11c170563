/* The one way in which anything reports that it went wrong. A failure owns its members. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

struct failure {
    const char *code; /* a string literal, as `exec` reports it; NULL while nothing has failed */
    char *message;    /* for a person: what happened, then on further lines what to do */
    json_t *details;  /* an object for programs, or NULL */
};

/* Replaces what the failure held, which the arguments may quote. Returns false, for `return fail(...)`. */
bool fail(struct failure *failure, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a line to the message. Returns false. */
bool failure_add_line(struct failure *failure, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes the value. Returns false. */
bool failure_add_detail(struct failure *failure, const char *name, json_t *value);

/* Returns false. */
bool failure_copy(struct failure *failure, const struct failure *original);

bool failure_is(const struct failure *failure, const char *code);
void failure_clear(struct failure *failure);

/* Declares a failure that is cleared at the end of its scope: `auto_failure failure = {0};` */
#define auto_failure __attribute__((cleanup(failure_clear))) struct failure
