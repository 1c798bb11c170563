#include "base/robots.h"

#include "base/text.h"
#include <string.h>

/* The least that the standard lets a reader stop at. */
#define LONGEST_FILE ((size_t)500 * 1024)

/* A rule is its pattern after one of these. */
#define ALLOWS '+'
#define FORBIDS '-'

struct reading {
    GPtrArray *own, *general;
    bool named;                /* some group is ours, even if it has no rule */
    bool for_us, for_everyone; /* the group that is being read */
    bool has_rules;
};

static int escaped_byte(const char *escape)
{
    return g_ascii_xdigit_value(escape[1]) * 16 + g_ascii_xdigit_value(escape[2]);
}

/* Both sides of a comparison get one spelling. In an address, `*` and `$` are plain characters. */
static void append_normal(GString *normal, const char *text, bool is_pattern)
{
    for (const char *at = text; *at; at++) {
        bool escaped = *at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        int byte = escaped ? escaped_byte(at) : (unsigned char)*at;
        bool unreserved = g_ascii_isalnum(byte) || (byte && strchr("-._~", byte));
        bool special = is_pattern && (byte == '*' || (byte == '$' && !at[1]));

        if (unreserved || (!escaped && (special || strchr(":/?#[]@!&'()+,;=", byte))))
            g_string_append_c(normal, (char)byte);
        else
            g_string_append_printf(normal, "%%%02X", byte);
        at += escaped ? 2 : 0;
    }
}

static void read_agent(struct reading *reading, const char *value)
{
    size_t length = strspn(value, G_CSET_a_2_z G_CSET_A_2_Z "-_");

    if (reading->has_rules)
        reading->for_us = reading->for_everyone = reading->has_rules = false;
    reading->for_us |= length == strlen(ROBOTS_NAME) && g_ascii_strncasecmp(value, ROBOTS_NAME, length) == 0;
    reading->for_everyone |= *value == '*' && (!value[1] || g_ascii_isspace(value[1]));
    reading->named |= reading->for_us;
}

static void read_rule(struct reading *reading, char kind, const char *pattern)
{
    g_autoptr(GString) rule = g_string_new_len(&kind, 1);

    reading->has_rules = true;
    append_normal(rule, pattern, true);
    if (*pattern && (reading->for_us || reading->for_everyone))
        g_ptr_array_add(reading->for_us ? reading->own : reading->general, g_strdup(rule->str));
}

static void read_line(struct reading *reading, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *colon = strchr(line, ':');

    if (!colon)
        return;
    *colon = '\0';
    const char *name = g_strstrip(line), *value = g_strstrip(colon + 1);
    if (g_ascii_strcasecmp(name, "user-agent") == 0)
        read_agent(reading, value);
    else if (g_ascii_strcasecmp(name, "allow") == 0)
        read_rule(reading, ALLOWS, value);
    else if (g_ascii_strcasecmp(name, "disallow") == 0)
        read_rule(reading, FORBIDS, value);
}

/* Half a rule would say something else, and a stray NUL must not hide the lines after it. */
static char *whole_lines(const char *text, size_t length)
{
    size_t end = MIN(length, LONGEST_FILE);

    while (end && end < length && text[end] != '\r' && text[end] != '\n')
        end--;
    GString *lines = g_string_new_len(text, end);
    for (size_t index = 0; index < end; index++)
        lines->str[index] = lines->str[index] ?: ' ';
    return g_string_free(lines, false);
}

GPtrArray *robots_rules(const char *text, size_t length)
{
    g_autofree char *head = whole_lines(text, length);
    g_auto(GStrv) lines = g_strsplit_set(head + byte_order_mark_length(head), "\r\n", -1);
    struct reading reading = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};

    for (char **line = lines; *line; line++)
        read_line(&reading, *line);
    g_ptr_array_unref(reading.named ? reading.general : reading.own);
    return reading.named ? reading.own : reading.general;
}

/* Steps over a byte. In a query, where sites write `/` or `[` either way, an escape is the byte itself. */
static int take_byte(const char **at, bool in_query)
{
    const char *start = *at;
    bool escaped = in_query && *start == '%';

    *at += escaped ? 3 : 1;
    return escaped ? escaped_byte(start) : *start;
}

static bool take_same(const char **pattern, const char **path, bool in_query)
{
    return take_byte(pattern, in_query) == take_byte(path, in_query);
}

/* Only the last `*` is ever gone back to, so no pattern can make this take long. */
static bool matches(const char *pattern, const char *path)
{
    const char *after_star = NULL, *taken = NULL, *query = path + strcspn(path, "?");

    while (*pattern && !(*pattern == '$' && !*path)) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken = path;
        } else if (*pattern == '$' || !*path || !take_same(&pattern, &path, path > query)) {
            if (!after_star || !*taken)
                return false;
            pattern = after_star;
            path = ++taken;
        }
    }
    return true;
}

const char *robots_forbids(const GPtrArray *rules, const char *path)
{
    g_autoptr(GString) normal = g_string_new(*path == '/' ? "" : "/");
    const char *best = "";

    append_normal(normal, path, false);
    for (unsigned index = 0; index < rules->len; index++) {
        const char *rule = rules->pdata[index];
        bool would_win = strlen(rule) > strlen(best) || (strlen(rule) == strlen(best) && *rule == ALLOWS);

        if (would_win && matches(rule + 1, normal->str))
            best = rule;
    }
    return *best == FORBIDS && strcmp(normal->str, "/robots.txt") != 0 ? best + 1 : NULL;
}
