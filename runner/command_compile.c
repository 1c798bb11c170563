#include <stdio.h>

#include "reports/secrets.h"
#include "runner/commands.h"

static int compile(char **paths)
{
    struct selection selection = selection_from_flags(paths);
    struct suite *suite = suite_load(&selection, false);

    if (!suite)
        return EXIT_INVALID;
    for (unsigned test = 0; test < suite->plans->len; test++) {
        const struct plan *plan = suite->plans->pdata[test];

        for (size_t index = 0; index < json_array_size(plan->commands); index++) {
            json_auto_t *command = redact_json(json_array_get(plan->commands, index));

            json_dumpf(command, stdout, JSON_REAL_PRECISION(15));
            putchar('\n');
        }
    }
    suite_free(suite);
    return EXIT_PASSED;
}

const struct subcommand subcommand_compile = {
    .name = "compile",
    .arguments = "FILE",
    .summary = "Print the commands that a playbook becomes, one JSON object a line.",
    .least_arguments = 1,
    .most_arguments = 1,
    .flags = {variable_flags},
    .run = compile,
};
