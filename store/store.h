/*
 * Saves the rows of an `extract` step as CSV, JSON, JSON Lines or SQLite. A file changes whole or not at all,
 * and runs that save to the same file take turns.
 */
#pragma once

#include "base/wait.h"

enum save_mode {
    SAVE_REPLACE,
    SAVE_APPEND,
    SAVE_MERGE
};

/* Everything here is borrowed, and is read without the model's lock. */
struct saving_rows {
    const char *path;  /* absolute; its folder exists; is_store_file() holds */
    const char *table; /* the step's name: the table in a .sqlite file; may be any text */
    enum save_mode mode;
    const json_t *columns; /* names, in order */
    /* Each row is the JSON text of an array in column order: as text, 200,000 rows stay small. A value is a
     * string, a number, null, or an array of strings and numbers. */
    const GPtrArray *rows;
    const json_t *key; /* a list of column names, or NULL; merging needs one */
    int min_percent;   /* fewer rows than this share of the file's fail with `too_few_rows`; 0 for no check */
    struct deadline deadline;   /* for waiting on another run's lock */
    bool site_names_columns;    /* so one that has vanished would go unnoticed but for the saved file */
    const json_t *kept_columns; /* names of those that the file may have all the same, or NULL */
};

/*
 * Call it with the model's lock, which it lets go meanwhile. Returns NULL with a failure, or a new object:
 * `rows_after`; `rows_before`, if there was a file; and if there is a key as well, the counts `added`,
 * `changed` and `gone`, with the first 1,000 of each in `added_keys`, `changed_keys` and `gone_keys`. A key
 * of several columns is joined with " / ".
 */
json_t *store_save(const struct saving_rows *saving, struct failure *failure);

/* Whether the path ends in .csv, .json, .jsonl or .sqlite, in any case. */
bool is_store_file(const char *path);
