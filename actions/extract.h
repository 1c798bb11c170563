/* The parts of `extract`. */
#pragma once

#include "actions/step.h"

/* The rows that have been gathered, and what is to be told of them. */
struct sheet {
    json_t *columns; /* NULL before the first page */
    GPtrArray *rows; /* as store/store.h takes them */
    const json_t *key;
    GHashTable *keys;
    json_t *filled; /* the set of columns in which some row has had a value */
    json_t *unread; /* and of those with a blank cell in which the page draws something */
    int64_t max_rows;
    size_t pages, followed, hidden, repeats, dropped;
    json_t *first_hidden; /* its "number" on its "page", and its "text"; or NULL */
    size_t asides;        /* rows across a whole table, which are no records */
    char *first_aside;
    const char *stopped; /* why the walk has ended */
    bool cut_short;      /* by one of the step's own limits */
};

/* extract.c: whether the step names a way to further pages. */
bool asks_for_walk(const json_t *params);

/* extract_sheet.c */
struct sheet sheet_new(const json_t *params);
void sheet_clear(struct sheet *sheet);
#define auto_sheet __attribute__((cleanup(sheet_clear))) struct sheet

/* Leaves out a repeat of a key, and rows past `max_rows`. */
bool sheet_add(struct sheet *sheet, const json_t *row, struct failure *failure);
bool is_blank(const json_t *value);
json_t *sheet_row(const struct sheet *sheet, size_t index);

/* The JSON text of a list of objects. */
GString *sheet_text(const struct sheet *sheet);

/* Fails, naming the columns, if there is none of that name. `option` is the one that asks. */
bool find_column(const json_t *columns, const char *name, const char *option, size_t *place,
                 struct failure *failure);

/* extract_read.c: one page's rows, read once it has settled. */
struct reading {
    const json_t *fields, *required;
    json_t *recipe; /* as browser/page/rows.js has it */
    bool may_be_empty;
    const char *stale; /* the print of rows to wait for the end of, or NULL */
    bool awaits_pager; /* a pager that is resting is waited for */
    size_t enough;     /* after so many rows, one that cannot be read only sets `beyond`; 0 for no limit */
    json_t *earlier; /* the marks of the page before, whose rows are left out if this one begins with them */

    bool in_main_frame; /* an earlier page's rows were */
    json_t *answer;     /* of the frame that has the rows */
    json_t *columns, *rows;
    json_t *marks; /* a checksum for each of the page's rows */
    struct failure beyond;
    size_t dropped;
    char *frame, *print;
    json_t *pager;
    char *pager_frame;
};

/* `params` holds `fields`, and perhaps `each` or `table`. */
struct reading reading_new(const json_t *params, const json_t *required);
void reading_clear(struct reading *reading);
#define auto_reading __attribute__((cleanup(reading_clear))) struct reading
bool read_rows(struct errand *errand, struct reading *reading, struct failure *failure);

/* extract_convert.c: adds a row of the page to the reading's, unless `required` drops it. */
bool convert_row(struct reading *reading, const json_t *raw, size_t index, struct failure *failure);
/* Whether that failed on a value that is not there, and may yet come. */
bool is_absence(const struct failure *failure);
/* To be freed; NULL for a field that is not read from the row. */
char *selector_of(const json_t *field);

/* extract_walk.c: every page's rows. */
bool walk_pages(struct step *step, struct sheet *sheet, struct failure *failure);

/* extract_follow.c: the same, with the fields of each row's own page. */
bool walk_and_follow(struct step *step, struct sheet *sheet, struct failure *failure);

/* extract_judge.c: whether the rows as a whole are what the step asks for. */
bool judge_sheet(struct step *step, const struct sheet *sheet, struct failure *failure);

/* extract_save.c: returns what store_save() does, with the `file`. */
json_t *save_sheet(struct step *step, const struct sheet *sheet, const char *path, struct failure *failure);

/* extract_tell.c: to the terminal on the way, and to the step's record at the end. `saved` may be NULL. */
void show_progress(const struct step *step, size_t pages, size_t rows, int64_t since);
void tell_of_sheet(struct step *step, const struct sheet *sheet, json_t *saved);
/* Enough of a page's text to know it by, to be freed. */
char *opening_words(const char *text);
