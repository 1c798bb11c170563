#include "schema/data_grid.h"

#include <csv.h>

#include "base/json.h"

struct grid_reader {
    struct grid grid;
    struct grid_row row;
    unsigned line;
    bool only_counts;
};

bool cell_is_blank(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return *text == '\0';
}

static void end_cell(void *bytes, size_t length, void *data)
{
    struct grid_reader *reader = data;
    const char *text = bytes;

    reader->grid.cell_count++;
    if (reader->only_counts)
        return;
    json_array_append_new(reader->grid.cells, json_stringn_nocheck(text, length));
    reader->row.count++;
    reader->row.filled += !cell_is_blank(text);
    for (size_t index = 0; index < length; index++)
        reader->line += text[index] == '\n';
}

static void end_row(int terminator G_GNUC_UNUSED, void *data)
{
    struct grid_reader *reader = data;
    bool is_empty = reader->row.filled == 0;

    if (!is_empty)
        g_array_append_val(reader->grid.rows, reader->row);
    reader->row =
        (struct grid_row){++reader->line, json_array_size(reader->grid.cells), .after_gap = is_empty};
}

static int is_space(unsigned char character)
{
    return character == ' ';
}

/* Or libcsv would trim the cells. */
static int never_space(unsigned char character G_GNUC_UNUSED)
{
    return false;
}

/*
 * Only strict parsing notices a quote that was left open and swallows the rows below. It also stops at the
 * harmless one in `5" nail`, which is let through.
 */
static bool parse(struct csv_parser *parser, const char *at, const char *end, struct grid_reader *reader)
{
    int options = csv_get_opts(parser);

    while ((at += csv_parse(parser, at, end - at, end_cell, end_row, reader)) < end) {
        if (parser->quoted)
            return false;
        csv_set_opts(parser, options & ~CSV_STRICT);
        csv_parse(parser, at++, 1, end_cell, end_row, reader);
        csv_set_opts(parser, options);
    }
    return csv_fini(parser, end_cell, end_row, reader) == 0;
}

static struct grid read_cells(const char *text, size_t length, struct separator separator,
                              unsigned first_line, bool only_counts)
{
    struct grid_reader reader = {{json_array(), g_array_new(false, false, sizeof(struct grid_row))},
                                 {first_line},
                                 first_line,
                                 only_counts};
    struct csv_parser parser;

    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&parser, separator.character);
    csv_set_space_func(&parser, separator.with_space ? is_space : never_space);
    csv_set_realloc_func(&parser, g_realloc);
    csv_set_free_func(&parser, g_free);
    /* The buffer grows by this much at a time, and 128 bytes would make a long cell slow. */
    csv_set_blk_size(&parser, length / 16 + 128);
    if (!parse(&parser, text, text + length, &reader))
        reader.grid.bad_quote_line = reader.line;
    csv_free(&parser);
    return reader.grid;
}

struct grid grid_read(const char *text, size_t length, struct separator separator, unsigned first_line)
{
    return read_cells(text, length, separator, first_line, false);
}

bool grid_has_more_cells(const char *text, size_t length, struct separator separator, size_t most)
{
    if (length < most)
        return false;
    auto_grid counted = read_cells(text, length, separator, 1, true);

    return counted.cell_count > most;
}

void grid_clear(struct grid *grid)
{
    json_decref(grid->cells);
    g_array_unref(grid->rows);
}

const struct grid_row *grid_row(const struct grid *grid, unsigned index)
{
    return &g_array_index(grid->rows, struct grid_row, index);
}

const char *grid_text(const struct grid *grid, const struct grid_row *row, unsigned column)
{
    return column < row->count ? item_text(grid->cells, row->start + column) : "";
}
