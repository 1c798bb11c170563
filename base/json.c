#include "base/json.h"

#include <float.h>
#include <glib.h>

const char *member_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

const char *member_text_or(const json_t *object, const char *name, const char *otherwise)
{
    return member_text(object, name) ?: otherwise;
}

double member_number(const json_t *object, const char *name)
{
    return json_number_value(json_object_get(object, name));
}

int64_t member_integer(const json_t *object, const char *name)
{
    return member_integer_or(object, name, 0);
}

int64_t member_integer_or(const json_t *object, const char *name, int64_t otherwise)
{
    const json_t *value = json_object_get(object, name);
    const double largest = 9e18;

    if (json_is_real(value))
        return (int64_t)CLAMP(json_real_value(value), -largest, largest);
    return json_is_integer(value) ? json_integer_value(value) : otherwise;
}

bool member_flag(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);

    return json_is_true(value);
}

bool member_is(const json_t *object, const char *name, const char *text)
{
    return g_strcmp0(member_text(object, name), text) == 0;
}

json_t *member_list(json_t *object, const char *name)
{
    if (!json_object_get(object, name))
        json_object_set_new(object, name, json_array());
    return json_object_get(object, name);
}

const char *item_text(const json_t *array, size_t index)
{
    return json_string_value(json_array_get(array, index));
}

bool list_has_text(const json_t *array, const char *text)
{
    for (size_t index = 0; index < json_array_size(array); index++)
        if (g_strcmp0(item_text(array, index), text) == 0)
            return true;
    return false;
}

json_t *json_text(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);

    return json_string(valid);
}

/* `text` becomes the number with the fewest digits, from 15 on, that read back as it. Returns how many. */
static int write_real(char text[G_ASCII_DTOSTR_BUF_SIZE], double number)
{
    for (int digits = DBL_DIG;; digits++) {
        char format[sizeof "%.17g"];

        g_snprintf(format, sizeof format, "%%.%dg", digits);
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, format, number);
        if (digits == DBL_DECIMAL_DIG || g_ascii_strtod(text, NULL) == number)
            return digits;
    }
}

char *real_text(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    write_real(text, number);
    return g_strdup(text);
}

static int digits_needed(const json_t *value, int so_far)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    int own = json_is_real(value) ? write_real(text, json_real_value(value)) : 0;
    const char *name;
    size_t index;
    json_t *part;

    json_array_foreach(value, index, part)
        so_far = digits_needed(part, so_far);
    json_object_foreach((json_t *)value, name, part)
        so_far = digits_needed(part, so_far);
    return MAX(own, so_far);
}

size_t exact_precision(const json_t *value)
{
    return JSON_REAL_PRECISION(digits_needed(value, DBL_DIG));
}
