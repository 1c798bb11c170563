/* The program's entry: choosing a subcommand. */
#include <stdio.h>

#include "base/version.h"
#include "runner/arguments.h"
#include "runner/groundwork.h"
#include "schema/suggest.h"

static void print_overview(FILE *stream)
{
    fputs("callsheet checks YAML playbooks, compiles them to commands and runs them in a browser.\n\n"
          "Usage: callsheet COMMAND [FLAG...] [ARGUMENT...]\n\nCommands:\n",
          stream);
    for (const struct subcommand *const *each = subcommands; *each; each++) {
        g_autofree char *usage = g_strjoin(" ", (*each)->name, (*each)->arguments, NULL);

        fprintf(stream, "  %-17s %s\n", usage, (*each)->summary);
    }
    fputs("\n`callsheet help COMMAND` shows a command's flags, and `callsheet --version` the release.\n",
          stream);
}

/* Reports a name that is unknown. */
static const struct subcommand *find_subcommand(const char *name)
{
    struct suggestion suggestion = {name};

    for (const struct subcommand *const *each = subcommands; *each; each++) {
        if (g_str_equal((*each)->name, name))
            return *each;
        suggestion_offer(&suggestion, (*each)->name);
    }
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    g_autofree char *as_path =
        g_file_test(name, G_FILE_TEST_EXISTS) ? g_strconcat("callsheet run ", name, NULL) : NULL;

    unknown_word(*name == '-' ? "flag" : "command", name, suggestion.best ?: as_path, "--help");
    return NULL;
}

static int dispatch(char **words)
{
    if (!words[0]) {
        print_overview(stderr);
        return EXIT_INVALID;
    }
    if (g_str_equal(words[0], "--version")) {
        puts("callsheet " CALLSHEET_VERSION);
        return EXIT_PASSED;
    }
    bool wants_help = g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, words[0]);

    if (wants_help && !words[1]) {
        print_overview(stdout);
        return EXIT_PASSED;
    }
    const struct subcommand *subcommand = find_subcommand(words[wants_help]);

    if (!subcommand)
        return EXIT_INVALID;
    if (!wants_help)
        return subcommand_call(subcommand, words);
    subcommand_print_help(subcommand);
    return EXIT_PASSED;
}

int main(int count, char **words)
{
    groundwork_lay();
    int status = dispatch(words + (count > 0));

    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    tell_error("not all of the output could be written");
    return status == EXIT_PASSED ? EXIT_UNUSABLE : status;
}
