#include "base/json.h"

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
