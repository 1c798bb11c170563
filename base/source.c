#include "base/source.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static GHashTable *sources; /* by file; the latest reading of each */
static GSList *readings;    /* all of them, as spans into an earlier reading stay valid */
static void (*on_read)(const char *file);

void text_files_observe(void (*observer)(const char *file))
{
    on_read = observer;
}

static GString *read_bytes(const char *file, unsigned limit_mb, struct failure *failure)
{
    const size_t limit = (size_t)limit_mb << 20;
    struct stat status;
    bool too_large = stat(file, &status) == 0 && (size_t)status.st_size > limit;
    g_autoptr(GString) bytes = g_string_new(NULL);
    FILE *stream = fopen(file, "rbe");
    char block[16384];
    size_t count;

    while (stream && !too_large && bytes->len <= limit && (count = fread(block, 1, sizeof block, stream)) > 0)
        g_string_append_len(bytes, block, count);
    int error = !stream || ferror(stream) ? errno : 0;
    if (stream)
        fclose(stream);
    if (error)
        fail(failure, "unreadable_file", "cannot read this file: %s", g_strerror(error));
    else if (too_large || bytes->len > limit)
        fail(failure, "unreadable_file", "this file is larger than the limit of %u MB", limit_mb);
    else
        return g_steal_pointer(&bytes);
    return NULL;
}

static void unify_line_ends(char *text)
{
    const char *from = g_str_has_prefix(text, "\uFEFF") ? text + strlen("\uFEFF") : text;

    for (; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *text++ = *from == '\r' ? '\n' : *from;
    *text = '\0';
}

static unsigned first_unreadable_line(const GString *bytes)
{
    const char *end;
    unsigned line = 1;

    g_utf8_validate_len(bytes->str, bytes->len, &end);
    for (const char *at = bytes->str; at < end; at++)
        line += *at == '\n' || (at[0] == '\r' && at[1] != '\n');
    return line;
}

char *text_file_read(const char *file, struct failure *failure)
{
    return text_file_read_up_to(file, SOURCE_LIMIT_MB, failure);
}

char *text_file_read_up_to(const char *file, unsigned limit_mb, struct failure *failure)
{
    if (on_read)
        on_read(file);
    g_autoptr(GString) bytes = read_bytes(file, limit_mb, failure);

    if (!bytes)
        return NULL;
    bool wide = g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF");
    gsize length = 0;
    g_autofree char *text =
        g_convert(bytes->str, bytes->len, "UTF-8", wide ? "UTF-16" : "UTF-8", NULL, &length, NULL);

    if (!text || !g_utf8_validate_len(text, length, NULL)) {
        fail(failure, "unreadable_file", "this file is not text in UTF-8 or UTF-16");
        failure_add_line(failure, "save it again from your editor, with the encoding set to UTF-8");
        failure_add_detail(failure, "line", json_integer(first_unreadable_line(bytes)));
        return NULL;
    }
    unify_line_ends(text);
    return g_steal_pointer(&text);
}

struct source *source_keep(const char *file, const char *text)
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
