#include "schema/data_layout.h"

#define SAMPLE_BYTES 65536
#define SAMPLE_LINES 200
#define MOST_TITLE_ROWS 10

static size_t sample_length(const char *text)
{
    const char *at = text;

    for (unsigned line = 0; *at && (line < SAMPLE_LINES || at - text < SAMPLE_BYTES); line++) {
        at = strchrnul(at, '\n');
        at += *at == '\n';
    }
    return at - text;
}

/* Years may name columns, but not the first one. */
static bool could_be_header(const struct grid *grid, unsigned index)
{
    const struct grid_row *row = grid_row(grid, index);
    const char *first = grid_text(grid, row, 0);

    return row->filled > 1 && (!*first || first[strspn(first, "0123456789.,-/ ")]);
}

/* A title is rows of one cell each, or rows narrower than the header with an empty row below them. */
static unsigned find_header(const struct grid *grid)
{
    unsigned widest = 0, header = 0;

    for (unsigned index = 0; index + 1 < grid->rows->len && index <= MOST_TITLE_ROWS; index++) {
        const struct grid_row *row = grid_row(grid, index);
        bool is_set_off =
            row->after_gap && row->filled > widest && grid_row(grid, index + 1)->count >= row->filled;

        if ((widest == 1 || is_set_off) && could_be_header(grid, index))
            header = index;
        widest = MAX(widest, row->filled);
    }
    return header;
}

/* As in `Smith, Ann` and `12,50`. */
static bool splits_like_prose(const struct grid *grid, const struct grid_row *row)
{
    for (unsigned column = 1; column < row->count; column++) {
        const char *text = grid_text(grid, row, column);

        if (*text != ' ' && !g_ascii_isdigit(*text))
            return false;
    }
    return true;
}

static unsigned rows_as_long_as(const struct grid *grid, unsigned header)
{
    unsigned count = 0;

    for (unsigned index = 0; index < grid->rows->len; index++)
        count += grid_row(grid, index)->count == grid_row(grid, header)->count;
    return count;
}

/* A cell that needed quotes may have them right after the separator. */
static bool is_spaced(const struct grid *grid, unsigned header, char separator)
{
    for (unsigned index = header; index < grid->rows->len; index++) {
        const struct grid_row *row = grid_row(grid, index);

        for (unsigned column = 1; column < row->count; column++) {
            const char *text = grid_text(grid, row, column);

            if (*text && *text != ' ' && (index == header || !strchr(text, separator)))
                return false;
        }
    }
    return grid_row(grid, header)->filled > 1;
}

static bool is_comment(const struct grid *grid, unsigned index)
{
    const char *text = grid_text(grid, grid_row(grid, index), 0);

    return g_str_has_prefix(text, "# ") && !g_str_has_prefix(text, "# of ");
}

/* A spreadsheet pads a title with separators, and a person leaves a line free. This has neither. */
static bool has_bare_title(const struct grid *grid, unsigned header)
{
    for (unsigned index = 0; index < header; index++)
        if (is_comment(grid, index) || grid_row(grid, index)->count > 1 ||
            grid_row(grid, index + 1)->after_gap)
            return false;
    return header > 0;
}

static bool has_digit(const char *text)
{
    return strpbrk(text, "0123456789") != NULL;
}

/* As `Price` above `12.50`, which no row of data would have. */
static bool names_numbers(const struct grid *grid, unsigned header, unsigned column)
{
    const char *name = grid_text(grid, grid_row(grid, header), column);
    bool any = false;

    for (unsigned index = header + 1; index < grid->rows->len; index++) {
        const char *text = grid_text(grid, grid_row(grid, index), column);

        if (!cell_is_blank(text) && !has_digit(text))
            return false;
        any |= has_digit(text);
    }
    return any && !cell_is_blank(name) && !has_digit(name);
}

/* `Name,` above `Bob,note` has the shape of a padded title above a header, so more has to speak for one. */
static bool may_lack_names(const struct grid *grid, unsigned header)
{
    const struct grid_row *first = grid_row(grid, 0);

    if (header == 0 || first->count < 2 || first->filled > 1 || is_comment(grid, 0) ||
        grid_row(grid, header)->after_gap || (header == 1 && grid_row(grid, header)->filled > 2))
        return false;
    for (unsigned column = 0; column < grid_row(grid, header)->count; column++)
        if (names_numbers(grid, header, column))
            return false;
    return !g_regex_match_simple("[,:]|\\d{4}|\\S +\\S+ +\\S", grid_text(grid, first, 0), 0, 0);
}

/* With no wider row to go by, a line that is set off from the rest may be a title or the header. */
static struct layout one_column(const char *text)
{
    auto_grid grid = grid_read(text, sample_length(text), (struct separator){NO_SEPARATOR}, 1);
    struct layout layout = {{NO_SEPARATOR}};

    while (layout.header + 1 < grid.rows->len && is_comment(&grid, layout.header))
        layout.header++;
    if (layout.header + 2 < grid.rows->len && grid_row(&grid, layout.header + 1)->after_gap &&
        !grid_row(&grid, layout.header + 2)->after_gap)
        layout.doubt = DOUBT_ONE_COLUMN;
    return layout;
}

static struct layout try_separator(const char *text, char separator)
{
    auto_grid grid = grid_read(text, sample_length(text), (struct separator){separator}, 1);
    struct layout layout = {{separator}, find_header(&grid)};

    if (grid.rows->len == 0 || grid_row(&grid, layout.header)->count < 2)
        return layout;
    bool is_prose = separator != '\t' && splits_like_prose(&grid, grid_row(&grid, layout.header));
    unsigned even_rows = rows_as_long_as(&grid, layout.header);

    if (has_bare_title(&grid, layout.header)) {
        if (is_prose || even_rows * 2 <= grid.rows->len - layout.header)
            return layout;
        layout.doubt = DOUBT_TITLE;
    }
    if (may_lack_names(&grid, layout.header))
        layout.doubt = DOUBT_UNNAMED;
    layout.separator.with_space = separator != ' ' && is_spaced(&grid, layout.header, separator);
    /* Even rows decide; the rest breaks ties. */
    layout.fit = even_rows * 4 + !grid.bad_quote_line * 2 + !is_prose;
    return layout;
}

struct layout layout_find(const char *text, const char *separators)
{
    if (!separators[1]) {
        struct layout only = try_separator(text, *separators);

        only.doubt = only.doubt == DOUBT_TITLE ? DOUBT_NONE : only.doubt;
        return only;
    }
    struct layout best = one_column(text);

    for (; *separators; separators++) {
        struct layout layout = try_separator(text, *separators);

        if (layout.fit > best.fit)
            best = layout;
        else if (layout.fit && layout.fit == best.fit)
            best.doubt = DOUBT_SEPARATOR;
    }
    return best;
}
