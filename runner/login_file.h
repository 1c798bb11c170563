/*
 * Logins that are kept between runs: {"format": 1, "made": seconds since 1970, "lasts_ms", "cookies",
 * "origins", "served"}. `served` is the origin of a `server: {folder}`, or NULL. What was stored there
 * follows it to its next port.
 */
#pragma once

#include <stdint.h>

#include "base/failure.h"

/* In .callsheet beside the login's playbook. To be freed. */
char *login_file_path(const char *playbook, const char *identity);

/* Removes every login in the folder of `path` whose time is over. */
void login_files_prune(const char *path);

/* NULL if there is none that is whole, young enough, of this format, and its owner's alone. */
json_t *login_file_read(const char *path, int64_t lasts_ms, const char *served);

bool login_file_write(const char *path, json_t *state, int64_t lasts_ms, const char *served,
                      struct failure *failure);
