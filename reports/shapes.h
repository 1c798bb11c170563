/* Whether results that come from a file have the shapes that the views rely on. */
#pragma once

#include <jansson.h>

/* The first fault, such as "tests[3].name is missing", to be freed; NULL if there is none. */
char *results_shape_fault(const json_t *results);
