/* A Chrome Recorder step's selectors, as targets. Returned text is the caller's, and has `${` escaped. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A field's text selector is what was typed into it, so `is_field` leaves those out. NULL for none. */
char *selectors_words(const json_t *step, bool is_field);

/* A css= target, else an xpath= one, or NULL. */
char *selectors_path(const json_t *step);

/* The words, with the path as their alternative. NULL if there is neither. */
json_t *selectors_target(const json_t *step);

/* A CSS selector that works from the document, unescaped and borrowed, or NULL. */
const char *selectors_plain_css(const json_t *step);

bool selectors_mention_password(const json_t *step);

/* Whether two steps have a selector in common. */
bool selectors_meet(const json_t *step, const json_t *other);

/* Whether a CSS selector or XPath ends in an element of that tag. */
bool selectors_name_tag(const json_t *step, const char *tag);

/* Whether the step is on a label whose text is the name of the other step's control. */
bool selectors_label_of(const json_t *step, const json_t *control);
