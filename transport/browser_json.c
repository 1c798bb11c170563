#include "transport/driver.h"

#define ESCAPE_LENGTH 6

/* The UTF-16 unit of a \uXXXX escape, or -1. */
static int escaped_unit(const char *text, const char *end)
{
    int unit = 0;

    if (end - text < ESCAPE_LENGTH || text[0] != '\\' || text[1] != 'u')
        return -1;
    for (int index = 2; index < ESCAPE_LENGTH; index++) {
        if (!g_ascii_isxdigit(text[index]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(text[index]);
    }
    return unit;
}

static bool is_high_surrogate(int unit)
{
    return unit >= 0xd800 && unit < 0xdc00;
}

static bool is_low_surrogate(int unit)
{
    return unit >= 0xdc00 && unit < 0xe000;
}

/* jansson refuses both, and a message that does not parse is an answer that never comes. */
json_t *browser_json_parse(char *text, size_t length, size_t flags)
{
    static const char replacement[ESCAPE_LENGTH] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    const char *end = text + length;

    for (char *at = text; at < end && (at = memchr(at, '\\', end - at)); at += 2) {
        int unit = escaped_unit(at, end);

        if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(at + ESCAPE_LENGTH, end)))
            at += ESCAPE_LENGTH;
        else if (unit == 0 || is_high_surrogate(unit) || is_low_surrogate(unit))
            memcpy(at, replacement, sizeof replacement);
    }
    return json_loadb(text, length, flags | JSON_DECODE_ANY, NULL);
}
