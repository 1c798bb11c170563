#include "schema/mends.h"

#include <glib.h>

/* A line's indentation, its dashes, and its key if it has one. */
#define BEFORE_VALUE "^ *+(?:- +)*+(?:(?:\"[^\"]*\"|'[^']*'|[^\\s\"'{\\[#].*?): +)?+"

char *yaml_quoted(const char *text)
{
    if (!strpbrk(text, "\"\\"))
        return g_strdup_printf("\"%s\"", text);
    g_auto(GStrv) parts = g_strsplit(text, "'", -1);
    g_autofree char *doubled = g_strjoinv("''", parts);

    return g_strdup_printf("'%s'", doubled);
}

/* Sets the edit's range to the pattern's first group, and returns that text, to be freed, or NULL. */
static char *find_range(const char *pattern, const struct tripped_line *line, struct edit *edit)
{
    g_autoptr(GRegex) expression = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(expression, line->text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 1, &edit->start, &edit->end);
    return g_match_info_fetch(match, 1);
}

static bool append_to(const char *pattern, const char *ending, const struct tripped_line *line,
                      struct edit *edit)
{
    g_autofree char *found = find_range(pattern, line, edit);

    edit->replacement = found ? g_strconcat(found, ending, NULL) : NULL;
    return found != NULL;
}

static bool reindent(const struct tripped_line *line, struct edit *edit)
{
    *edit = (struct edit){0, strspn(line->text, " \t"), g_strnfill(line->indent, ' ')};
    return line->trip >= 0;
}

static bool replace_tab(const struct tripped_line *line, struct edit *edit)
{
    if (line->trip < 0 || line->text[line->trip] != '\t')
        return false;
    if (line->trip < (int)strspn(line->text, " \t"))
        return reindent(line, edit);
    *edit = (struct edit){line->trip, line->trip + strspn(line->text + line->trip, "\t"), g_strdup(" ")};
    return true;
}

static bool space_after_dash(const struct tripped_line *line, struct edit *edit)
{
    return append_to("^ *(-)[A-Za-z{]", " ", line, edit);
}

static bool space_after_colon(const struct tripped_line *line, struct edit *edit)
{
    return append_to("^ *(?:- +)*(\\w+:)(?!//)\\S", " ", line, edit);
}

static int bracket_step(char character)
{
    return (character == '{' || character == '[') - (character == '}' || character == ']');
}

static int open_brackets(const char *text, int length)
{
    int depth = 0;

    for (int index = 0; index < length; index++)
        depth += bracket_step(text[index]);
    return depth;
}

static bool quote_in_brackets(const struct tripped_line *line, struct edit *edit)
{
    const char *text = line->text, *comment = strstr(text, " #");
    int focus = line->trip >= 0 ? line->trip : comment ? comment - text : 0;
    int start = focus, end = focus;

    if (focus == 0 || (!line->in_flow && open_brackets(text, focus) <= 0))
        return false;
    while (start > 0 && !strchr(",[{", text[start - 1]))
        start--;
    const char *colon = g_strstr_len(text + start, focus - start, ": ");

    start = colon ? colon + 1 - text : start;
    start += strspn(text + start, " ");
    for (int depth = 0; text[end] && (depth > 0 || !strchr(",]}", text[end])); end++)
        depth += bracket_step(text[end]);
    if (end <= start || strchr("\"'", text[start]))
        return false;
    g_autofree char *value = g_strchomp(g_strndup(text + start, end - start));

    *edit = (struct edit){start, start + strlen(value), yaml_quoted(value)};
    return true;
}

static bool close_quote(const struct tripped_line *line, struct edit *edit)
{
    return append_to(BEFORE_VALUE "(\"[^\"]*?) *$", "\"", line, edit) ||
           append_to(BEFORE_VALUE "('[^']*?) *$", "'", line, edit);
}

static bool close_bracket(const struct tripped_line *line, struct edit *edit)
{
    return open_brackets(line->text, strlen(line->text)) == 1 &&
           (append_to(BEFORE_VALUE "(\\[.*?) *$", "]", line, edit) ||
            append_to(BEFORE_VALUE "(\\{.*?) *$", "}", line, edit));
}

static bool quote_value(const struct tripped_line *line, struct edit *edit)
{
    g_autofree char *value = find_range(BEFORE_VALUE "(\\S.*?)(?: +# .*| *)$", line, edit);
    size_t length = value ? strlen(value) : 0;

    /* Brackets with a key or a comma in them were meant as brackets. */
    if (!value || g_regex_match_simple("^[\\[{].*(: |,).*[\\]}]$", value, 0, 0))
        return false;
    bool was_quoted = length > 1 && strchr("\"'", value[0]) && value[length - 1] == value[0];

    value[length - was_quoted] = '\0';
    edit->replacement = yaml_quoted(value + was_quoted);
    return true;
}

const struct mend mends[] = {
    {replace_tab, "YAML does not allow a tab here", "use spaces:"},
    {space_after_dash, "a space is missing after the dash", "write:"},
    {space_after_colon, "a space is missing after the colon", "write:"},
    {quote_in_brackets, "inside brackets, YAML takes part of this value for its own punctuation",
     "put the value in quotes:"},
    {close_quote, "this quote is never closed", "write:"},
    {close_bracket, "this bracket is never closed", "write:"},
    {reindent, "this line does not line up with those above it", "indent it like this:"},
    {quote_value, "YAML takes part of this value for its own punctuation", "put the value in quotes:"},
    {0},
};
