/* Reading the text files that people write: playbooks, data and .env. */
#pragma once

#include "base/failure.h"

#define SOURCE_LIMIT_MB 8

/* A UTF-8 or UTF-16 file as UTF-8 with \n line ends and no byte order mark, to be freed, or NULL. */
char *file_text_read(const char *file, struct failure *failure);

/* With a limit of its own. Both give the detail `line` when they fail on bytes that are not text. */
char *file_text_read_up_to(const char *file, unsigned limit_mb, struct failure *failure);

/* Has a function, or NULL for none, told of each file before those two read it. */
void file_text_observe(void (*observer)(const char *file));
