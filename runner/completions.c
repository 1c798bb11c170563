#include "runner/completions.h"

#include <stdio.h>

#include "runner/arguments.h"

/* With a backslash before each of the characters, for the caller to free. */
static char *escaped(const char *text, const char *characters)
{
    GString *result = g_string_new(NULL);

    for (; *text; text++)
        g_string_append_printf(result, "%s%c", strchr(characters, *text) ? "\\" : "", *text);
    return g_string_free(result, false);
}

/* bash. Paths are left to readline, which knows how to quote them. */

static void print_bash_offer(const char *pattern, const char *placeholder)
{
    struct offer offer = offer_for(placeholder);

    printf("    %s) words='%s' paths=%s ;;\n", pattern, offer.words ?: "",
           offer.files     ? "default"
           : offer.folders ? "dirnames"
                           : "");
    g_free(offer.words);
}

/* The patterns are matched against "COMMAND PREVIOUS-WORD CURRENT-WORD". */
static void print_bash_command(const struct subcommand *command)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(command);
    g_autoptr(GString) names = g_string_new(NULL), pattern = g_string_new(NULL);

    for (unsigned index = 0; index < flags->len; index++) {
        const GOptionEntry *flag = flags->pdata[index];

        g_string_append_printf(names, "%s--%s", index ? " " : "", flag->long_name);
        g_string_printf(pattern, "'%s --%s '*", command->name, flag->long_name);
        if (flag->short_name)
            g_string_append_printf(pattern, " | '%s -%c '*", command->name, flag->short_name);
        if (flag->arg_description)
            print_bash_offer(pattern->str, flag->arg_description);
    }
    printf("    '%s '*' -'*) words='%s' ;;\n", command->name, names->str);
    g_string_printf(pattern, "'%s '*", command->name);
    print_bash_offer(pattern->str, command->arguments ?: "");
}

void print_bash_completions(const GPtrArray *commands)
{
    puts("_callsheet() {\n"
         "    local current=$2 previous=$3 command='' words='' paths=''\n\n"
         "    # bash makes three words of --flag=value.\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
         "    case \"$command $previous $current\" in");
    for (unsigned index = 0; index < commands->len; index++)
        print_bash_command(commands->pdata[index]);
    printf("    ' '*) words='");
    for (unsigned index = 0; index < commands->len; index++)
        printf("%s ", ((const struct subcommand *)commands->pdata[index])->name);
    puts("--help --version' ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "    [[ -z $paths ]] || compopt -o \"$paths\"\n"
         "}\n\n"
         "complete -F _callsheet callsheet");
}

/* zsh */

static void print_zsh_offer(const char *placeholder)
{
    struct offer offer = offer_for(placeholder);

    printf(":%s:", placeholder);
    if (offer.words && offer.files)
        printf("_alternative \"names\\:name\\:(%s)\" files\\:file\\:_files", offer.words);
    else if (offer.words)
        printf("(%s)", offer.words);
    else
        printf("%s", offer.files ? "_files" : offer.folders ? "_files -/" : " ");
    g_free(offer.words);
}

static void print_zsh_flag(const GOptionEntry *flag, const char *written)
{
    g_autofree char *help = escaped(flag->description, "[]:\\");
    g_autofree char *quoted = g_shell_quote(help);

    printf(" \\\n        '%s%s['%s']", flag->arg == G_OPTION_ARG_FILENAME_ARRAY ? "*" : "", written, quoted);
    if (flag->arg_description)
        print_zsh_offer(flag->arg_description);
    putchar('\'');
}

static void print_zsh_command(const struct subcommand *command)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(command);

    printf("%s)\n    _arguments -S", command->name);
    for (unsigned index = 0; index < flags->len; index++) {
        const GOptionEntry *flag = flags->pdata[index];
        g_autofree char *written = g_strconcat("--", flag->long_name, flag->arg_description ? "=" : "", NULL);

        print_zsh_flag(flag, written);
        if (flag->short_name)
            print_zsh_flag(flag, (char[]){'-', flag->short_name, '\0'});
    }
    if (command->most_arguments) {
        printf(" \\\n        '%s", command->most_arguments > 1 ? "*" : "1");
        print_zsh_offer(command->arguments);
        putchar('\'');
    }
    puts("\n    ;;");
}

void print_zsh_completions(const GPtrArray *commands)
{
    puts("#compdef callsheet\n\nlocal -a described=(");
    for (unsigned index = 0; index < commands->len; index++) {
        const struct subcommand *command = commands->pdata[index];
        g_autofree char *summary = g_shell_quote(command->summary);

        printf("    %s:%s\n", command->name, summary);
    }
    puts(
        ")\n\n"
        "if ((CURRENT == 2)); then\n"
        "    if [[ $PREFIX == -* ]]; then compadd -- --help --version; else _describe command described; fi\n"
        "    return\n"
        "fi\n"
        "shift words\n"
        "((CURRENT--))\n\n"
        "case $words[1] in");
    for (unsigned index = 0; index < commands->len; index++)
        print_zsh_command(commands->pdata[index]);
    puts("esac");
}

/* fish */

static void print_fish_offer(const char *placeholder)
{
    struct offer offer = offer_for(placeholder);

    printf(offer.files ? " -F" : " -f");
    if (offer.words || offer.folders)
        printf(" -a '%s'", offer.words ?: "(__fish_complete_directories)");
    g_free(offer.words);
}

static void print_fish_command(const struct subcommand *command)
{
    g_autoptr(GPtrArray) flags = subcommand_flags(command);
    g_autofree char *summary = escaped(command->summary, "'\\");

    printf("\ncomplete -c callsheet -n __callsheet_in -f -a %s -d '%s'\n", command->name, summary);
    printf("complete -c callsheet -n '__callsheet_in %s'", command->name);
    print_fish_offer(command->arguments ?: "");
    for (unsigned index = 0; index < flags->len; index++) {
        const GOptionEntry *flag = flags->pdata[index];
        g_autofree char *help = escaped(flag->description, "'\\");

        printf("\ncomplete -c callsheet -n '__callsheet_in %s' -l %s -d '%s'", command->name, flag->long_name,
               help);
        if (flag->short_name)
            printf(" -s %c", flag->short_name);
        if (flag->arg_description) {
            printf(" -r");
            print_fish_offer(flag->arg_description);
        }
    }
    putchar('\n');
}

void print_fish_completions(const GPtrArray *commands)
{
    puts("# Whether this is the command that has been typed; with no argument, whether none has.\n"
         "function __callsheet_in\n"
         "    set -l words (commandline -opc)\n"
         "    test \"$words[2]\" = \"$argv[1]\"\n"
         "end\n\n"
         "complete -c callsheet -n __callsheet_in -l help -d 'List the commands'\n"
         "complete -c callsheet -n __callsheet_in -l version -d 'Show the release'");
    for (unsigned index = 0; index < commands->len; index++)
        print_fish_command(commands->pdata[index]);
}
