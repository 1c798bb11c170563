#include "actions/record_mend.h"

#include "base/json.h"
#include "base/source.h"
#include "schema/mends.h"

/* The fields of a form and the items of a list stand on lines of their own. */
#define MOST_LINES_OF_STEP 50

/* The words as a target that means just them, in YAML. */
static char *written_target(const char *words)
{
    bool has_prefix = g_regex_match_simple("^[a-z]+=", words, 0, 0);
    g_autoptr(GString) text = g_string_new(has_prefix ? "text=" : "");

    g_string_replace(g_string_append(text, words), "${", "$${", 0);
    return g_regex_match_simple("^[\\p{L}\\p{N}][\\p{L}\\p{N} .'!?()/&=-]*$", text->str, 0, 0)
               ? g_strdup(text->str)
               : yaml_quoted(text->str);
}

/* Where the line has the words as a whole value, item or key, with their quotes. In bytes. */
static bool find_words(const char *line, const char *words, int *start, int *end)
{
    g_autofree char *literal = g_regex_escape_string(words, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?:^|: |- |[\\[{,]) *(([\"']?)%s\\2)(?= *(?:$|[,\\]}]| #|:(?: |$)))", literal);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return regex && g_regex_match(regex, line, 0, &match) && g_match_info_fetch_pos(match, 1, start, end);
}

static char *with_words(const char *line, int start, int end, const char *words)
{
    g_autofree char *target = written_target(words);

    return g_strdup_printf("%.*s%s%s", start, line, target, line + end);
}

/* An option goes beside the verb, so only a step's main target can be given one. */
static char *with_option(const char *line, int start, int end, const char *option)
{
    g_autofree char *before = g_strndup(line, start);

    if (g_regex_match_simple("^- +\\{ *[a-z_]+: +$", before, 0, 0))
        return g_strdup_printf("%.*s, %s%s", end, line, option, line + end);
    if (g_regex_match_simple("^- [a-z_]+: +$", before, 0, 0))
        return g_strdup_printf("%s\n    %s", line, option);
    return NULL;
}

static char *mended_line(const json_t *mend, const char *file, unsigned *number)
{
    size_t step_indent = 0;

    for (unsigned offset = 0; offset < MOST_LINES_OF_STEP; offset++, ++*number) {
        g_autofree char *whole = source_line(file, *number);
        size_t indent = whole ? strspn(whole, " ") : 0;
        int start, end;

        if (!whole || (offset && indent <= step_indent))
            return NULL;
        step_indent = offset ? step_indent : indent;
        const char *line = whole + indent;

        if (!find_words(line, member_text(mend, "written"), &start, &end))
            continue;
        /* A covered password would be pasted as its marks. */
        if (g_utf8_strchr(line, -1, COVER_MARK))
            return NULL;
        return member_text(mend, "words") ? with_words(line, start, end, member_text(mend, "words"))
                                          : with_option(line, start, end, member_text(mend, "option"));
    }
    return NULL;
}

char *message_with_mended_line(const struct failure *failure, const json_t *source)
{
    const json_t *mend = json_object_get(failure->details, "mend");
    unsigned number = member_integer(source, "line");
    g_autofree char *line = mend && source ? mended_line(mend, member_text(source, "file"), &number) : NULL;

    if (!line)
        return g_strdup(failure->message);
    return g_strdup_printf("%s\nfor %s, change line %u to:\n  %s", failure->message,
                           member_text(mend, "meaning"), number, line);
}

json_t *place_of_failure(const struct failure *failure, json_t *source)
{
    const char *entry = member_text(failure->details, "entry"), *file = member_text(source, "file");
    unsigned first = member_integer(source, "line");
    size_t step_indent = 0;

    for (unsigned offset = 0; entry && file && offset < MOST_LINES_OF_STEP; offset++) {
        g_autofree char *line = source_line(file, first + offset);
        size_t indent = line ? strspn(line, " ") : 0;
        int start, end;

        if (!line || (offset && line[indent] && indent <= step_indent))
            break;
        if (!offset)
            step_indent = indent;
        else if (find_words(line, entry, &start, &end) && (size_t)start == indent)
            return json_pack("{ss si si si}", "file", file, "line", (int)(first + offset), "column",
                             start + 1, "length", (int)g_utf8_strlen(line + start, end - start));
    }
    return json_incref(source);
}
