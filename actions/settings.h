/* The keys under `browser` and `crawl`. */
#pragma once

#include "actions/step.h"

extern const struct option browser_options[];

/* A dictionary of headers. */
extern const struct option header_value_option;
#define HEADERS_OPTION(help)                                                                                 \
    {                                                                                                        \
        "headers", TYPE_DICTIONARY, help, OPTION_HEADERS, .each = &header_value_option                       \
    }
char *headers_complaint(const json_t *headers);

/* Of enum need, for the compiled keys. */
unsigned browser_needs(const json_t *browser);

char *viewport_complaint(const char *text);

/* {"width", "height"} */
json_t *viewport_of(const char *text);

extern const struct option crawl_options[];
unsigned crawl_needs(const json_t *crawl);

/* What the resolved keys under `browser` and their device come to, as a new object for the driver. */
json_t *emulation_of(json_t *browser);
