#include "runner/arguments.h"

#include <stdio.h>

#include "schema/suggest.h"

static gboolean wants_help;

static const GOptionEntry help_flags[] = {
    {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
    {0},
};

GPtrArray *subcommand_flags(const struct subcommand *subcommand)
{
    GPtrArray *flags = g_ptr_array_new();

    for (size_t group = 0; group < FLAG_GROUPS; group++)
        for (const GOptionEntry *flag = subcommand->flags[group]; flag && flag->long_name; flag++)
            g_ptr_array_add(flags, (void *)flag);
    g_ptr_array_add(flags, (void *)help_flags);
    return flags;
}

char *subcommand_usage(const struct subcommand *subcommand)
{
    return g_strchomp(
        g_strjoin(" ", "callsheet", subcommand->name, "[FLAG...]", subcommand->arguments, NULL));
}

void subcommand_print_help(const struct subcommand *subcommand)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(subcommand);
    g_autofree char *usage = subcommand_usage(subcommand);

    printf("Usage: %s\n\n%s\n\nFlags:\n", usage, subcommand->summary);
    for (unsigned index = 0; index < flags->len; index++) {
        const GOptionEntry *flag = flags->pdata[index];
        g_autofree char *written = g_strjoin(" ", flag->long_name, flag->arg_description, NULL);

        printf("  --%-22s %s\n", written, flag->description);
    }
}

/* GOption's message ends with the word that it did not know. Its value is left out, as it may be secret. */
static int report_unknown_flag(const struct subcommand *subcommand, const char *message)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(subcommand);
    const char *word = strchr(message, '-') ?: message;
    g_autofree char *typed = g_strndup(word, strcspn(word, "="));
    struct suggestion suggestion = {typed + strspn(typed, "-")};

    for (unsigned index = 0; index < flags->len; index++)
        suggestion_offer(&suggestion, ((const GOptionEntry *)flags->pdata[index])->long_name);
    g_autofree char *meant = suggestion.best ? g_strconcat("--", suggestion.best, NULL) : NULL;
    g_autofree char *listed_by = g_strconcat(subcommand->name, " --help", NULL);

    return unknown_word("flag", typed, meant, listed_by);
}

/* GOption takes `-j 2`, but not the `-j2` that make has taught everyone. */
static void spell_out_numbers(const struct subcommand *subcommand, char **words)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(subcommand);

    for (; *words && !g_str_equal(*words, "--"); words++) {
        for (unsigned index = 0; index < flags->len; index++) {
            const GOptionEntry *flag = flags->pdata[index];
            char *word = *words;

            if (flag->arg == G_OPTION_ARG_INT && flag->short_name && word[0] == '-' &&
                word[1] == flag->short_name && g_ascii_isdigit(word[2])) {
                *words = g_strdup_printf("--%s=%s", flag->long_name, word + 2);
                g_free(word);
            }
        }
    }
}

static bool parse(const struct subcommand *subcommand, char **words, char ***arguments, GError **error)
{
    const GOptionEntry rest[] = {{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, arguments}, {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_auto(GStrv) copy = g_strdupv(words);

    spell_out_numbers(subcommand, copy);
    g_option_context_set_help_enabled(context, false);
    for (size_t group = 0; group < FLAG_GROUPS && subcommand->flags[group]; group++)
        g_option_context_add_main_entries(context, subcommand->flags[group], NULL);
    g_option_context_add_main_entries(context, help_flags, NULL);
    g_option_context_add_main_entries(context, rest, NULL);
    return g_option_context_parse_strv(context, &copy, error);
}

static void free_flag_values(const struct subcommand *subcommand)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(subcommand);

    for (unsigned index = 0; index < flags->len; index++) {
        const GOptionEntry *flag = flags->pdata[index];

        if (flag->arg == G_OPTION_ARG_FILENAME)
            g_clear_pointer((char **)flag->arg_data, g_free);
        else if (flag->arg == G_OPTION_ARG_FILENAME_ARRAY)
            g_clear_pointer((char ***)flag->arg_data, g_strfreev);
    }
}

static int run_parsed(const struct subcommand *subcommand, char **arguments)
{
    unsigned count = g_strv_length(arguments);
    g_autofree char *usage = subcommand_usage(subcommand);

    if (wants_help) {
        subcommand_print_help(subcommand);
        return EXIT_PASSED;
    }
    if (count < subcommand->least_arguments)
        return invalid_call("`%s` needs %s\nusage: %s", subcommand->name, subcommand->arguments, usage);
    if (count > subcommand->most_arguments)
        return invalid_call("`%s` is one argument too many\nusage: %s", arguments[subcommand->most_arguments],
                            usage);
    return subcommand->run(arguments);
}

int subcommand_call(const struct subcommand *subcommand, char **words)
{
    g_auto(GStrv) arguments = NULL;
    g_autoptr(GError) error = NULL;
    int status;

    if (parse(subcommand, words, &arguments, &error))
        status = run_parsed(subcommand, arguments ?: (char *[]){NULL});
    else if (g_error_matches(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
        status = report_unknown_flag(subcommand, error->message);
    else
        status = invalid_call("%s\n`callsheet %s --help` lists the flags", error->message, subcommand->name);
    free_flag_values(subcommand);
    return status;
}
