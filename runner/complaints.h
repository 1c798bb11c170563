/* What the program itself has to say on standard error, with secrets hidden, and its exit status. */
#pragma once

#include <glib.h>

enum exit_status {
    EXIT_PASSED = 0,
    EXIT_TEST_FAILED = 1,
    EXIT_INVALID = 2,
    EXIT_UNUSABLE = 3, /* no usable browser or output folder */
    EXIT_SIGNAL_BASE = 128,
};

/* Further lines of a message are indented under its first. */
void tell_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
void tell_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Says what is wrong with the call. Returns EXIT_INVALID. */
int invalid_call(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same for an unknown word, with the one that was likely meant, which may be NULL. */
int unknown_word(const char *kind, const char *word, const char *meant, const char *listed_by);
