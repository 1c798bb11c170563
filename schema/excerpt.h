/* Quoting a source line in a diagnostic. Of a very long line, only the part around the span is shown. */
#pragma once

#include "base/source.h"

/* The line on which the span begins, and a caret under the span. */
void excerpt_append(GString *text, const struct source *source, struct span span);

/* The same line with the span replaced. What is covered in the source stays covered. */
void excerpt_append_mended(GString *text, const struct source *source, struct span span,
                           const char *replacement);
