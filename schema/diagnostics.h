/*
 * Mistakes in files. They are collected first and worded last, since a password on a quoted line may be
 * recognised only after the mistake was.
 */
#pragma once

#include <jansson.h>

#include "base/source.h"

#define MISTAKES_PER_FILE 100

struct diagnostic {
    const struct source *source;
    struct span span;
    char *message;
    char *hint;
    char *replacement; /* what mends the span, or NULL */
};

struct diagnostics;

struct diagnostics *diagnostics_new(void);
void diagnostics_free(struct diagnostics *diagnostics);

/* Borrowed. NULL if the mistake is known already, as an alias repeats it, or if its file has too many. */
struct diagnostic *diagnose(struct diagnostics *diagnostics, const struct source *source, struct span span,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);

/* A mistake with no place in a file. `subject` is the file's or the program's name. */
void diagnose_whole(struct diagnostics *diagnostics, const char *subject, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Both do nothing to a NULL diagnostic. The second shows the line with its span replaced. */
void diagnostic_hint(struct diagnostic *diagnostic, const char *format, ...) G_GNUC_PRINTF(2, 3);
void diagnostic_mend(struct diagnostic *diagnostic, const char *replacement);

/* Copies those of `others` that have a place. */
void diagnostics_include(struct diagnostics *diagnostics, const struct diagnostics *others);

/* Calls `visit` for each line of the source that a diagnostic will quote. */
void diagnostics_visit_lines(const struct diagnostics *diagnostics, struct source *source,
                             void (*visit)(struct source *source, struct span line));

bool diagnostics_any(const struct diagnostics *diagnostics);

/* The one that was found first, or NULL. */
const struct diagnostic *diagnostics_first(const struct diagnostics *diagnostics);

/* All of them, by file and position, for the caller to free. */
char *diagnostics_text(struct diagnostics *diagnostics);

/* Those that have a place, in that order, each with its "file", "line", "column" and "message". */
json_t *diagnostics_placed(struct diagnostics *diagnostics);
