/* Scripts that complete a command line in a shell, made from the subcommands' own descriptions. */
#pragma once

#include "runner/commands.h"

/* What can stand for a flag's value or an argument. */
struct offer {
    char *words; /* with spaces between, none of which needs quoting; or NULL */
    bool files, folders;
};

/* For a word of the help, such as "DIR" or "[VERB]". The caller frees `words`. */
struct offer offer_for(const char *placeholder);

/* Each is given the subcommands, with `help` among them, and prints a whole script. */
void print_bash_completions(const GPtrArray *commands);
void print_zsh_completions(const GPtrArray *commands);
void print_fish_completions(const GPtrArray *commands);
