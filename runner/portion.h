/* The part of the selected tests that this run takes: --last-failed, --repeat and --shard. */
#pragma once

#include "runner/suite.h"

extern const GOptionEntry portion_flags[];

/* Says so on standard error if they do not. */
bool portion_flags_agree(void);

/* Cuts the suite down, and numbers its plans. `*shard` is what the results say of it, or stays NULL. */
bool portion_take(struct suite *suite, const char *output_folder, json_t **shard, struct failure *failure);
