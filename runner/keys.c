#include "runner/keys.h"

#include "actions/actions.h"

#define LARGEST_VIEWPORT 10000

static bool is_viewport_side(const char *text)
{
    return g_ascii_string_to_unsigned(text, 10, 1, LARGEST_VIEWPORT, NULL, NULL);
}

static char *viewport_complaint(const char *text)
{
    g_auto(GStrv) sides = g_strsplit(text, "x", 2);

    if (g_strv_length(sides) == 2 && is_viewport_side(sides[0]) && is_viewport_side(sides[1]))
        return NULL;
    return g_strdup_printf(
        "a viewport is a width and a height in pixels, each up to %d\nwrite it like 1280x720",
        LARGEST_VIEWPORT);
}

static char *tag_complaint(const char *text)
{
    return strchr(text, ',') ? g_strdup("a tag cannot hold a comma\nfor several, write a list: [smoke, shop]")
                             : NULL;
}

/* Names, tags and reasons are needed before any variable has a value, so like scripts they are not filled in.
 */
const struct option naming_keys[] = {
    {"name", TYPE_SCRIPT, "What reports call the playbook; by default the name of its file."},
    {"description", TYPE_SCRIPT, "What the playbook is for, for its readers.", OPTION_MAY_BE_EMPTY},
    {"skip", TYPE_SCRIPT, "`true`, or a reason: its tests are reported as skipped, and not run."},
    {0},
};

const struct option tag_keys[] = {
    {"tags", TYPE_SCRIPT, "Words by which --tag selects tests.", OPTION_LIST | OPTION_MAY_BE_EMPTY,
     .complain = tag_complaint},
    {0},
};

const struct option variable_keys[] = {
    {"secrets", TYPE_VARIABLE, "Names whose values come from the environment or .env, and are never shown.",
     OPTION_LIST | OPTION_MAY_BE_EMPTY},
    {"vars", TYPE_DICTIONARY, "Values that steps use as ${name}.",
     .each = &(const struct option){.type = TYPE_DATA, .flags = OPTION_MAY_BE_EMPTY}},
    {0},
};

static const struct option browser_keys[] = {
    {"viewport", TYPE_TEXT, "The width and height of the page, in pixels.", .fallback = "1280x720",
     .complain = viewport_complaint},
    {0},
};

const struct option setting_keys[] = {
    {"base_url", TYPE_TEXT, "The address that relative ones start from.", .complain = address_complaint},
    {"policy", TYPE_MAPPING, "The domains that the browser may reach, in every tab.",
     .fields = policy_options},
    {"timeout", TYPE_DURATION, "How long a step may take.", .minimum = 1, .fallback = "10s"},
    {"settle_timeout", TYPE_DURATION, "How long to wait for a page that does not settle.", .fallback = "3s"},
    {"browser", TYPE_MAPPING, "How the browser is set up.", .fields = browser_keys},
    {0},
};

const struct option test_keys[] = {
    {"name", TYPE_SCRIPT, "What reports call the test.", OPTION_REQUIRED},
    {"tags", TYPE_SCRIPT, "Tags besides those of the playbook.", OPTION_LIST | OPTION_MAY_BE_EMPTY,
     .complain = tag_complaint},
    {"skip", TYPE_SCRIPT, "`true`, or a reason: the test is reported as skipped, and not run."},
    {"steps", TYPE_STEPS, "What the test does, in order.", OPTION_REQUIRED},
    {0},
};

const struct option body_keys[] = {
    {"steps", TYPE_STEPS, "What a playbook of one test does, in order."},
    {"tests", TYPE_MAPPING, "Several tests in place of `steps`, each in a clean browser.", OPTION_LIST,
     .fields = test_keys},
    {0},
};

static const struct option folder_keys[] = {
    {"folder", TYPE_PATH, "The folder whose files are served.", OPTION_REQUIRED},
    {0},
};

const struct option server_keys[] = {
    {"server", TYPE_MAPPING, "A site to serve during the run, which gives the default `base_url`.",
     .fields = folder_keys},
    {0},
};

GPtrArray *playbook_keys(void)
{
    return options_of_lists(
        (const struct option *[]){naming_keys, tag_keys, variable_keys, setting_keys, body_keys, NULL},
        IN_PLAYBOOK);
}

GPtrArray *project_keys(void)
{
    return options_of_lists(
        (const struct option *[]){tag_keys, variable_keys, setting_keys, server_keys, NULL}, IN_PLAYBOOK);
}

json_t *default_settings(void)
{
    g_autoptr(GPtrArray) keys = options_of_list(setting_keys, IN_PLAYBOOK);
    json_t *settings = json_pack("{s:{}}", "browser");

    options_add_fallbacks(keys, settings);
    return settings;
}
