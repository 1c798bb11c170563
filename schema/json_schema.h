/* The language as a JSON Schema (draft-07), for editors. */
#pragma once

#include "schema/descriptor.h"

/* The schema of a file whose top-level keys are the set `keys`. New. */
json_t *json_schema_new(const struct language *language, const char *title, const GPtrArray *keys);
