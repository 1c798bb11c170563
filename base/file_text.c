#include "base/file_text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/text.h"

static void (*on_read)(const char *file);

void file_text_observe(void (*observer)(const char *file))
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
    const char *from = text + byte_order_mark_length(text);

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

char *file_text_read(const char *file, struct failure *failure)
{
    return file_text_read_up_to(file, SOURCE_LIMIT_MB, failure);
}

char *file_text_read_up_to(const char *file, unsigned limit_mb, struct failure *failure)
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
