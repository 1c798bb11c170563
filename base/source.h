/* The text of a file, by lines and columns, so that messages can quote it. */
#pragma once

#include "base/failure.h"

#define COVER_MARK 0x2022 /* a bullet, one for each covered character, so that columns stay right */

/* Characters from the start of a source; `end` is the first one after the span. */
struct span {
    unsigned start, end;
};

/* Where a span begins, from 1 and in characters, and how much of it is on that line. */
struct place {
    unsigned line, column, length;
};

struct source {
    char *file;
    gunichar *characters; /* ends with 0; every line end is \n */
    unsigned length;
    GArray *line_starts;
};

/* Of a text as base/file_text.h gives it. */
struct source *source_new(const char *file, const char *text);
void source_free(struct source *source);

/* One that lasts as long as the process, and that source_line() finds. That list is part of the model. */
struct source *source_keep(const char *file, const char *text);

struct place source_place(const struct source *source, struct span span);

/* The whole line that holds a character, without its line end. */
struct span source_line_around(const struct source *source, unsigned position);

/* For the caller to free. */
char *source_text(const struct source *source, struct span span);

/* From now on, whatever quotes the span shows marks in its place. */
void source_cover(struct source *source, struct span span);
bool source_is_covered(const struct source *source, struct span span);

/* A line of a file that was kept, without its line end and with typed passwords covered, or NULL. */
char *source_line(const char *file, unsigned line);
