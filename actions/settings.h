/* The keys under `browser`, and what a stage's settings come to. */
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

/* Makes secrets of the values, at any depth, whose names `is_secret` says yes to. */
void hide_named_values(const json_t *values, bool (*is_secret)(const char *name));

/* Applies the stage's settings: some to itself, and the rest to the options that it returns, which borrow
 * from it. */
struct context_options stage_apply_settings(struct stage *stage, unsigned needs);

extern const struct option crawl_options[];
unsigned crawl_needs(const json_t *crawl);
