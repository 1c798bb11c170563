/* What a CSV file does not say about itself: what separates its cells, and which row names the columns. */
#pragma once

#include "schema/data_grid.h"

enum layout_doubt {
    DOUBT_NONE,
    DOUBT_SEPARATOR,  /* two fit equally well */
    DOUBT_TITLE,      /* the first line is a title, or the name of the only column */
    DOUBT_ONE_COLUMN, /* the same, where an empty line cannot settle it */
    DOUBT_UNNAMED,    /* the first line is a title, or a header that names only some columns */
};

struct layout {
    struct separator separator;
    unsigned header; /* among the grid's rows */
    enum layout_doubt doubt;
    unsigned fit; /* larger is better */
};

/* From the start of the text. Given one separator, it takes that one for certain. */
struct layout layout_find(const char *text, const char *separators);
