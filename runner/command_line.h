/* Reading a subcommand's flags and arguments, and its help. */
#pragma once

#include "runner/commands.h"

/* `words` begins with the subcommand's name and ends with NULL. Returns the exit status. */
int subcommand_call(const struct subcommand *subcommand, char **words);

void subcommand_print_help(const struct subcommand *subcommand);
