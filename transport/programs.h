/* Which program a choice of browser means. */
#pragma once

#include "transport/driver.h"

/* Returns its path, to be freed, or NULL. Fails too if it is to show a window and cannot. */
char *program_find(const struct browser_choice *choice, struct failure *failure);
