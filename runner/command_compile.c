#include <stdio.h>

#include "base/json.h"
#include "reports/secrets.h"
#include "runner/commands.h"

static void print_commands(const struct plan *plan, const json_t *commands, const char *phase)
{
    for (size_t index = 0; index < json_array_size(commands); index++) {
        json_auto_t *labelled = json_copy(json_array_get(commands, index));

        json_object_update_new(labelled,
                               json_pack("{s:s*, s:s*}", "test",
                                         plan->is_listed || plan->row ? plan->name : NULL, "phase", phase));
        json_auto_t *command = redact_json(labelled);
        json_dumpf(command, stdout, exact_precision(command));
        putchar('\n');
    }
}

static int compile(char **paths)
{
    struct selection selection = selection_from_flags(paths);
    struct suite *suite = suite_load(&selection, false);

    if (!suite)
        return EXIT_INVALID;
    for (unsigned test = 0; test < suite->plans->len; test++) {
        const struct plan *plan = suite->plans->pdata[test];

        print_commands(plan, plan->login, "login");
        print_commands(plan, plan->login_check, "login_check");
        print_commands(plan, plan->commands, NULL);
        print_commands(plan, plan->after, "after");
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
