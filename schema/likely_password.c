#include "schema/likely_password.h"

#include "base/text.h"

#define LONGEST_CONTEXT 200

bool mentions_password(const struct source *source, struct span span)
{
    unsigned line_start = source_line_around(source, span.start).start;
    unsigned above_start = source_line_around(source, MAX(line_start, 1) - 1).start;
    unsigned start = MAX(above_start + LONGEST_CONTEXT, span.start) - LONGEST_CONTEXT;
    g_autofree char *context = source_text(source, (struct span){start, span.end});

    return reads_like_password(context);
}

void cover_likely_password(struct source *source, struct span value)
{
    if (source && mentions_password(source, (struct span){value.start, value.start}))
        source_cover(source, value);
}

void cover_named_password_line(struct source *source, struct span line)
{
    g_autofree char *key = source_text(source, line);

    *strchrnul(key, ':') = '\0';
    /* Within braces, other keys follow on the line. */
    if (!strchr(key, '{') && reads_like_password(key))
        cover_likely_password_line(source, line);
}

void cover_likely_password_line(struct source *source, struct span line)
{
    unsigned value = line.start;

    while (value < line.end && source->characters[value] != ':')
        value++;
    value += value + 1 < line.end && source->characters[value + 1] == ' ' ? 2 : 1;
    if (mentions_password(source, line))
        source_cover(source, (struct span){value, line.end});
}

void cover_after_password_name(struct source *source, struct span text)
{
    for (unsigned end = text.start; end < MIN(text.end, text.start + LONGEST_CONTEXT); end++) {
        gunichar next = source->characters[end];
        g_autofree char *name = g_unichar_isspace(next) || next == '=' || next == ',' || next == ':'
                                    ? source_text(source, (struct span){text.start, end})
                                    : NULL;

        if (name && reads_like_password(name)) {
            source_cover(source, (struct span){end + 1, text.end});
            return;
        }
    }
}
