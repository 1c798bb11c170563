/* The descriptors of the keys at the top of a playbook, of a test and of callsheet.yaml. */
#pragma once

#include "schema/options.h"

#define PROJECT_FILE "callsheet.yaml"

extern const struct option naming_keys[];   /* of a playbook alone */
extern const struct option tag_keys[];      /* of callsheet.yaml too */
extern const struct option variable_keys[]; /* `secrets`, then `vars` */
extern const struct option setting_keys[];
extern const struct option body_keys[]; /* `steps`, then `tests` */
extern const struct option test_keys[];
extern const struct option server_keys[];

/* Sets, as schema/options.h has them. */
GPtrArray *playbook_keys(void);
GPtrArray *project_keys(void);

/* The settings of a playbook that gives none. */
json_t *default_settings(void);
