/* From compiled values to the resolved ones that handlers read; schema/descriptor.h has the forms. */
#pragma once

#include "schema/descriptor.h"
#include "schema/variables.h"

struct resolver {
    const struct variables *variables; /* NULL fills nothing in */
    const char *folder;                /* that paths start from; NULL for the working folder */
};

/* Both return a new object, or NULL on failure. Members that no option describes are kept as they are. */
json_t *resolve_params(const struct resolver *resolver, const struct action *action, json_t *params,
                       struct failure *failure);
json_t *resolve_options(const struct resolver *resolver, const struct option *options, json_t *values,
                        struct failure *failure);

/* The same for one TYPE_DATA value. */
json_t *resolve_data(const struct variables *variables, json_t *value, struct failure *failure);
