#include <errno.h>
#include <stdio.h>

#include "actions/actions.h"
#include "base/embed.h"
#include "base/file.h"
#include "browser/transcript.h"
#include "runner/commands.h"
#include "runner/complaints.h"
#include "runner/keys.h"
#include "runner/site.h"
#include "schema/json_schema.h"
#include "schema/writer.h"

#define FIRST_PLAYBOOK "first-test.yaml"

EMBED(starter_project, "runner/starter/project.yaml");
EMBED(starter_playbook, "runner/starter/playbook.yaml");
EMBED(starter_site, "runner/starter/site.yaml");
EMBED(starter_page, "runner/starter/page.html");

static bool offer(const char *path, const char *text, const char *purpose)
{
    int error = file_create(path, text);

    if (error && error != EEXIST) {
        tell_error("%s cannot be written: %s", path, g_strerror(error));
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

static bool offer_site_settings(const char *origin)
{
    json_auto_t *settings = json_pack("{ss}", "base_url", origin);
    g_autofree char *address = playbook_text(settings);
    int heading = (int)(strstr(starter_project, "\n\n") - starter_project);
    g_autofree char *text = g_strdup_printf("%.*s\n%s", heading, starter_project, address);

    return offer(PROJECT_FILE, text, "settings, such as your site's address");
}

/* Under a callsheet.yaml that was here already and is for another site, the playbook names its own. */
static bool offer_site_playbook(const struct transcript *opening)
{
    json_auto_t *playbook = transcript_playbook(opening);
    g_autofree char *project_site = site_of_project(FIRST_PLAYBOOK);

    site_leave_to_project(playbook, project_site);
    g_autofree char *steps = playbook_text(playbook);
    g_autoptr(GString) text = g_string_new(starter_site);

    g_string_replace(text, "@STEPS@", steps, 1);
    return offer(FIRST_PLAYBOOK, text->str, "a playbook that opens your site");
}

static bool offer_site(const char *url)
{
    struct transcript opening;

    transcript_begin(&opening, url);
    bool offered = offer_site_settings(opening.origin) && offer_site_playbook(&opening);

    if (!g_str_has_prefix(url, opening.origin))
        tell_warning("the user and password in the address were left out\n"
                     "they belong in `basic_auth`, under `browser`");
    transcript_clear(&opening);
    return offered;
}

static void ask_to_ignore(const char *name)
{
    g_autofree char *ignored = NULL, *escaped = g_regex_escape_string(name, -1);
    g_autofree char *line = g_strdup_printf("^/?%s[/*]?\\s*$", escaped);

    if (g_file_get_contents(".gitignore", &ignored, NULL, NULL) &&
        !g_regex_match_simple(line, ignored, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        printf("Add this line to .gitignore: %s\n", name);
}

static int init(char **arguments)
{
    const char *typed = arguments[0];
    g_autofree char *url = typed ? site_address(typed, "init") : NULL;

    if (typed && !url)
        return EXIT_INVALID;
    if (url && g_file_test(FIRST_PLAYBOOK, G_FILE_TEST_EXISTS))
        return invalid_call(FIRST_PLAYBOOK " is here already, and nothing is overwritten\n"
                                           "rename it, or run this in a new folder");
    /* Under someone's own settings, the example would look for its page on their site. */
    bool is_new = !g_file_test(PROJECT_FILE, G_FILE_TEST_EXISTS);

    if (!(url      ? offer_site(url)
          : is_new ? offer_example()
                   : offer(PROJECT_FILE, starter_project, "")) ||
        !offer_schema(".callsheet/playbook.schema.json", "callsheet playbook", playbook_keys) ||
        !offer_schema(".callsheet/project.schema.json", PROJECT_FILE, project_keys) ||
        !offer(".gitignore", ".env\ncallsheet-report/\n", "keeps passwords and reports out of Git"))
        return EXIT_UNUSABLE;
    ask_to_ignore(".env");
    ask_to_ignore("callsheet-report");
    if (is_new || url)
        puts("\nNext: callsheet run " FIRST_PLAYBOOK);
    return EXIT_PASSED;
}

const struct subcommand subcommand_init = {
    .name = "init",
    .arguments = "[URL]",
    .summary = "Write a starter project here, for your site or an example. Nothing is overwritten.",
    .most_arguments = 1,
    .run = init,
};
