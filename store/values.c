#include "store/values.h"

#include <math.h>

#include "base/json.h"

#define EXACT_INTEGER_LIMIT 0x1p53

json_t *row_values(const struct saving_rows *saving, size_t index)
{
    json_auto_t *cells = json_loads(saving->rows->pdata[index], JSON_ALLOW_NUL, NULL);
    json_t *values = json_object();

    g_assert(json_is_array(cells));
    for (size_t column = 0; column < json_array_size(saving->columns); column++)
        json_object_set(values, item_text(saving->columns, column),
                        json_array_get(cells, column) ?: json_null());
    return values;
}

static void append_real(GString *text, double number)
{
    bool is_whole = number == trunc(number) && fabs(number) <= EXACT_INTEGER_LIMIT;
    g_autofree char *digits =
        is_whole ? g_strdup_printf("%" G_GINT64_FORMAT, (gint64)number) : real_text(number);

    g_string_append(text, digits);
}

static void append_array(GString *text, const json_t *array)
{
    g_string_append_c(text, '[');
    for (size_t index = 0; index < json_array_size(array); index++) {
        g_string_append(text, index ? "," : "");
        append_json(text, json_array_get(array, index));
    }
    g_string_append_c(text, ']');
}

static void append_object(GString *text, const json_t *object)
{
    const char *name, *separator = "";
    json_t *value;

    g_string_append_c(text, '{');
    json_object_foreach((json_t *)object, name, value) {
        json_auto_t *label = json_string(name);

        g_string_append(text, separator);
        append_json(text, label);
        g_string_append_c(text, ':');
        append_json(text, value);
        separator = ",";
    }
    g_string_append_c(text, '}');
}

static int append_dumped(const char *bytes, size_t length, void *text)
{
    g_string_append_len(text, bytes, length);
    return 0;
}

/* jansson writes every real with one precision: 17 digits spoil 0.99, and 15 lose part of others. */
void append_json(GString *text, const json_t *value)
{
    if (json_is_real(value))
        append_real(text, json_real_value(value));
    else if (json_is_array(value))
        append_array(text, value);
    else if (json_is_object(value))
        append_object(text, value);
    else
        json_dump_callback(value, append_dumped, text, JSON_ENCODE_ANY);
}

void append_cell_text(GString *text, const json_t *value)
{
    if (json_is_string(value)) {
        /* A NUL would end the cell for most readers; this turns it into U+FFFD. */
        g_autofree char *valid = g_utf8_make_valid(json_string_value(value), json_string_length(value));

        g_string_append(text, valid);
    } else if (value && !json_is_null(value)) {
        append_json(text, value);
    }
}
