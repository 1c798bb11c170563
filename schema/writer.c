#include "schema/writer.h"

#include <glib.h>
#include <stdbool.h>

#include "base/text.h"
#include "schema/mends.h"
#include "schema/scalar.h"

#define WIDEST_BRACKETS 70

static bool needs_escape(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);

    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR || character == 0xfeff || character == 0xfffe ||
           character == 0xffff;
}

static bool has_escapes(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (needs_escape(g_utf8_get_char(text)))
            return true;
    return false;
}

static char *escaped(const char *text)
{
    GString *quoted = g_string_new("\"");

    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);

        if (character == '\n' || character == '\t')
            g_string_append(quoted, character == '\n' ? "\\n" : "\\t");
        else if (needs_escape(character))
            g_string_append_printf(quoted, "\\u%04x", character);
        else
            g_string_append_unichar(strchr("\"\\", *text) ? g_string_append_c(quoted, '\\') : quoted,
                                    character);
    }
    return g_string_free(g_string_append_c(quoted, '"'), false);
}

/* `null` and `~` would do for callsheet, but an editor takes them for no value. */
static bool can_stand_bare(const char *text, bool in_brackets)
{
    static const char punctuation[] =
        "^$|^[ ,\\[\\]{}#&*!|>'\"%@`?:]|^-( |$)|^(---|\\.\\.\\.)|[ :]$|: | #|^(<<|~|null|Null|NULL)$";

    return !g_regex_match_simple(punctuation, text, 0, 0) && !(in_brackets && strpbrk(text, ",[]{}:?"));
}

static void write_text(GString *yaml, const char *text, bool in_brackets)
{
    g_autofree char *quoted = has_escapes(text)                   ? escaped(text)
                              : can_stand_bare(text, in_brackets) ? NULL
                                                                  : yaml_quoted(text);

    g_string_append(yaml, quoted ?: text);
}

static void write_scalar(GString *yaml, const json_t *value, bool in_brackets)
{
    g_autofree char *text = scalar_text(value);

    write_text(yaml, text ?: "", in_brackets);
}

static bool is_collection(const json_t *value)
{
    return json_is_array(value) || json_is_object(value);
}

/* A short list of scalars as `[one, two]`, to be freed. NULL for any other. */
static char *bracketed(const json_t *list)
{
    g_autoptr(GString) line = g_string_new("[");

    for (size_t index = 0; index < json_array_size(list); index++) {
        if (is_collection(json_array_get(list, index)))
            return NULL;
        write_scalar(g_string_append(line, index ? ", " : ""), json_array_get(list, index), true);
    }
    return line->len > WIDEST_BRACKETS ? NULL : g_strconcat(line->str, "]", NULL);
}

/* A block cannot show space at the ends of its text or its lines, and an editor may trim it. */
static bool suits_lines(const char *text)
{
    g_autofree char *joined = g_strdelimit(g_strdup(text), "\n", ' ');

    return strchr(text, '\n') && !has_escapes(joined) &&
           !g_regex_match_simple("^[ \n]| \n|( |\n\n)\\z", text, 0, 0);
}

static void write_lines(GString *yaml, const char *text, int indent)
{
    g_string_append(yaml, g_str_has_suffix(text, "\n") ? " |\n" : " |-\n");
    while (*text) {
        int length = (int)strcspn(text, "\n");

        g_string_append_printf(yaml, "%*s%.*s\n", length ? indent : 0, "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void write_block(GString *yaml, const json_t *value, int indent, bool on_this_line);

/* What follows a key's colon or an item's dash, with the end of its line. */
static void write_value(GString *yaml, const json_t *value, int indent, const char *key)
{
    bool holds_steps = key && g_strv_contains((const char *[]){"steps", "before", "after", NULL}, key);
    g_autofree char *brackets =
        json_is_array(value) && !(holds_steps && json_array_size(value)) ? bracketed(value) : NULL;

    if (brackets || (json_is_object(value) && !json_object_size(value))) {
        g_string_append_printf(yaml, " %s\n", brackets ?: "{}");
    } else if (is_collection(value)) {
        write_block(g_string_append_c(yaml, key ? '\n' : ' '), value, indent + 2, !key);
    } else if (json_is_string(value) && suits_lines(json_string_value(value))) {
        write_lines(yaml, json_string_value(value), indent + 2);
    } else {
        if (!json_is_null(value))
            write_scalar(g_string_append_c(yaml, ' '), value, false);
        g_string_append_c(yaml, '\n');
    }
}

static void write_block(GString *yaml, const json_t *value, int indent, bool on_this_line)
{
    int margin = on_this_line ? 0 : indent;
    const char *key;
    json_t *member;

    for (size_t index = 0; index < json_array_size(value); index++, margin = indent) {
        g_string_append_printf(yaml, "%*s-", margin, "");
        write_value(yaml, json_array_get(value, index), indent, NULL);
    }
    json_object_foreach((json_t *)value, key, member) {
        g_string_append_printf(yaml, "%*s", margin, "");
        write_text(yaml, key, false);
        write_value(g_string_append_c(yaml, ':'), member, indent, key);
        margin = indent;
    }
}

char *playbook_text(const json_t *playbook)
{
    GString *yaml = g_string_new(NULL);

    write_block(yaml, playbook, 0, false);
    return g_string_free(yaml, false);
}

char *option_line(const char *option, const char *value)
{
    g_autofree char *literal = text_as_literal(value);
    GString *yaml = g_string_new(option);

    write_text(g_string_append(yaml, ": "), literal, false);
    return g_string_free(yaml, false);
}
