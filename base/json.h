/* Short ways to read and build jansson values. A missing object or member reads as NULL, 0 or false. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

const char *member_text(const json_t *object, const char *name);
const char *member_text_or(const json_t *object, const char *name, const char *otherwise);
double member_number(const json_t *object, const char *name);
int64_t member_integer(const json_t *object, const char *name);
int64_t member_integer_or(const json_t *object, const char *name, int64_t otherwise);
bool member_flag(const json_t *object, const char *name);
bool member_is(const json_t *object, const char *name, const char *text);

/* The member, made as an empty array if it is missing. Borrowed. */
json_t *member_list(json_t *object, const char *name);

const char *item_text(const json_t *array, size_t index);
bool list_has_text(const json_t *array, const char *text);

/* A JSON string of any bytes, such as a file's name: what is not UTF-8 becomes U+FFFD. */
json_t *json_text(const char *bytes);

/* To be freed. It has no more digits than it takes to read back as the same number, so 0.1 stays 0.1. */
char *real_text(double number);

/* The same for a whole value, as a flag for json_dumps(). Left alone, that writes 0.10000000000000001. */
size_t exact_precision(const json_t *value);
