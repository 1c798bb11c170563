#include "schema/excerpt.h"

#include "base/text.h"

#define CONTEXT 80 /* characters on each side of the span */
#define LONGEST_SPAN 160

struct window {
    unsigned line_number;
    struct span shown, marked;
    const char *opening, *closing; /* "…" where the line goes on */
};

static struct window window_around(const struct source *source, struct span span)
{
    struct place place = source_place(source, span);
    struct span line = source_line_around(source, span.start);
    struct span marked = {span.start, span.start + MIN(place.length, LONGEST_SPAN)};
    struct span shown = {span.start - MIN(place.column - 1, CONTEXT), MIN(line.end, marked.end + CONTEXT)};

    return (struct window){place.line, shown, marked, shown.start > line.start ? "…" : "",
                           shown.end < line.end ? "…" : ""};
}

/* A tab is shown as an arrow, so that the caret's line needs no tab stops; no control reaches a terminal. */
static void append_characters(GString *text, const struct source *source, unsigned start, unsigned end)
{
    for (unsigned position = start; position < end; position++) {
        gunichar character = source->characters[position];

        g_string_append_unichar(text, character == '\t'              ? U'→'
                                      : g_unichar_iscntrl(character) ? 0xFFFD
                                                                     : character);
    }
}

static unsigned width_of(const struct source *source, unsigned start, unsigned end)
{
    unsigned width = 0;

    for (unsigned position = start; position < end; position++)
        if (!g_unichar_iszerowidth(source->characters[position]))
            width += g_unichar_iswide(source->characters[position]) ? 2 : 1;
    return width;
}

void excerpt_append(GString *text, const struct source *source, struct span span)
{
    struct window window = window_around(source, span);
    g_autofree char *gutter = g_strdup_printf("%5u", window.line_number);
    int indent = width_of(source, window.shown.start, window.marked.start) + (*window.opening != '\0');

    g_string_append_printf(text, "%s | %s", gutter, window.opening);
    append_characters(text, source, window.shown.start, window.shown.end);
    g_string_append_printf(text, "%s\n%*s | %*s^", window.closing, (int)strlen(gutter), "", indent, "");
    for (unsigned left = width_of(source, window.marked.start, window.marked.end); left > 1; left--)
        g_string_append_c(text, '~');
    g_string_append_c(text, '\n');
}

static char *covered(const char *replacement)
{
    bool quoted = *replacement == '"' || *replacement == '\'';

    return g_strdup_printf("%.*s••••••%.*s", quoted, replacement, quoted, replacement);
}

void excerpt_append_mended(GString *text, const struct source *source, struct span span,
                           const char *replacement)
{
    struct window window = window_around(source, span);
    g_autofree char *shown = source_is_covered(source, span) ? covered(replacement)
                                                             : text_shortened(replacement, 2 * LONGEST_SPAN);

    g_string_append_printf(text, "%5u | %s", window.line_number, window.opening);
    append_characters(text, source, window.shown.start, window.marked.start);
    g_string_append(text, shown);
    append_characters(text, source, span.end, window.shown.end);
    g_string_append_printf(text, "%s\n", window.closing);
}
