/* Logins that are kept between runs: {"format": 1, "made": seconds since 1970, "cookies", "origins"}. */
#pragma once

#include <stdint.h>

#include "base/failure.h"

/* In .callsheet beside the login's playbook. To be freed. */
char *login_file_path(const char *playbook, const char *identity);

/* NULL if there is none that is whole, young enough, of this format, and its owner's alone. */
json_t *login_file_read(const char *path, int64_t lasts_ms);

bool login_file_write(const char *path, json_t *state, struct failure *failure);
