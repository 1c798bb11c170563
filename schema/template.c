#include "schema/template.h"

#include <glib.h>

/* strncmp() stops at a difference, where g_str_has_prefix() may measure the whole text first. */
static bool is_opening(const char *text)
{
    return strncmp(text, "${", 2) == 0;
}

static bool is_escape(const char *text)
{
    return strncmp(text, "$${", 3) == 0;
}

bool template_next(const char **text, struct piece *piece)
{
    const char *start = *text, *end = start;

    if (is_escape(start)) {
        *piece = (struct piece){PIECE_LITERAL, start + 1, 2};
        end += 3;
    } else if (is_opening(start)) {
        end = strchrnul(start, '}');
        *piece = (struct piece){*end ? PIECE_REFERENCE : PIECE_UNCLOSED, start + 2, end - start - 2};
        end += *end != '\0';
    } else {
        while (*end && (*end != '$' || !(is_opening(end) || is_escape(end))))
            end++;
        *piece = (struct piece){PIECE_LITERAL, start, end - start};
    }
    *text = end;
    return end > start;
}

char *piece_reference(const struct piece *piece)
{
    return g_strstrip(g_strndup(piece->text, piece->length));
}

char *template_lone_reference(const char *text)
{
    struct piece piece;

    return template_next(&text, &piece) && piece.kind == PIECE_REFERENCE && !*text ? piece_reference(&piece)
                                                                                   : NULL;
}
