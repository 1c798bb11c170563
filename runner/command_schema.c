#include <stdio.h>

#include "actions/actions.h"
#include "runner/commands.h"
#include "runner/keys.h"
#include "schema/json_schema.h"

static gboolean for_project;

static const GOptionEntry flags[] = {
    {"project", 0, 0, G_OPTION_ARG_NONE, &for_project, "The schema of " PROJECT_FILE " instead", NULL},
    {0},
};

static int print_schema(char **arguments G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) keys = for_project ? project_keys() : playbook_keys();
    json_auto_t *schema = json_schema_new(&language, for_project ? PROJECT_FILE : "callsheet playbook", keys);

    json_dumpf(schema, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    return EXIT_PASSED;
}

const struct subcommand subcommand_schema = {
    .name = "schema",
    .summary = "Print the JSON Schema of playbooks, for an editor.",
    .flags = {flags},
    .run = print_schema,
};
