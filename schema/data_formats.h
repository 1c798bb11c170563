/*
 * The readers behind data_read(). Each gives a new list, or NULL. No message quotes a value: it may be a
 * password.
 */
#pragma once

#include "schema/data.h"

/* Of a table's cells, or of the values in JSON. */
#define CELL_LIMIT_MILLIONS 50
#define CELL_LIMIT (CELL_LIMIT_MILLIONS * 1000000UL)

struct data_file {
    const char *path;
    const char *text; /* as file_text_read() gives it */
    struct failure *failure;
};

json_t *data_from_csv(const struct data_file *file);
json_t *data_from_tsv(const struct data_file *file);
json_t *data_from_json(const struct data_file *file);
json_t *data_from_json_lines(const struct data_file *file);
json_t *data_from_yaml(const struct data_file *file);

/* Line 0 stands for the whole file, and the mend may be NULL. Returns NULL, for `return data_refuse(...)`. */
json_t *data_refuse(const struct data_file *file, unsigned line, const char *mend, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
