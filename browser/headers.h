/* Headers are an object, whose names are the same in any case. */
#pragma once

#include <jansson.h>

void headers_merge(json_t *headers, const json_t *others);
const char *header_value(const json_t *headers, const char *name);
