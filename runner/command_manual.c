#include <stdio.h>

#include "base/embed.h"
#include "base/version.h"
#include "runner/arguments.h"

EMBED(manual_page, "runner/manual.roff");

/* Text that roff prints as it is, so that a flag can be copied from the page. */
static void append_text(GString *roff, const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);

    g_string_replace(plain, "\\", "\\e", 0);
    g_string_replace(plain, "-", "\\-", 0);
    g_string_replace(plain, "'", "\\(aq", 0);
    g_string_append(roff, "\\&");
    for (const char *at = plain->str, *font = "\\fR"; *at; at++)
        if (*at == '`')
            g_string_append(roff, font = g_str_equal(font, "\\fR") ? "\\fB" : "\\fR");
        else
            g_string_append_c(roff, *at);
}

static void append_flag(GString *roff, const GOptionEntry *flag)
{
    g_string_append(roff, ".TP\n\\fB");
    if (flag->short_name)
        g_string_append_printf(roff, "\\-%c\\fR, \\fB", flag->short_name);
    g_string_append(roff, "\\-\\-");
    append_text(roff, flag->long_name);
    if (flag->arg_description) {
        g_string_append(roff, " \\fI");
        append_text(roff, flag->arg_description);
    }
    g_string_append(roff, "\\fR\n");
    append_text(roff, flag->description);
    g_string_append(roff, ".\n");
}

static void append_command(GString *roff, const struct subcommand *command)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(command);
    g_autofree char *usage = subcommand_usage(command);

    g_string_append_printf(roff, ".SS %s\n", usage);
    append_text(roff, command->summary);
    g_string_append_c(roff, '\n');
    /* The page tells of --help once. */
    for (unsigned index = 0; index < flags->len - 1; index++)
        append_flag(roff, flags->pdata[index]);
}

static int print_manual(char **arguments G_GNUC_UNUSED)
{
    g_autoptr(GString) page = g_string_new(manual_page), commands = g_string_new(NULL);

    for (const struct subcommand *const *each = subcommands; *each; each++)
        append_command(commands, *each);
    g_string_replace(page, "@COMMANDS@\n", commands->str, 1);
    g_string_replace(page, "@VERSION@", CALLSHEET_VERSION, 1);
    fputs(page->str, stdout);
    return EXIT_PASSED;
}

const struct subcommand subcommand_manual = {
    .name = "manual",
    .summary = "Print the man page, as roff.",
    .run = print_manual,
};
