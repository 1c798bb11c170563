/* CSV by RFC 4180. A row's source is its cells as they stood, so that a person's own formulas survive. */
#include <csv.h>
#include <string.h>

#include "base/json.h"
#include "store/text_file.h"
#include "store/values.h"

#define SAVE_AS_CSV "save it as \"CSV UTF-8\" with commas between the cells"

struct csv_reader {
    struct text_file *file;
    row_visitor *visit;
    void *context;
    struct failure *failure;
    bool has_failed, has_header;
    size_t line;
    json_t *cells; /* of the row being read */
};

/* It looks past apostrophes, so that a text's own is told from the one that guards it. */
static bool starts_like_formula(const char *text)
{
    char first = text[strspn(text, "'")];

    return first && strchr("=+-@\t\r", first);
}

/* The cells of a table come as text, and a spreadsheet should still be able to add up "-4.5". */
static bool is_negative_number(const char *text)
{
    return text[0] == '-' && g_ascii_isdigit(text[1]) && !text[1 + strspn(text + 1, "0123456789.,")];
}

/* A lone sign, as tables put for "nothing", has nothing to work on. */
static bool needs_guard(const char *text)
{
    return starts_like_formula(text) && !is_negative_number(text) && !g_str_equal(text, "-") &&
           !g_str_equal(text, "+");
}

static const char *unguarded(const char *cell)
{
    return cell + (cell[0] == '\'' && starts_like_formula(cell));
}

static void refuse(struct csv_reader *reader, const char *problem, const char *mend)
{
    if (!reader->has_failed)
        text_file_refuse(reader->file, reader->line, problem, mend, reader->failure);
    reader->has_failed = true;
}

static bool has_other_separator(const struct csv_reader *reader)
{
    const char *first = unguarded(item_text(reader->cells, 0));

    return json_array_size(reader->cells) == 1 && strpbrk(first, ";\t") &&
           !list_has_text(reader->file->saving->columns, first);
}

static void take_header(struct csv_reader *reader)
{
    json_t *names = json_array();

    /* Such a file has decimal commas too, and rows with points must not be mixed into it. */
    if (has_other_separator(reader))
        refuse(reader, "its cells are separated by semicolons or tabs", SAVE_AS_CSV);
    for (size_t index = 0; index < json_array_size(reader->cells); index++) {
        const char *name = unguarded(item_text(reader->cells, index));

        if (*name && list_has_text(names, name))
            refuse(reader, "two columns have the same name", "rename one of them");
        json_array_append_new(names, json_string(name));
    }
    json_decref(reader->file->header);
    reader->file->header = names;
    reader->has_header = true;
}

static void take_row(struct csv_reader *reader)
{
    const json_t *header = reader->file->header;
    json_auto_t *values = json_object();

    for (size_t index = json_array_size(header); index < json_array_size(reader->cells); index++)
        if (*item_text(reader->cells, index))
            refuse(reader, "the row has more cells than the header", "give every column a name");
    for (size_t index = 0; index < json_array_size(header); index++)
        json_object_set_new(values, item_text(header, index),
                            json_string(unguarded(item_text(reader->cells, index) ?: "")));
    if (!reader->has_failed)
        reader->has_failed =
            !reader->visit(&(struct saved_row){values, reader->cells}, reader->context, reader->failure);
}

static void on_cell(void *bytes, size_t length, void *context)
{
    struct csv_reader *reader = context;

    if (length && !g_utf8_validate_len(bytes, length, NULL))
        refuse(reader, "the text is not UTF-8", SAVE_AS_CSV);
    else
        json_array_append_new(reader->cells, json_stringn_nocheck(length ? bytes : "", length));
}

static void on_row_end(int terminator G_GNUC_UNUSED, void *context)
{
    struct csv_reader *reader = context;

    if (reader->has_failed)
        return;
    if (reader->has_header)
        take_row(reader);
    else
        take_header(reader);
    json_array_clear(reader->cells);
}

/* Left to itself, libcsv trims cells. */
static int is_never_space(unsigned char byte G_GNUC_UNUSED)
{
    return false;
}

static void parse_lines(struct csv_reader *reader, struct csv_parser *parser)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    ssize_t length;

    while (!reader->has_failed && (length = getline(&line, &capacity, reader->file->input)) > 0) {
        reader->line++;
        if (csv_parse(parser, line, length, on_cell, on_row_end, reader) != (size_t)length)
            refuse(reader, "a quotation mark is out of place", SAVE_AS_CSV);
    }
    if (!reader->has_failed && csv_fini(parser, on_cell, on_row_end, reader) != 0)
        refuse(reader, "the file ends inside a quoted cell", "add the missing quotation mark");
}

static bool read_csv(struct text_file *file, row_visitor *visit, void *context, struct failure *failure)
{
    json_auto_t *cells = json_array();
    struct csv_reader reader = {
        .file = file, .visit = visit, .context = context, .failure = failure, .cells = cells};
    struct csv_parser parser;

    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_space_func(&parser, is_never_space);
    parse_lines(&reader, &parser);
    csv_free(&parser);
    return !reader.has_failed;
}

/* Readers skip a line that looks blank, so a cell that is alone on its line may need quotes to be seen. */
static void append_cell(GString *text, const char *cell, bool is_alone)
{
    bool looks_blank = is_alone && !cell[strspn(cell, " \f\v")];

    if (!looks_blank && !strpbrk(cell, "\",;\t\r\n") && !g_str_has_prefix(cell, "\uFEFF")) {
        g_string_append(text, cell);
        return;
    }
    g_string_append_c(text, '"');
    for (; *cell; cell++) {
        if (*cell == '"')
            g_string_append_c(text, '"');
        g_string_append_c(text, *cell);
    }
    g_string_append_c(text, '"');
}

static void append_value(GString *text, const json_t *value, bool is_alone)
{
    g_autoptr(GString) cell = g_string_new(NULL);

    append_cell_text(cell, value);
    if (json_is_string(value) && needs_guard(cell->str))
        g_string_prepend_c(cell, '\'');
    append_cell(text, cell->str, is_alone);
}

static void put_header(const struct text_file *file, GString *text)
{
    size_t width = json_array_size(file->columns);

    for (size_t index = 0; index < width; index++) {
        g_string_append(text, index ? "," : "");
        append_value(text, json_array_get(file->columns, index), width == 1);
    }
    g_string_append(text, file->line_break);
}

static void put_row(const struct text_file *file, const struct saved_row *saved, const json_t *fresh,
                    GString *text)
{
    size_t width = json_array_size(file->columns);

    for (size_t index = 0; index < width; index++) {
        const json_t *value = json_object_get(fresh, item_text(file->columns, index));

        g_string_append(text, index ? "," : "");
        if (value || !saved)
            append_value(text, value, width == 1);
        else
            append_cell(text, item_text(saved->source, index) ?: "", width == 1);
    }
    g_string_append(text, file->line_break);
}

const struct text_format format_csv = {.read = read_csv, .begin = put_header, .put = put_row};
