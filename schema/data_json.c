#include "schema/data_formats.h"

#define DIGITS "0123456789"

/* By JSON's grammar, so that what is no number is left for jansson to refuse. 0 if none begins here. */
static size_t number_length(const char *start)
{
    const char *at = start + (*start == '-');

    if (!g_ascii_isdigit(*at))
        return 0;
    at += *at == '0' ? 1 : strspn(at, DIGITS);
    if (at[0] == '.' && g_ascii_isdigit(at[1]))
        at += 1 + strspn(at + 1, DIGITS);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');

        if (g_ascii_isdigit(*exponent))
            at = exponent + strspn(exponent, DIGITS);
    }
    return at - start;
}

static size_t string_length(const char *start)
{
    const char *at = start + 1;

    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at - start + (*at == '"');
}

/* Before any is kept. A value follows a comma or a bracket, or in JSON Lines begins a line. */
static bool check_size(const struct data_file *file, bool by_lines)
{
    size_t count = 0;

    for (const char *at = file->text; *at && count <= CELL_LIMIT; at += *at == '"' ? string_length(at) : 1)
        count += *at == ',' || *at == '[' || *at == '{' || (by_lines && *at == '\n');
    return count <= CELL_LIMIT ||
           data_refuse(file, 0, "remove what is not used, or split the file",
                       "this file passes the limit of %d million values", CELL_LIMIT_MILLIONS);
}

/* jansson would turn 1.50 into 1.5 and refuse a long account number, so it gets to see only strings. */
static char *with_numbers_quoted(const char *at)
{
    GString *quoted = g_string_new(NULL);

    while (*at) {
        size_t number = number_length(at);
        size_t length = *at == '"' ? string_length(at) : MAX(number, 1);
        const char *quote = number && at[number + strspn(at + number, " \t\n")] != ':' ? "\"" : "";

        g_string_append(g_string_append_len(g_string_append(quoted, quote), at, length), quote);
        at += length;
    }
    return g_string_free(quoted, false);
}

static const char *mend_for(const json_error_t *error, const char *if_more_follows)
{
    switch (json_error_code(error)) {
    case json_error_duplicate_key:
        return "a key is there twice; remove or rename one";
    case json_error_end_of_input_expected:
        return if_more_follows;
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "remove \\u0000, which no text can hold";
    default:
        return "look for a missing or extra comma, quote or bracket here and just before; JSON takes double "
               "quotes, and no comments";
    }
}

/* `line` is that of a JSON Lines item, or 0 for a whole file. jansson's own message would quote a value. */
static json_t *parse(const struct data_file *file, const char *text, size_t length, unsigned line)
{
    json_error_t error;
    json_t *value = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);

    if (value)
        return value;
    return data_refuse(
        file, line ?: (unsigned)MAX(error.line, 0),
        mend_for(&error, line ? "put one item on each line, with no comma after it"
                              : "put all items in one list, or name the file .jsonl if each line is an item"),
        "this cannot be read as %s", line ? "JSON Lines, which has one whole item a line" : "JSON");
}

json_t *data_from_json(const struct data_file *file)
{
    if (!check_size(file, false))
        return NULL;
    g_autofree char *text = with_numbers_quoted(file->text);
    json_auto_t *items = parse(file, text, strlen(text), 0);

    if (items && !json_is_array(items))
        return data_refuse(file, 1, "write the rows between [ and ], with nothing around them",
                           "this file has to be a list");
    return json_incref(items);
}

json_t *data_from_json_lines(const struct data_file *file)
{
    if (!check_size(file, true))
        return NULL;
    g_autofree char *text = with_numbers_quoted(file->text);
    json_auto_t *items = json_array();
    unsigned line = 1;

    for (const char *at = text; *at; line++) {
        size_t length = strcspn(at, "\n");

        if (strspn(at, " \t") < length && json_array_append_new(items, parse(file, at, length, line)) != 0)
            return NULL;
        at += length + (at[length] == '\n');
    }
    return json_incref(items);
}
