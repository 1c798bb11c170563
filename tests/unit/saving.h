/* Saving rows in the current folder, for the tests of store/. */
#pragma once

#include "store/store.h"
#include "tests/unit/scratch.h"

#define FERN_AND_MOSS "[['fern',4],['moss',9]]"
#define MOSS_AND_IVY "[['moss',0.99],['ivy',null]]"

#define in_folder(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

extern const char *const store_files[4]; /* one of each format */
extern struct failure save_failure;      /* of the last trial */

/* JSON is written with ' for " here. */
struct trial {
    const char *file;
    enum save_mode mode;
    const char *rows;
    const char *columns, *key; /* name and price, and name, unless given */
    int min_percent;
    bool is_impatient;
};

/* Both give what store_save() does. */
json_t *save(struct trial trial);
json_t *save_rows(struct trial trial, const json_t *rows);

/* `expected` has members of the summary, with null for one that it lacks. */
void assert_saves(struct trial trial, const char *expected);

/* Of a.sqlite, in which PLANTS stands for the table. */
void assert_query(const char *query, const char *expected);
void assert_file(const char *name, const char *expected);

/* Returns how many files there were. */
int empty_folder(void);
