#include "actions/actions.h"
#include "runner/commands.h"
#include "runner/reference.h"
#include "schema/suggest.h"

static gboolean as_markdown, as_commands;

static const GOptionEntry flags[] = {
    {"markdown", 0, 0, G_OPTION_ARG_NONE, &as_markdown, "Print the whole reference as Markdown", NULL},
    {"commands", 0, 0, G_OPTION_ARG_NONE, &as_commands, "Print the reference of exec's commands as Markdown",
     NULL},
    {0},
};

static int explain(const char *name)
{
    const struct action *action = language_action(&language, name);

    if (!action)
        return unknown_word("verb", name, action_meant(&language, name), "actions");
    reference_print_action(action);
    return EXIT_PASSED;
}

static int show_actions(char **arguments)
{
    if (arguments[0])
        return as_markdown || as_commands ? invalid_call("that flag prints every verb, so name none")
                                          : explain(arguments[0]);
    if (as_commands)
        reference_print_commands();
    else if (as_markdown)
        reference_print_markdown();
    else
        reference_print_list();
    return EXIT_PASSED;
}

const struct subcommand subcommand_actions = {
    .name = "actions",
    .arguments = "[VERB]",
    .summary = "List the verbs, or show one's options and an example.",
    .most_arguments = 1,
    .flags = {flags},
    .run = show_actions,
};
