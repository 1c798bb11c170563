/*
 * How a step's rows differ from those saved before. The saved rows pass by one at a time, and only their keys
 * are kept. A saved row is known by its position, which is any number that its reader can find it by again.
 */
#pragma once

#include "store/store.h"

struct changes;

struct changes *changes_new(const struct saving_rows *saving);
void changes_clear(struct changes **changes);

#define auto_changes __attribute__((cleanup(changes_clear))) struct changes

/* Says that something was saved before, even if it has no rows. */
void changes_note_file(struct changes *changes);

/* Takes each saved row, oldest first. Fails if a merge cannot tell its key. */
bool changes_note_row(struct changes *changes, int64_t position, const json_t *values,
                      struct failure *failure);

/* Fails with `field_missing` if the site's table has lost one of the saved columns. */
bool changes_check_columns(const struct changes *changes, const json_t *saved, struct failure *failure);

/* Fails with `too_few_rows` by `min_percent`. */
bool changes_check_share(const struct changes *changes, struct failure *failure);

/* The step's row that a merge puts over this saved one, as a new object, or NULL. */
json_t *changes_update_for(const struct changes *changes, int64_t position, const json_t *values);

/* Whether a merge puts the step's row at `index` over a saved one, and if so at which position. */
bool changes_find_position(const struct changes *changes, size_t index, int64_t *position);

/* Whether the step's row at `index` goes at the end of the file. */
bool changes_is_addition(const struct changes *changes, size_t index);

/* What store_save() returns. */
json_t *changes_summary(const struct changes *changes);
