/* Reading a subcommand's flags and arguments, and its help. */
#pragma once

#include "runner/commands.h"

/* `words` begins with the subcommand's name and ends with NULL. Returns the exit status. */
int subcommand_call(const struct subcommand *subcommand, char **words);

/* Its GOptionEntry items, which are borrowed, with --help last. */
GPtrArray *subcommand_flags(const struct subcommand *subcommand);

/* Such as "callsheet run [FLAG...] PATH...", to be freed. */
char *subcommand_usage(const struct subcommand *subcommand);

void subcommand_print_help(const struct subcommand *subcommand);
