#include "runner/dotenv.h"

#include <glib.h>

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* NULL unless the quote is closed, perhaps on a later line, and only a comment follows it. */
static char *read_quoted(const char **text)
{
    const char quote = **text, *at = *text + 1;
    g_autoptr(GString) value = g_string_new(NULL);

    for (; *at && *at != quote; at++) {
        gboolean escaped = quote == '"' && at[0] == '\\' && at[1] && strchr("\"\\$n", at[1]);

        at += escaped;
        g_string_append_c(value, escaped && *at == 'n' ? '\n' : *at);
    }
    if (!*at || !strchr("#\n", *after_blanks(at + 1)))
        return NULL;
    *text = at;
    return g_string_free(g_steal_pointer(&value), FALSE);
}

/* A # starts a comment only after a blank, since passwords hold it too. */
static char *read_plain(const char *text)
{
    const char *end = text;

    while (*end && *end != '\n' && !(*end == '#' && g_ascii_isspace(end[-1])))
        end++;
    return g_strchomp(g_strndup(text, end - text));
}

/* Leaves `*text` on the last line that it read. */
static void read_entry(const char **text, json_t *values)
{
    const char *start = after_blanks(*text);

    if (strncmp(start, "export", strlen("export")) == 0 && g_ascii_isspace(start[strlen("export")]))
        start = after_blanks(start + strlen("export"));
    size_t length = strcspn(start, "=#\n");

    if (start[length] != '=')
        return;
    g_autofree char *name = g_strchomp(g_strndup(start, length));

    *text = after_blanks(start + length + 1);
    g_autofree char *value =
        (**text == '"' || **text == '\'' ? read_quoted(text) : NULL) ?: read_plain(*text);

    json_object_set_new(values, name, json_string(value));
}

json_t *dotenv_parse(const char *text)
{
    json_t *values = json_object();

    while (*text) {
        read_entry(&text, values);
        text = strchrnul(text, '\n');
        text += *text != '\0';
    }
    return values;
}
