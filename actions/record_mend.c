#include "actions/record_mend.h"

#include "base/json.h"
#include "base/source.h"
#include "base/text.h"
#include "schema/mends.h"

/* The fields of a form and the items of a list stand on lines of their own. */
#define MOST_LINES_OF_STEP 50
#define OWN_FORM "- fill_form:"

/* The words as a target that means just them, in YAML. */
static char *written_target(const json_t *mend)
{
    const char *words = member_text(mend, "words");
    const char *prefix =
        member_text_or(mend, "prefix", g_regex_match_simple("^[a-z]+=", words, 0, 0) ? "text=" : "");
    g_autofree char *literal = text_as_literal(words), *text = g_strconcat(prefix, literal, NULL);

    return g_regex_match_simple("^[\\p{L}\\p{N}][\\p{L}\\p{N} .'!?()/&=-]*$", text, 0, 0) ? g_strdup(text)
                                                                                          : yaml_quoted(text);
}

/* The step's first line, and those under it that are empty or indented further. */
static GPtrArray *lines_of_step(const json_t *source)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    while (member_text(source, "file") && lines->len < MOST_LINES_OF_STEP) {
        g_autofree char *line =
            source_line(member_text(source, "file"), member_integer(source, "line") + lines->len);
        size_t indent = line ? strspn(line, " ") : 0;

        if (!line || (lines->len && line[indent] && indent <= strspn(lines->pdata[0], " ")))
            break;
        g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    return lines;
}

/* Where the line has the words as a whole value, item or key, with their quotes, ending after `from`. In
 * bytes. */
static bool find_words(const char *line, const char *words, int from, int *start, int *end)
{
    g_autofree char *literal = g_regex_escape_string(words, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?:^|: |- |[\\[{,]) *(([\"']?)%s\\2)(?= *(?:$|[,\\]}]| #|:(?: |$)))", literal);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (bool found = regex && g_regex_match(regex, line, 0, &match); found;
         found = g_match_info_next(match, NULL))
        if (g_match_info_fetch_pos(match, 1, start, end) && *end > from)
            return true;
    return false;
}

/* Other steps may stand before it on its line. In bytes, from the end of the indent. */
static int start_of_step(const char *line, const json_t *source)
{
    long before = CLAMP(member_integer(source, "column") - 1, 0, g_utf8_strlen(line, -1));

    return (int)(g_utf8_offset_to_pointer(line, before) - line) - (int)strspn(line, " ");
}

static char *with_words(const char *line, int start, int end, const json_t *mend)
{
    g_autofree char *target = written_target(mend);

    return g_strdup_printf("%.*s%s%s", start, line, target, line + end);
}

/*
 * An option goes beside the verb, so only a step's main target can be given one. A form's would hold for all
 * its fields, so the one field moves to a form of its own.
 */
static char *with_option(const char *line, int start, int end, const char *option)
{
    g_autofree char *before = g_strndup(line, start);

    if (start == 0 && line[end] == ':')
        return g_strdup_printf(OWN_FORM "\n      %s\n    %s", line, option);
    if (g_regex_match_simple("^- +\\{ *[a-z_]+: +$", before, 0, 0))
        return g_strdup_printf("%.*s, %s%s", end, line, option, line + end);
    if (g_regex_match_simple("^- [a-z_]+: +$", before, 0, 0))
        return g_strdup_printf("%s\n    %s", line, option);
    return NULL;
}

static char *mended_line(const json_t *mend, const json_t *source, unsigned *number)
{
    g_autoptr(GPtrArray) lines = lines_of_step(source);

    for (unsigned offset = 0; offset < lines->len; offset++) {
        int from = offset ? 0 : start_of_step(lines->pdata[0], source);
        const char *line = g_strchug(lines->pdata[offset]);
        int start, end;

        if (!find_words(line, member_text(mend, "written"), from, &start, &end))
            continue;
        /* A covered password would be pasted as its marks. */
        if (g_utf8_strchr(line, -1, COVER_MARK))
            return NULL;
        *number = member_integer(source, "line") + offset;
        return member_text(mend, "words") ? with_words(line, start, end, mend)
                                          : with_option(line, start, end, member_text(mend, "option"));
    }
    return NULL;
}

char *message_with_mended_line(const struct failure *failure, const json_t *source)
{
    const json_t *mend = json_object_get(failure->details, "mend");
    unsigned number;
    g_autofree char *line = mend ? mended_line(mend, source, &number) : NULL;

    if (!line)
        return g_strdup(failure->message);
    if (g_str_has_prefix(line, OWN_FORM "\n"))
        return g_strdup_printf("%s\nfor %s, move line %u to a step of its own:\n  %s", failure->message,
                               member_text(mend, "meaning"), number, line);
    return g_strdup_printf("%s\nfor %s, change line %u to:\n  %s", failure->message,
                           member_text(mend, "meaning"), number, line);
}

json_t *place_of_failure(const struct failure *failure, json_t *source)
{
    const char *entry = member_text(failure->details, "entry");
    g_autoptr(GPtrArray) lines = lines_of_step(source);

    for (unsigned offset = 1; entry && offset < lines->len; offset++) {
        const char *line = lines->pdata[offset];
        int start, end;

        if (find_words(line, entry, 0, &start, &end) && (size_t)start == strspn(line, " "))
            return json_pack("{ss si si si}", "file", member_text(source, "file"), "line",
                             (int)(member_integer(source, "line") + offset), "column", start + 1, "length",
                             (int)g_utf8_strlen(line + start, end - start));
    }
    return json_incref(source);
}
