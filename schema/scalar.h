/* Giving a text the type that its option has, when it is checked or once it is filled in. */
#pragma once

#include <stdint.h>

#include "schema/descriptor.h"

/* A new value, or NULL with the code `invalid_value`. `label` is what messages call the option. */
json_t *scalar_convert(const struct option *option, const char *label, const char *text,
                       struct failure *failure);

/* A JSON string, number or boolean as text, for the caller to free. NULL for any other value. */
char *scalar_text(const json_t *value);

/* The same, with any other value as JSON for a person to read. */
char *value_text(const json_t *value);

/* Each is false if the text is not one. */
bool boolean_parse(const char *text, bool *value);
bool duration_parse(const char *text, int64_t *milliseconds);
