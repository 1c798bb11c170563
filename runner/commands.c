#include "runner/commands.h"

const struct subcommand *const subcommands[] = {
    &subcommand_run,         &subcommand_merge,  &subcommand_check,
    &subcommand_compile,     &subcommand_exec,   &subcommand_actions,
    &subcommand_schema,      &subcommand_init,   &subcommand_record,
    &subcommand_import,      &subcommand_doctor, &subcommand_extension,
    &subcommand_completions, &subcommand_manual, NULL,
};

static struct selection flagged;

const GOptionEntry variable_flags[] = {
    {"var", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flagged.variables,
     "Give a variable its value, over that in `vars`; may be repeated", "NAME=VALUE"},
    {"base-url", 0, 0, G_OPTION_ARG_FILENAME, &flagged.base_url,
     "The address that relative ones start from, over `base_url`", "URL"},
    {"env", 0, 0, G_OPTION_ARG_FILENAME, &flagged.environment, "One of the `environments` in callsheet.yaml",
     "NAME"},
    {0},
};

const GOptionEntry filter_flags[] = {
    {"tag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flagged.tags,
     "Only tests with this tag; if repeated, with any of them", "TAG"},
    {"grep", 0, 0, G_OPTION_ARG_FILENAME, &flagged.grep,
     "Only tests with this text in their name or their playbook's, in any case", "TEXT"},
    {0},
};

struct selection selection_from_flags(char **paths)
{
    struct selection selection = flagged;

    selection.paths = paths;
    return selection;
}
