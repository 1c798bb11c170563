#include "actions/actions.h"
#include "runner/completions.h"
#include "schema/suggest.h"
#include "transport/programs.h"

static const struct {
    const char *name;
    void (*print)(const GPtrArray *commands);
} shells[] = {
    {"bash", print_bash_completions},
    {"zsh", print_zsh_completions},
    {"fish", print_fish_completions},
};

static const struct subcommand help = {"help", "[COMMAND]", "Show a command's flags.", .most_arguments = 1};

static void add_words(GString *words, const char *placeholder)
{
    if (strstr(placeholder, "VERB"))
        for (const struct action *const *action = language.actions; *action; action++)
            g_string_append_printf(words, " %s", action_name(*action));
    else if (strstr(placeholder, "COMMAND"))
        for (const struct subcommand *const *each = subcommands; *each; each++)
            g_string_append_printf(words, " %s", (*each)->name);
    else if (g_str_equal(placeholder, "NAME-OR-PATH"))
        program_list_names(words);
    else if (strstr(placeholder, "SHELL"))
        for (size_t index = 0; index < G_N_ELEMENTS(shells); index++)
            g_string_append_printf(words, " %s", shells[index].name);
}

struct offer offer_for(const char *placeholder)
{
    g_autoptr(GString) words = g_string_new(NULL);

    add_words(words, placeholder);
    return (struct offer){words->len ? g_strdup(words->str + 1) : NULL,
                          strstr(placeholder, "FILE") || strstr(placeholder, "PATH"),
                          strstr(placeholder, "DIR")};
}

static int print_completions(char **arguments)
{
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    struct suggestion suggestion = {arguments[0]};

    for (const struct subcommand *const *each = subcommands; *each; each++)
        g_ptr_array_add(commands, (void *)*each);
    g_ptr_array_add(commands, (void *)&help);
    for (size_t index = 0; index < G_N_ELEMENTS(shells); index++) {
        if (g_str_equal(shells[index].name, arguments[0])) {
            shells[index].print(commands);
            return EXIT_PASSED;
        }
        suggestion_offer(&suggestion, shells[index].name);
    }
    return unknown_word("shell", arguments[0], suggestion.best, "completions --help");
}

const struct subcommand subcommand_completions = {
    .name = "completions",
    .arguments = "SHELL",
    .summary = "Print the script that completes these commands in bash, zsh or fish.",
    .least_arguments = 1,
    .most_arguments = 1,
    .run = print_completions,
};
