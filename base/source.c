#include "base/source.h"

static GHashTable *sources; /* by file; the latest reading of each */
static GSList *readings;    /* all of them, as spans into an earlier reading stay valid */

struct source *source_new(const char *file, const char *text)
{
    struct source *source = g_new0(struct source, 1);
    glong length;

    source->file = g_utf8_make_valid(file, -1);
    source->characters = g_utf8_to_ucs4_fast(text, -1, &length);
    source->length = length;
    source->line_starts = g_array_new(false, false, sizeof(unsigned));
    for (unsigned position = 0; position <= source->length; position++)
        if (position == 0 || source->characters[position - 1] == '\n')
            g_array_append_val(source->line_starts, position);
    return source;
}

void source_free(struct source *source)
{
    g_free(source->file);
    g_free(source->characters);
    g_array_unref(source->line_starts);
    g_free(source);
}

struct source *source_keep(const char *file, const char *text)
{
    struct source *source = source_new(file, text);

    if (!sources)
        sources = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_replace(sources, source->file, source);
    readings = g_slist_prepend(readings, source);
    return source;
}

static unsigned line_number(const struct source *source, unsigned position)
{
    unsigned low = 0, high = source->line_starts->len;

    while (high - low > 1) {
        unsigned middle = (low + high) / 2;

        if (g_array_index(source->line_starts, unsigned, middle) <= position)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

static struct span line_span(const struct source *source, unsigned line)
{
    const unsigned *starts = &g_array_index(source->line_starts, unsigned, 0);

    return (struct span){starts[line - 1],
                         line < source->line_starts->len ? starts[line] - 1 : source->length};
}

struct span source_line_around(const struct source *source, unsigned position)
{
    return line_span(source, line_number(source, position));
}

struct place source_place(const struct source *source, struct span span)
{
    unsigned line = line_number(source, span.start);
    struct span whole = line_span(source, line);

    return (struct place){line, span.start - whole.start + 1,
                          CLAMP(whole.end, span.start, MAX(span.start, span.end)) - span.start};
}

char *source_text(const struct source *source, struct span span)
{
    return g_ucs4_to_utf8(source->characters + span.start, span.end - span.start, NULL, NULL, NULL);
}

void source_cover(struct source *source, struct span span)
{
    for (unsigned position = span.start; position < span.end; position++)
        if (source->characters[position] != '\n')
            source->characters[position] = COVER_MARK;
}

bool source_is_covered(const struct source *source, struct span span)
{
    for (unsigned position = span.start; position < span.end; position++)
        if (source->characters[position] == COVER_MARK)
            return true;
    return false;
}

char *source_line(const char *file, unsigned line)
{
    g_autofree char *name = g_utf8_make_valid(file, -1);
    const struct source *source = sources ? g_hash_table_lookup(sources, name) : NULL;

    if (!source || line < 1 || line > source->line_starts->len)
        return NULL;
    return source_text(source, line_span(source, line));
}
