/* A JSON array of objects, and JSON Lines. A row's source is its text. */
#include "store/text_file.h"
#include "store/values.h"

#define MEND "mend that line"

struct json_reader {
    const struct text_file *file;
    row_visitor *visit;
    void *context;
    size_t line;
};

struct object_text {
    struct json_reader *reader;
    GString *text;
};

static int take_byte(struct json_reader *reader)
{
    int byte = getc_unlocked(reader->file->input);

    reader->line += byte == '\n';
    return byte;
}

/* The next byte that is not white space, which stays unread. */
static int peek(struct json_reader *reader)
{
    int byte;

    while (g_ascii_isspace(byte = take_byte(reader)))
        continue;
    return ungetc(byte, reader->file->input);
}

static bool skip(struct json_reader *reader, int byte)
{
    return peek(reader) == byte && take_byte(reader) == byte;
}

/* One byte at a time, or jansson would read on into the next row. */
static size_t feed_byte(void *buffer, size_t capacity G_GNUC_UNUSED, void *context)
{
    struct object_text *object = context;
    int byte = take_byte(object->reader);

    if (byte == EOF)
        return 0;
    *(unsigned char *)buffer = byte;
    g_string_append_c(object->text, byte);
    return 1;
}

static bool refuse(const struct json_reader *reader, const char *problem, struct failure *failure)
{
    return text_file_refuse(reader->file, reader->line, problem, MEND, failure);
}

static bool read_row(struct json_reader *reader, struct failure *failure)
{
    if (peek(reader) != '{')
        return refuse(reader, "expected a row, such as {\"name\": \"Fern\"}", failure);

    g_autoptr(GString) text = g_string_new(NULL);
    json_error_t error;
    json_auto_t *values =
        json_load_callback(feed_byte, &(struct object_text){reader, text},
                           JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);

    if (!values) {
        g_autofree char *problem = g_utf8_make_valid(error.text, -1);

        reader->line -= g_str_has_suffix(text->str, "\n");
        return refuse(reader, problem, failure);
    }

    json_auto_t *source = json_stringn_nocheck(text->str, text->len);

    return reader->visit(&(struct saved_row){values, source}, reader->context, failure);
}

static bool read_lines(struct text_file *file, row_visitor *visit, void *context, struct failure *failure)
{
    struct json_reader reader = {file, visit, context, .line = 1};

    while (peek(&reader) != EOF)
        if (!read_row(&reader, failure))
            return false;
    return true;
}

static bool read_array(struct text_file *file, row_visitor *visit, void *context, struct failure *failure)
{
    struct json_reader reader = {file, visit, context, .line = 1};

    if (!skip(&reader, '['))
        return refuse(&reader, "expected a list of rows, which starts with [", failure);
    for (bool has_more = peek(&reader) != ']'; has_more; has_more = skip(&reader, ','))
        if (!read_row(&reader, failure))
            return false;
    if (!skip(&reader, ']'))
        return refuse(&reader, "expected a comma or ] after the row", failure);
    return peek(&reader) == EOF || refuse(&reader, "there is more text after the list of rows", failure);
}

static void append_row(GString *text, const struct saved_row *saved, const json_t *fresh)
{
    if (!fresh) {
        g_string_append(text, json_string_value(saved->source));
        return;
    }

    json_auto_t *values = json_copy((json_t *)fresh);

    if (saved)
        json_object_update_missing(values, (json_t *)saved->values);
    append_json(text, values);
}

static void put_line(const struct text_file *file, const struct saved_row *saved, const json_t *fresh,
                     GString *text)
{
    append_row(text, saved, fresh);
    g_string_append(text, file->line_break);
}

static void begin_array(const struct text_file *file G_GNUC_UNUSED, GString *text)
{
    g_string_append_c(text, '[');
}

static void put_item(const struct text_file *file, const struct saved_row *saved, const json_t *fresh,
                     GString *text)
{
    g_string_append(text, file->rows_written ? "," : "");
    g_string_append(text, file->line_break);
    append_row(text, saved, fresh);
}

static void end_array(const struct text_file *file, GString *text)
{
    g_string_append_printf(text, "%s]%s", file->rows_written ? file->line_break : "", file->line_break);
}

const struct text_format format_json = {
    .read = read_array, .begin = begin_array, .put = put_item, .end = end_array};
const struct text_format format_json_lines = {.read = read_lines, .put = put_line};
