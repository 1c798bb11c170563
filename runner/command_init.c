#include <errno.h>
#include <stdio.h>

#include "actions/actions.h"
#include "base/embed.h"
#include "runner/commands.h"
#include "runner/keys.h"
#include "runner/new_file.h"
#include "schema/json_schema.h"

#define FIRST_PLAYBOOK "first-test.yaml"

EMBED(starter_project, "runner/starter/project.yaml");
EMBED(starter_playbook, "runner/starter/playbook.yaml");
EMBED(starter_page, "runner/starter/page.html");

static bool offer(const char *path, const char *text, const char *purpose)
{
    int error = write_new_file(path, text);

    if (error && error != EEXIST) {
        fprintf(stderr, "callsheet: error: %s cannot be written: %s\n", path, g_strerror(error));
        return false;
    }
    printf("%-5s  %-32s %s\n", error ? "kept" : "wrote", path, error ? "it was here already" : purpose);
    return true;
}

static bool offer_schema(const char *path, const char *title, GPtrArray *(*list_keys)(void))
{
    g_autoptr(GPtrArray) keys = list_keys();
    json_auto_t *schema = json_schema_new(&language, title, keys);
    g_autofree char *text = json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(15));

    return offer(path, text, "completion and help in an editor");
}

static bool offer_example(void)
{
    return offer(FIRST_PLAYBOOK, starter_playbook, "a playbook to start from") &&
           offer("_example/index.html", starter_page, "the page that it tests") &&
           offer(PROJECT_FILE, starter_project, "settings, such as your site's address");
}

static void ask_to_ignore(const char *name)
{
    g_autofree char *ignored = NULL, *escaped = g_regex_escape_string(name, -1);
    g_autofree char *line = g_strdup_printf("^/?%s[/*]?\\s*$", escaped);

    if (g_file_get_contents(".gitignore", &ignored, NULL, NULL) &&
        !g_regex_match_simple(line, ignored, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        printf("Add this line to .gitignore: %s\n", name);
}

static int init(char **arguments G_GNUC_UNUSED)
{
    /* Under someone's own settings, the example would look for its page on their site. */
    bool is_new = !g_file_test(PROJECT_FILE, G_FILE_TEST_EXISTS);

    if (!(is_new ? offer_example() : offer(PROJECT_FILE, starter_project, "")) ||
        !offer_schema(".callsheet/playbook.schema.json", "callsheet playbook", playbook_keys) ||
        !offer_schema(".callsheet/project.schema.json", PROJECT_FILE, project_keys) ||
        !offer(".gitignore", ".env\ncallsheet-report/\n", "keeps passwords and reports out of Git"))
        return EXIT_UNUSABLE;
    ask_to_ignore(".env");
    ask_to_ignore("callsheet-report");
    if (is_new)
        puts("\nNext: callsheet run " FIRST_PLAYBOOK);
    return EXIT_PASSED;
}

const struct subcommand subcommand_init = {
    .name = "init",
    .summary = "Write a starter project in this folder. Nothing is overwritten.",
    .run = init,
};
