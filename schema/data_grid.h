/* The cells of a CSV text, before any row is taken for the header. */
#pragma once

#include "base/failure.h"

/* No text holds it, so each line is one cell. */
#define NO_SEPARATOR '\0'

struct separator {
    char character;
    bool with_space; /* as in `a, b`: spaces outside quotes are no part of a cell */
};

struct grid_row {
    unsigned line;
    unsigned start, count; /* in the grid's cells */
    unsigned filled;       /* cells with more than white space */
    bool after_gap;        /* an empty row is above it */
};

struct grid {
    json_t *cells;
    GArray *rows;            /* without the empty ones */
    unsigned bad_quote_line; /* where the cell begins at which reading stopped, or 0 */
    size_t cell_count;
};

struct grid grid_read(const char *text, size_t length, struct separator separator, unsigned first_line);
/* Tells without keeping any of them. */
bool grid_has_more_cells(const char *text, size_t length, struct separator separator, size_t most);
void grid_clear(struct grid *grid);
#define auto_grid __attribute__((cleanup(grid_clear))) struct grid

const struct grid_row *grid_row(const struct grid *grid, unsigned index);

/* "" beyond the row's end. */
const char *grid_text(const struct grid *grid, const struct grid_row *row, unsigned column);

bool cell_is_blank(const char *text);
