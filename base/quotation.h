/* A line of source as messages show it: behind its number, and with a caret under the part that is meant. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct quotation {
    unsigned line_number;
    const char *before, *marked, *after; /* as they are to be shown, with no tab or control */
    bool has_caret;
    const char *gutter_style, *caret_style, *style_end; /* a terminal's codes, or NULL */
};

void quotation_append(GString *text, const struct quotation *quotation);
