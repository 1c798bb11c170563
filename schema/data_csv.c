#include "base/json.h"
#include "schema/data_formats.h"
#include "schema/data_layout.h"

/* Short rows are filled up and each row has its own copy of the names, so a small file could fill memory. */
#define BYTES_PER_CELL 80
#define MOST_GROWTH 200
#define ALWAYS_ALLOWED_BYTES ((size_t)256 << 20)

static json_t *refuse_size(const struct data_file *file)
{
    return data_refuse(file, 0, "remove the columns that are not used, or split the file",
                       "this table passes the limit of %d million cells", CELL_LIMIT_MILLIONS);
}

/* Spaces around a name cannot be seen in a spreadsheet, nor a line break be typed in ${row.name}. */
static char *column_name(const char *cell)
{
    g_autoptr(GString) name = g_string_new(cell);

    g_string_replace(name, "\u00A0", " ", 0);
    g_string_replace(name, "\n", " ", 0);
    return g_utf8_normalize(g_strstrip(name->str), -1, G_NORMALIZE_NFC);
}

/* A list with "" for a column that has no name. */
static json_t *read_names(const struct data_file *file, const struct grid *grid,
                          const struct grid_row *header)
{
    json_auto_t *names = json_array(), *columns = json_object();

    for (unsigned column = 0; column < header->count; column++) {
        g_autofree char *name = column_name(grid_text(grid, header, column));
        unsigned earlier = member_integer(columns, name);

        if (*name && earlier)
            return data_refuse(file, header->line,
                               "give each column a name of its own, in the row above the data",
                               "columns %u and %u have the same name", earlier, column + 1);
        json_object_set_new(columns, name, json_integer(column + 1));
        json_array_append_new(names, json_string(name));
    }
    return json_incref(names);
}

static json_t *read_row(const struct data_file *file, const struct grid *grid, const struct grid_row *row,
                        const json_t *names)
{
    json_auto_t *item = json_object();

    for (unsigned column = 0; column < MAX(row->count, json_array_size(names)); column++) {
        const char *name = item_text(names, column);

        if (name && *name)
            json_object_set_new_nocheck(item, name,
                                        column < row->count
                                            ? json_incref(json_array_get(grid->cells, row->start + column))
                                            : json_string(""));
        else if (!cell_is_blank(grid_text(grid, row, column)))
            return data_refuse(
                file, row->line,
                "name that column; or, if a cell holds the separator, put that cell in double quotes",
                name ? "column %u has a value here, but no name in the header"
                     : "this row is longer than the header: column %u has no name",
                column + 1);
    }
    return json_incref(item);
}

static bool outgrows_file(const struct data_file *file, const json_t *names, size_t rows)
{
    size_t row_bytes = 0;

    for (size_t index = 0; index < json_array_size(names); index++)
        row_bytes += BYTES_PER_CELL + strlen(item_text(names, index));
    return row_bytes * rows > MAX(ALWAYS_ALLOWED_BYTES, MOST_GROWTH * strlen(file->text));
}

static json_t *read_rows(const struct data_file *file, const struct grid *grid, unsigned header)
{
    json_auto_t *names = read_names(file, grid, grid_row(grid, header));
    json_auto_t *items = json_array();

    if (!names)
        return NULL;
    if (json_array_size(names) * grid->rows->len > CELL_LIMIT)
        return refuse_size(file);
    if (outgrows_file(file, names, grid->rows->len))
        return data_refuse(
            file, grid_row(grid, header)->line, "shorten the names, or remove the columns that are not used",
            "with these column names in every row, the table would take over %d times the file's size",
            MOST_GROWTH);
    for (unsigned index = header + 1; index < grid->rows->len; index++)
        if (json_array_append_new(items, read_row(file, grid, grid_row(grid, index), names)) != 0)
            return NULL;
    return json_incref(items);
}

static json_t *refuse_doubt(const struct data_file *file, const struct grid *grid, struct layout layout)
{
    static const struct {
        const char *problem, *mend;
        bool is_at_header; /* or else at the first line */
    } doubts[] = {
        [DOUBT_SEPARATOR] = {"more than one of comma, semicolon and tab could separate these columns",
                             "add a first line that says which, such as sep=; or sep=,", true},
        [DOUBT_TITLE] =
            {"this line could be a title, or the name of the only column",
             "put an empty line below a title; or, if there is one column, put its cells in double quotes"},
        [DOUBT_ONE_COLUMN] = {"this line could be a title, or the name of the only column",
                              "remove it if it is a title; else remove the empty line below it", true},
        [DOUBT_UNNAMED] = {"this line could be a title, or a header that leaves a column without a name",
                           "name every column; or, if it is a title, remove it or put an empty row below it"},
    };

    return data_refuse(file, grid_row(grid, doubts[layout.doubt].is_at_header ? layout.header : 0)->line,
                       doubts[layout.doubt].mend, "%s", doubts[layout.doubt].problem);
}

static json_t *read_table(const struct data_file *file, const char *text, unsigned first_line,
                          const char *separators)
{
    struct layout layout = layout_find(text, separators);

    if (grid_has_more_cells(text, strlen(text), layout.separator, CELL_LIMIT))
        return refuse_size(file);
    auto_grid grid = grid_read(text, strlen(text), layout.separator, first_line);

    if (grid.bad_quote_line)
        return data_refuse(file, grid.bad_quote_line,
                           "end the cell with a quote, and write each quote inside it twice: \"\"",
                           "a cell begins with a quote here, and does not end with one");
    if (layout.doubt)
        return refuse_doubt(file, &grid, layout);
    return grid.rows->len ? read_rows(file, &grid, layout.header) : json_array();
}

/* Excel's `sep=;` line overrules the separators that would be tried. */
static json_t *read_separated(const struct data_file *file, const char *separators)
{
    g_autoptr(GRegex) pattern = g_regex_new("\"?sep=([[:punct:]\\t ])\"?[,;\\t ]*\\n",
                                            G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(pattern, file->text, 0, &match))
        return read_table(file, file->text, 1, separators);
    g_autofree char *named = g_match_info_fetch(match, 1);

    return read_table(file, strchr(file->text, '\n') + 1, 2, named);
}

json_t *data_from_csv(const struct data_file *file)
{
    return read_separated(file, ",;\t");
}

json_t *data_from_tsv(const struct data_file *file)
{
    return read_separated(file, "\t");
}
