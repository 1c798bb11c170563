/* The secrets of this process, and hiding them. Callers hold the model's lock, or are the only thread. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* A shorter password, such as "admin", would be hidden wherever the word occurs. */
#define SHORTEST_SECRET_PASSWORD 8

/* From now on no form of the value gets out. Empty and known values are passed over. */
void secrets_add(const char *value);

/* The same, unless it is too short or NULL. */
void secrets_add_password(const char *password);

/* The values themselves, for covering them in pictures. A borrowed list. */
json_t *secrets_list(void);

/* Each of the following returns a copy, for the caller to free, with "***" for a secret; NULL for NULL. */
char *redact_text(const char *text);

/* Keys of only lower-case letters and "_" are taken for the program's own words, and stay. */
json_t *redact_json(const json_t *value);

/* Moves a span of the line (in characters, `column` from 1) so that it still marks the same text. */
char *redact_source(const char *line, int64_t *column, int64_t *length);

/* Hides one value that is no secret elsewhere, such as a short password in its own step. */
char *redact_value(const char *text, const char *value);
