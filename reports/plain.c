#include "reports/plain.h"

#include "base/json.h"
#include "base/quotation.h"
#include "base/text.h"
#include "reports/results.h"

/* Of a long source line, in characters. */
#define WIDEST_EXCERPT 120
#define SHOWN_BEFORE_SPAN 40

/* A loop can repeat a note a thousand times. */
#define MOST_NOTES 5

const struct palette palette_none = {"", "", "", "", "", ""};
const struct palette palette_colours = {"\033[32m", "\033[1;31m", "\033[33m",
                                        "\033[1m",  "\033[2m",    "\033[0m"};

static bool changes_direction(gunichar character)
{
    return (character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
}

static gunichar harmless(gunichar character)
{
    const gunichar control_pictures = 0x2400, replacement = 0xfffd;

    if (character == '\t' || character == '\n' || character == 0x2028 || character == 0x2029)
        return ' ';
    if (character < ' ')
        return control_pictures + character;
    if (g_unichar_iscntrl(character) || changes_direction(character) || character == 0xfffe ||
        character == 0xffff)
        return replacement;
    return character;
}

char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);
    GString *result = g_string_sized_new(strlen(valid));

    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(result, harmless(g_utf8_get_char(at)));
    return g_string_free(result, false);
}

void append_styled(GString *lines, const struct palette *palette, const char *style, const char *text)
{
    g_autofree char *safe = printable(text);

    g_string_append_printf(lines, "%s%s%s", style, safe, *style ? palette->reset : "");
}

/* "file:line:column: ", as far as these are known. */
static void append_place(GString *lines, const struct palette *palette, const char *style, const json_t *part)
{
    g_autoptr(GString) place = g_string_new(member_text(part, "file"));

    if (!place->len)
        return;
    if (member_integer(part, "line"))
        g_string_append_printf(place, ":%d", (int)member_integer(part, "line"));
    if (member_integer(part, "column"))
        g_string_append_printf(place, ":%d", (int)member_integer(part, "column"));
    append_styled(lines, palette, style, g_string_append(place, ": ")->str);
}

static void append_excerpt(GString *lines, const struct palette *palette, const json_t *failure)
{
    g_autofree char *source = printable(member_text(failure, "source"));
    long size = g_utf8_strlen(source, -1), caret = CLAMP(member_integer(failure, "column") - 1, 0, size);
    long first = size > WIDEST_EXCERPT ? MAX(caret - SHOWN_BEFORE_SPAN, 0) : 0;
    long last = MIN(first + WIDEST_EXCERPT, size);
    long end = CLAMP(caret + member_integer(failure, "length"), caret, last);
    g_autofree char *left = g_utf8_substring(source, first, caret),
                    *before = g_strconcat(first ? "…" : "", left, NULL),
                    *marked = g_utf8_substring(source, caret, end),
                    *after = text_shortened(g_utf8_offset_to_pointer(source, end), last - end);

    quotation_append(lines, &(struct quotation){(unsigned)member_integer(failure, "line"), before, marked,
                                                after, member_integer(failure, "column") != 0, palette->faint,
                                                palette->failed, palette->reset});
}

static void append_indented(GString *lines, const struct palette *palette, const char *style,
                            const char *text)
{
    g_string_append(lines, "  ");
    append_styled(lines, palette, style, text);
    g_string_append_c(lines, '\n');
}

static void append_circumstances(GString *lines, const struct palette *palette, const json_t *test,
                                 const json_t *failure, const char *picture)
{
    const char *url = member_text(failure, "url") ?: member_text(test, "url");
    g_autofree char *duration = duration_text(member_integer(failure, "milliseconds"));
    g_autoptr(GString) line = g_string_new(NULL);

    /* A step that failed at once did not wait. */
    if (member_integer(failure, "milliseconds") >= 100)
        g_string_append_printf(line, "waited %s", duration);
    if (url && *url)
        g_string_append_printf(line, "%sat %s", line->len ? " " : "", url);
    if (picture)
        g_string_append_printf(line, "%spicture: %s", line->len ? "; " : "", picture);
    if (line->len)
        append_indented(lines, palette, palette->faint, line->str);
}

void append_failure(GString *lines, const struct palette *palette, const json_t *test, const json_t *failure,
                    const char *picture)
{
    g_auto(GStrv) message = g_strsplit(member_text_or(failure, "message", ""), "\n", -1);

    append_place(lines, palette, palette->strong, member_text(failure, "file") ? failure : test);
    append_styled(lines, palette, palette->failed, "error: ");
    append_styled(lines, palette, palette->strong, message[0] ?: "the test failed");
    g_string_append_c(lines, '\n');
    if (member_text(failure, "source"))
        append_excerpt(lines, palette, failure);
    for (size_t index = 1; message[0] && message[index]; index++)
        append_indented(lines, palette, "", message[index]);
    append_circumstances(lines, palette, test, failure, picture);
}

struct notes {
    GString *lines;
    const struct palette *palette;
    int count;
};

static void append_remark(GString *lines, const struct palette *palette, const json_t *place,
                          const char *label, const char *text)
{
    g_autofree char *first_line = text_first_line(text);

    g_string_append(lines, "  ");
    append_place(lines, palette, palette->faint, place);
    append_styled(lines, palette, palette->warning, label);
    append_styled(lines, palette, "", first_line);
    g_string_append_c(lines, '\n');
}

static void append_note(struct notes *notes, const json_t *step, const char *label, const char *text)
{
    if (++notes->count <= MOST_NOTES)
        append_remark(notes->lines, notes->palette, step, label, text);
}

/* The author asked for this text, so it is shown whole and does not count as a note. */
static void append_printed(struct notes *notes, const json_t *step)
{
    g_autofree char *text = g_strchomp(g_strdup(member_text(step, "printed")));
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);

    append_remark(notes->lines, notes->palette, step,
                  json_object_get(step, "extracted") ? "extract: " : "log: ", text);
    for (size_t index = 1; rows[0] && rows[index]; index++)
        append_indented(g_string_append(notes->lines, "  "), notes->palette, "", rows[index]);
}

static void append_step_notes(const json_t *step, void *notes)
{
    const json_t *texts = json_object_get(step, "notes");

    /* A condition that did not hold is routine, and would crowd out the notes that are news. */
    if (member_is(step, "status", "skipped"))
        return;
    if (member_text(step, "printed"))
        append_printed(notes, step);
    if (member_is(step, "status", "tolerated"))
        append_note(notes, step, "optional step failed: ", member_text_or(step, "message", ""));
    for (size_t index = 0; index < json_array_size(texts); index++)
        append_note(notes, step, "note: ", item_text(texts, index) ?: "");
}

void append_notes(GString *lines, const struct palette *palette, const json_t *test)
{
    struct notes notes = {lines, palette};

    each_step(test, append_step_notes, &notes);
    if (notes.count > MOST_NOTES)
        g_string_append_printf(lines, "  and %d more in the report\n", notes.count - MOST_NOTES);
}

void append_earlier_tries(GString *lines, const struct palette *palette, const json_t *test)
{
    const json_t *failure;
    size_t index;
    json_t *earlier;

    json_array_foreach(json_object_get(test, "earlier_tries"), index, earlier) {
        g_autofree char *label = g_strdup_printf("try %zu failed: ", index + 1);

        for (size_t number = 0; (failure = failure_at(earlier, number)); number++)
            append_remark(lines, palette, failure, label, member_text_or(failure, "message", ""));
    }
}
