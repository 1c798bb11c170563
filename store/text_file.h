/*
 * Saving to a file of text. The earlier file is read twice, a row at a time: once to check and compare it,
 * and once to carry its rows over. A format says how rows are read and written.
 */
#pragma once

#include "store/changes.h"
#include "store/destination.h"

struct saved_row {
    const json_t *values; /* by column name */
    const json_t *source; /* the format's own note of how the row was written, to write it so again */
};

struct text_file {
    const struct saving_rows *saving;
    FILE *input;     /* the earlier file, after any byte order mark; or NULL */
    json_t *header;  /* the earlier file's column names, in a format that lists them; or NULL */
    json_t *columns; /* those to be written */
    const char *line_break;
    size_t rows_written;
};

typedef bool row_visitor(const struct saved_row *row, void *context, struct failure *failure);

struct text_format {
    bool (*read)(struct text_file *file, row_visitor *visit, void *context, struct failure *failure);
    void (*begin)(const struct text_file *file, GString *text); /* may be NULL */
    /* Either of `saved` and `fresh` may be NULL. With both, the fresh values go over the saved ones. */
    void (*put)(const struct text_file *file, const struct saved_row *saved, const json_t *fresh,
                GString *text);
    void (*end)(const struct text_file *file, GString *text); /* NULL if rows can follow a finished file */
};

extern const struct text_format format_csv, format_json, format_json_lines;

bool text_file_save(const struct text_format *format, const struct destination *destination,
                    struct changes *changes, struct failure *failure);

/* For a reader that cannot go on. Returns false. */
bool text_file_refuse(const struct text_file *file, size_t line, const char *problem, const char *mend,
                      struct failure *failure);
