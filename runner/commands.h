/* The subcommands. Parsing, help and anything else that lists them is made from these descriptions. */
#pragma once

#include "runner/suite.h"

enum exit_status {
    EXIT_PASSED = 0,
    EXIT_TEST_FAILED = 1,
    EXIT_INVALID = 2,
    EXIT_UNUSABLE = 3, /* no usable browser or output folder */
    EXIT_SIGNAL_BASE = 128,
};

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

/* --var and --base-url; --tag and --grep. */
extern const GOptionEntry variable_flags[], filter_flags[];

/* What those flags said. It borrows everything. */
struct selection selection_from_flags(char **paths);

/* Says on standard error what is wrong with the call. Returns EXIT_INVALID. */
int invalid_call(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same for an unknown word, with the one that was likely meant, which may be NULL. */
int unknown_word(const char *kind, const char *word, const char *meant, const char *listed_by);
