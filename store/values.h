/* The values of a row as text. None of this depends on the locale. */
#pragma once

#include "store/store.h"

/* The row at `index`, as a new object with its members in column order. */
json_t *row_values(const struct saving_rows *saving, size_t index);

/* Compact JSON, with each real in its shortest form. */
void append_json(GString *text, const json_t *value);

/*
 * What a cell shows: a string as it is, nothing for null or NULL, and anything else as JSON. Values are
 * compared in this form, since a CSV file cannot tell 4 from "4", or null from "".
 */
void append_cell_text(GString *text, const json_t *value);
