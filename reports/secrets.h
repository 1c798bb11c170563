/* The secrets of this process, and hiding them. Callers hold the model's lock, or are the only thread. */
#pragma once

#include <jansson.h>

/* From now on no form of the value gets out. Empty and known values are passed over. */
void secrets_add(const char *value);

/* The values themselves, for covering them in pictures. A borrowed list. */
json_t *secrets_list(void);

/* Each returns a copy, for the caller to free. */
char *redact_text(const char *text);
json_t *redact_json(const json_t *value);

/* Hides one value that is no secret elsewhere, such as a short password in its own step. */
char *redact_value(const char *text, const char *value);
