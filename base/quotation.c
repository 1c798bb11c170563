#include "base/quotation.h"

#include <string.h>

/* In a terminal's cells. */
static int width_of(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text))
        if (!g_unichar_iszerowidth(g_utf8_get_char(text)))
            width += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
    return width;
}

void quotation_append(GString *text, const struct quotation *quotation)
{
    const char *gutter = quotation->gutter_style ?: "", *end = quotation->style_end ?: "";
    g_autofree char *number = g_strdup_printf("%5u", quotation->line_number);

    g_string_append_printf(text, "%s%s |%s %s%s%s\n", gutter, number, end, quotation->before,
                           quotation->marked, quotation->after);
    if (!quotation->has_caret)
        return;
    g_autofree char *tail = g_strnfill(MAX(width_of(quotation->marked) - 1, 0), '~');
    g_string_append_printf(text, "%s%*s |%s %*s%s^%s%s\n", gutter, (int)strlen(number), "", end,
                           width_of(quotation->before), "", quotation->caret_style ?: "", tail, end);
}
