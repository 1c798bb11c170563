#include "runner/keys.h"

#include "actions/actions.h"
#include "actions/settings.h"

static char *tag_complaint(const char *text)
{
    return strchr(text, ',') ? g_strdup("a tag cannot hold a comma\nfor several, write a list: [smoke, shop]")
                             : NULL;
}

/* Names, tags and reasons are needed before any variable has a value, so like scripts they stay as typed. */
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

const struct option setting_keys[] = {
    {"base_url", TYPE_TEXT, "The address that relative ones start from.", .complain = address_complaint},
    {"policy", TYPE_MAPPING, "The domains that the browser may reach, in every tab.",
     .fields = policy_options},
    {"timeout", TYPE_DURATION, "How long a step may take.", .minimum = 1, .fallback = "10s"},
    {"settle_timeout", TYPE_DURATION, "How long to wait for a page that does not settle.", .fallback = "3s"},
    {"test_timeout", TYPE_DURATION, "How long a test may take, `after` aside.", .minimum = 1},
    {"retries", TYPE_INTEGER, "How many more tries a test that fails gets.", .maximum = MOST_RETRIES},
    {"browser", TYPE_MAPPING, "How the browser is set up.", .fields = browser_options},
    {"crawl", TYPE_MAPPING, "How gently sites are treated.", .fields = crawl_options},
    {"dismiss", TYPE_TARGET, "What to click whenever it turns up, such as a cookie banner's button."},
    {"login_lasts", TYPE_DURATION, "How long the login is kept for later runs."},
    {0},
};

const struct option frame_keys[] = {
    [KEY_BEFORE] = {"before", TYPE_STEPS, "What each test does first."},
    [KEY_AFTER] = {"after", TYPE_STEPS, "What each test does last, even if it has failed."},
    [KEY_LOGIN] = {"login", TYPE_SCRIPT,
                   "A playbook that is run once; each test starts with its cookies and storage. Or `none`."},
    [KEY_LOGIN_CHECK] = {"login_check", TYPE_STEPS,
                         "Steps that prove a kept login, which is made again if they fail."},
    [KEY_DATA] = {"data", TYPE_ROWS, "Rows, for each of which every test runs once, with ${row.column}.",
                  OPTION_CREDENTIALS},
    {0},
};

const struct option test_keys[] = {
    {"name", TYPE_SCRIPT, "What reports call the test.", OPTION_REQUIRED},
    {"tags", TYPE_SCRIPT, "Tags besides those of the playbook.", OPTION_LIST | OPTION_MAY_BE_EMPTY,
     .complain = tag_complaint},
    {"skip", TYPE_SCRIPT, "`true`, or a reason: the test is reported as skipped, and not run."},
    {"login", TYPE_CHOICE, "`none` to start signed out, or `fresh` for a login of its own.",
     .choices = (const char *const[]){"none", "fresh", NULL}},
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
    {"folder", TYPE_PATH, "A folder whose files are served."},
    {"command", TYPE_SCRIPT,
     "Or a shell command, which is started in this file's folder and stopped after the run."},
    {"url", TYPE_TEXT, "Where the command's server answers once it is up.", .complain = address_complaint},
    {"timeout", TYPE_DURATION, "How long that may take; 60s by default."},
    {0},
};

const struct option server_keys[] = {
    {"server", TYPE_MAPPING, "A site to serve during the run, which gives the default `base_url`.",
     .fields = folder_keys},
    {0},
};

const struct option environments_keys[] = {
    {"environments", TYPE_DICTIONARY,
     "Sets of these same keys, by name. --env picks one, which wins over every playbook.",
     .each = &(const struct option){.type = TYPE_DATA}},
    {0},
};

GPtrArray *playbook_keys(void)
{
    return options_of_lists((const struct option *[]){naming_keys, tag_keys, variable_keys, setting_keys,
                                                      frame_keys, body_keys, NULL},
                            IN_PLAYBOOK);
}

GPtrArray *environment_keys(void)
{
    return options_of_lists(
        (const struct option *[]){tag_keys, variable_keys, setting_keys, frame_keys, server_keys, NULL},
        IN_PLAYBOOK);
}

GPtrArray *project_keys(void)
{
    GPtrArray *keys = environment_keys();

    options_add(keys, environments_keys, IN_PLAYBOOK);
    return keys;
}

json_t *default_settings(void)
{
    g_autoptr(GPtrArray) keys = options_of_list(setting_keys, IN_PLAYBOOK);
    json_t *settings = json_pack("{s:{}}", "browser");

    options_add_fallbacks(keys, settings);
    return settings;
}
