#include "browser/headers.h"

#include <glib.h>

#include "base/json.h"

static const char *header_key(const json_t *headers, const char *name)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)headers, key, value)
        if (g_ascii_strcasecmp(key, name) == 0)
            return key;
    return NULL;
}

const char *header_value(const json_t *headers, const char *name)
{
    return header_key(headers, name) ? member_text(headers, header_key(headers, name)) : NULL;
}

void headers_merge(json_t *headers, const json_t *others)
{
    const char *name;
    json_t *value;

    json_object_foreach((json_t *)others, name, value)
        json_object_set(headers, header_key(headers, name) ?: name, value);
}
