#include "transport/shorten.h"

#include <stdbool.h>
#include <string.h>

/* Of a character or an escape. */
static size_t unit_length(const char *at)
{
    if (*at == '\\')
        return at[1] == 'u' ? strlen("\\u0000") : strlen("\\n");
    return g_utf8_next_char(at) - at;
}

/* With a NULL `lead`, every string is cut. */
static void shorten(GString *json, size_t most, const char *lead)
{
    size_t kept = 0, opened_at = 0;
    bool in_text = false, is_led = false, is_cut = false;

    for (size_t at = 0, length; at < json->len; at += length) {
        length = unit_length(json->str + at);
        bool is_broken_off = length > json->len - at;

        if (json->str[at] == '"' && !in_text) {
            is_cut = !lead || is_led;
            is_led = lead && strncmp(json->str + at, lead, strlen(lead)) == 0;
        }
        if (json->str[at] == '"') {
            in_text = !in_text;
            opened_at = kept;
        }
        if (in_text && is_cut && kept - opened_at > most && !is_broken_off)
            continue;
        length = MIN(length, json->len - at);
        memmove(json->str + kept, json->str + at, length);
        kept += length;
    }
    g_string_truncate(json, kept);
}

void shorten_json_texts(GString *json, size_t most)
{
    shorten(json, most, NULL);
}

void shorten_json_member(GString *json, const char *lead)
{
    if (strstr(json->str, lead))
        shorten(json, KEPT_TEXT_BYTES, lead);
}

void shorten_json_list(GString *json, const char *lead, size_t most)
{
    const char *list = strstr(json->str, lead);
    size_t first_cut = 0, last_cut = 0;
    bool in_text = false;

    if (!list)
        return;
    size_t start = list - json->str + strlen(lead);
    for (size_t at = start, depth = 1; depth && at < json->len; at += unit_length(json->str + at)) {
        char sign = json->str[at];

        in_text ^= sign == '"';
        if (in_text)
            continue;
        depth += (sign == '[' || sign == '{') - (sign == ']' || sign == '}');
        if (sign == ',' && depth == 1 && at - start > most) {
            first_cut = first_cut ?: at;
            last_cut = at;
        }
    }
    g_string_erase(json, (gssize)first_cut, (gssize)(last_cut - first_cut));
}
