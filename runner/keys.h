/* The descriptors of the keys at the top of a playbook, of a test and of callsheet.yaml. */
#pragma once

#include "schema/options.h"

#define PROJECT_FILE "callsheet.yaml"
#define MOST_RETRIES 100

extern const struct option naming_keys[];   /* of a playbook alone */
extern const struct option tag_keys[];      /* of callsheet.yaml too */
extern const struct option variable_keys[]; /* `secrets`, then `vars` */
extern const struct option setting_keys[];
extern const struct option body_keys[]; /* `steps`, then `tests` */
extern const struct option test_keys[];
extern const struct option server_keys[];
extern const struct option environments_keys[];

/* What surrounds a test's own steps. The topmost layer that has one gives it whole. */
extern const struct option frame_keys[];
enum {
    KEY_BEFORE,
    KEY_AFTER,
    KEY_LOGIN,
    KEY_LOGIN_CHECK,
    KEY_DATA
};

/* Sets, as schema/options.h has them. */
GPtrArray *playbook_keys(void);
GPtrArray *project_keys(void);
GPtrArray *environment_keys(void);

/* The settings of a playbook that gives none. */
json_t *default_settings(void);
