#include <stdio.h>

#include "runner/commands.h"

static int check(char **paths)
{
    struct selection selection = selection_from_flags(paths);

    selection.needs_files = true;
    struct suite *suite = suite_load(&selection, false);

    if (!suite)
        return EXIT_INVALID;
    unsigned files = suite->playbooks->len, tests = suite->plans->len;

    printf("No mistakes in %u file%s with %u test%s.\n", files, files == 1 ? "" : "s", tests,
           tests == 1 ? "" : "s");
    suite_free(suite);
    return EXIT_PASSED;
}

const struct subcommand subcommand_check = {
    .name = "check",
    .arguments = "PATH...",
    .summary = "Look for mistakes in playbooks, with no browser.",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .flags = {variable_flags},
    .run = check,
};
