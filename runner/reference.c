#include "runner/reference.h"

#include <stdio.h>

#include "actions/actions.h"
#include "runner/keys.h"
#include "schema/target.h"

typedef void print_row(const char *name, const char *takes, const char *help);

/* Calls `print` for each action, family by family in the order in which they first appear. */
static void print_families(const char *heading_prefix, const char *heading_suffix,
                           void (*print)(const struct action *))
{
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);

    for (const struct action *const *first = language.actions; *first; first++) {
        if (!g_hash_table_add(printed, (void *)(*first)->family))
            continue;
        printf("\n%s%s%s\n", heading_prefix, (*first)->family, heading_suffix);
        for (const struct action *const *action = first; *action; action++)
            if (g_str_equal((*action)->family, (*first)->family))
                print(*action);
    }
}

static void print_option(const struct option *option, const char *name, print_row *print)
{
    g_autofree char *kind = option_takes(option);
    g_autoptr(GString) takes = g_string_new(kind);

    if (option->flags & OPTION_LIST)
        g_string_append(takes, "; one or a list");
    if (option->flags & OPTION_REQUIRED)
        g_string_append(takes, "; required");
    if (option->fallback)
        g_string_append_printf(takes, "; %s by default", option->fallback);
    print(name, takes->str, option->help ?: "");
    for (const struct option *field = option->fields; field && field->name; field++) {
        g_autofree char *path = g_strjoin(".", name, field->name, NULL);

        if (!(field->flags & OPTION_COMMAND_ONLY))
            print_option(field, path, print);
    }
}

/* Takes the set. */
static void print_options(GPtrArray *options, enum form form, print_row *print)
{
    for (unsigned index = 0; index < options->len; index++) {
        struct option option = *(const struct option *)options->pdata[index];
        g_autofree char *key = option_key(&option, form);

        if (form == IN_COMMAND && option.type == TYPE_DURATION)
            option.type = TYPE_INTEGER;
        print_option(&option, key, print);
    }
    g_ptr_array_unref(options);
}

static enum form form_of(const struct action *action)
{
    return action->verb ? IN_PLAYBOOK : IN_COMMAND;
}

static bool has_options(const struct action *action)
{
    g_autoptr(GPtrArray) options = options_of_action(action, form_of(action));

    return action->value.name || options->len > 0;
}

static void print_action_options(const struct action *action, print_row *print)
{
    if (action->verb && action->value.name)
        print_option(&action->value, action->verb, print);
    print_options(options_of_action(action, form_of(action)), form_of(action), print);
}

static void print_summary(const struct action *action)
{
    printf("  %-16s %s%s\n", action_name(action), action->verb ? "" : "(command only) ", action->summary);
}

void reference_print_list(void)
{
    puts("The verbs of playbooks. `callsheet actions VERB` shows one's options and an example.");
    print_families("", ":", print_summary);
}

static void print_plain_row(const char *name, const char *takes, const char *help)
{
    printf("  %-14s %s%s(%s)\n", name, help, *help ? " " : "", takes);
}

void reference_print_action(const struct action *action)
{
    g_auto(GStrv) example = g_strsplit(action->example ?: "", "\n", -1);

    printf("%s: %s\n%s", action_name(action), action->summary, has_options(action) ? "\n" : "");
    print_action_options(action, print_plain_row);
    if (action->verb) {
        puts("\nAs on every step:");
        print_options(options_of_list(language.step_options, IN_PLAYBOOK), IN_PLAYBOOK, print_plain_row);
    }
    for (char **line = example; *line; line++)
        printf("%s  %s\n", line == example ? "\nExample:\n" : "", *line);
}

static void print_table_row(const char *name, const char *takes, const char *help)
{
    g_autoptr(GString) meaning = g_string_new(help);

    g_string_replace(meaning, "|", "\\|", 0);
    printf("| `%s` | %s | %s |\n", name, takes, meaning->str);
}

static void print_table_head(void)
{
    puts("\n| key | takes | meaning |\n|---|---|---|");
}

static void print_verb_section(const struct action *action)
{
    if (!action->verb)
        return;
    printf("\n### %s\n\n%s\n\n```yaml\n%s\n```\n", action->verb, action->summary, action->example);
    if (has_options(action))
        print_table_head();
    print_action_options(action, print_table_row);
}

static void print_command_section(const struct action *action)
{
    GPtrArray *params = options_of_action(action, IN_COMMAND);

    printf("\n### %s\n\n%s\n", action_name(action), action->summary);
    if (!action->verb)
        printf("\n```json\n%s\n```\n", action->example);
    if (params->len)
        print_table_head();
    print_options(params, IN_COMMAND, print_table_row);
    if (action->gives)
        printf("\nGives %s\n", action->gives);
}

static void print_keys(const char *heading, GPtrArray *keys)
{
    printf("\n## %s\n", heading);
    print_table_head();
    print_options(keys, IN_PLAYBOOK, print_table_row);
}

void reference_print_markdown(void)
{
    puts("# Reference\n\nEvery key and verb. `make docs` writes this page from the descriptors in the "
         "source, so edit those.\n[Playbooks](playbooks.md) explains the language.");
    print_keys("Keys of a playbook", playbook_keys());
    print_keys("Keys of " PROJECT_FILE, project_keys());
    print_keys("Options of every step", options_of_list(language.step_options, IN_PLAYBOOK));
    print_keys("Keys of a target that is not a step's main one", options_of_list(target_fields, IN_PLAYBOOK));
    print_families("## ", "", print_verb_section);
}

void reference_print_commands(void)
{
    puts("# Command reference\n\nEvery command, with its `params`. `make docs` writes this page from the "
         "descriptors in the source, so edit those.\n[Commands](commands.md) explains `callsheet exec`. "
         "Unless it says otherwise, a command needs `target.tab_id`, and gives `success`.");
    print_families("## ", "", print_command_section);
}
