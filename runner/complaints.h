/* What the program itself has to say on standard error, with secrets hidden. */
#pragma once

#include <glib.h>

/* Further lines of a message are indented under its first. */
void tell_error(const char *message);
void tell_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
