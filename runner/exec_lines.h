/* Standard input, line by line. A thread reads it, so that a signal can end the wait for the next one. */
#pragma once

#include "base/wait.h"

#define LINE_LIMIT_MB 64

enum line_kind {
    LINE_WHOLE,
    LINE_TOO_LONG,
    LINE_NONE_LEFT
};

bool lines_start(struct failure *failure);

/* A whole line is put in `*line`, for the caller to free. Cancellation counts as the end of the input. */
enum line_kind lines_next(GString **line, const struct cancellation *cancellation);
