/* The subcommands. Parsing, help and anything else that lists them is made from these descriptions. */
#pragma once

#include "runner/complaints.h"
#include "runner/suite.h"

#define FLAG_GROUPS 5
#define ANY_NUMBER G_MAXUINT

struct subcommand {
    const char *name;
    const char *arguments; /* as help shows them, such as "PATH..." */
    const char *summary;
    unsigned least_arguments, most_arguments;
    /*
     * Each list ends with an entry that has no name. A flag that takes text is a G_OPTION_ARG_FILENAME, since
     * G_OPTION_ARG_STRING refuses all but ASCII where there is no locale. Its value is freed after `run`.
     */
    const GOptionEntry *flags[FLAG_GROUPS];
    int (*run)(char **arguments); /* the list ends with NULL; returns the exit status */
};

extern const struct subcommand subcommand_run, subcommand_merge, subcommand_check, subcommand_compile,
    subcommand_record, subcommand_exec, subcommand_actions, subcommand_schema;

extern const struct subcommand subcommand_init, subcommand_import, subcommand_doctor, subcommand_extension;

extern const struct subcommand subcommand_completions, subcommand_manual;

/* All of them, in the order in which they are listed. Ends with NULL. */
extern const struct subcommand *const subcommands[];

/* --var, --base-url and --env; --tag and --grep. */
extern const GOptionEntry variable_flags[], filter_flags[];

/* What those flags said. It borrows everything. */
struct selection selection_from_flags(char **paths);
