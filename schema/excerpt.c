#include "schema/excerpt.h"

#include "base/quotation.h"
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
static char *characters_of(const struct source *source, unsigned start, unsigned end)
{
    GString *text = g_string_new(NULL);

    for (unsigned position = start; position < end; position++) {
        gunichar character = source->characters[position];

        g_string_append_unichar(text, character == '\t'              ? U'→'
                                      : g_unichar_iscntrl(character) ? 0xFFFD
                                                                     : character);
    }
    return g_string_free(text, false);
}

/* `middle` stands for what is in the source from the window's mark up to `end`. */
static void append_window(GString *text, const struct source *source, const struct window *window,
                          const char *middle, unsigned end, bool has_caret)
{
    g_autofree char *left = characters_of(source, window->shown.start, window->marked.start),
                    *right = characters_of(source, end, window->shown.end);
    g_autofree char *before = g_strconcat(window->opening, left, NULL),
                    *after = g_strconcat(right, window->closing, NULL);

    quotation_append(text, &(struct quotation){window->line_number, before, middle, after, has_caret});
}

void excerpt_append(GString *text, const struct source *source, struct span span)
{
    struct window window = window_around(source, span);
    g_autofree char *marked = characters_of(source, window.marked.start, window.marked.end);

    append_window(text, source, &window, marked, window.marked.end, true);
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

    append_window(text, source, &window, shown, span.end, false);
}
