/* The files that were read, kept so that messages can quote them. They last as long as the process. */
#pragma once

#include "base/failure.h"

#define SOURCE_LIMIT_MB 8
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

/* A UTF-8 or UTF-16 file as UTF-8 with \n line ends and no byte order mark, to be freed, or NULL. */
char *text_file_read(const char *file, struct failure *failure);

/* With a limit of its own. Both give the detail `line` when they fail on bytes that are not text. */
char *text_file_read_up_to(const char *file, unsigned limit_mb, struct failure *failure);

/* Has a function, or NULL for none, told of each file before those two read it. */
void text_files_observe(void (*observer)(const char *file));

/* Keeps a text, as text_file_read() gives it, under the file's name. */
struct source *source_keep(const char *file, const char *text);

struct place source_place(const struct source *source, struct span span);

/* The whole line that holds a character, without its line end. */
struct span source_line_around(const struct source *source, unsigned position);

/* For the caller to free. */
char *source_text(const struct source *source, struct span span);

/* From now on, whatever quotes the span shows marks in its place. */
void source_cover(struct source *source, struct span span);
bool source_is_covered(const struct source *source, struct span span);

/* A line of a file that was read, without its line end and with typed passwords covered, or NULL. */
char *source_line(const char *file, unsigned line);
