#include "transport/programs.h"

#include "transport/process.h"

/* In order of preference. A headless shell runs a suite about three times as fast as a full browser. */
static const struct {
    const char *name, *program;
} known_programs[] = {
    {NULL, "chromium-headless-shell"},
    {NULL, "chrome-headless-shell"},
    {"chromium", "chromium"},
    {"chromium", "chromium-browser"},
    {"chrome", "google-chrome"},
    {"chrome", "google-chrome-stable"},
    {"edge", "microsoft-edge"},
    {"edge", "microsoft-edge-stable"},
    {"firefox", "firefox-esr"},
    {"firefox", "firefox"},
    {"zen", "zen-browser"},
    {"zen", "zen"},
    {"zen", "zen-bin"},
};

static bool is_firefox(const char *name)
{
    return name &&
           g_regex_match_simple("(firefox[^/]*|(^|[/.])zen([-._][^/]*)?)$", name, G_REGEX_CASELESS, 0);
}

static const char *name_chosen(const struct browser_choice *choice)
{
    const char *from_environment = g_getenv("CALLSHEET_BROWSER");

    return choice->browser ?: from_environment && *from_environment ? from_environment : NULL;
}

bool choice_is_firefox(const struct browser_choice *choice)
{
    return !choice->connect && is_firefox(name_chosen(choice));
}

/* A Firefox is used only when it is named, since it draws and behaves otherwise. */
static char *find_known(const char *name, bool headed)
{
    for (size_t index = 0; index < G_N_ELEMENTS(known_programs); index++) {
        const char *family = known_programs[index].name, *program = known_programs[index].program;

        if (name ? g_strcmp0(name, family) != 0 : (headed && !family) || is_firefox(family))
            continue;
        /* cron's PATH may lack even this. */
        g_autofree char *usual = g_build_filename("/usr/bin", program, NULL);
        char *path = g_find_program_in_path(program) ?: g_find_program_in_path(usual);
        if (path)
            return path;
    }
    return NULL;
}

static char *find_program(const struct browser_choice *choice, struct failure *failure)
{
    const char *name = name_chosen(choice);
    char *path = find_known(name, choice->headed) ?: name ? g_find_program_in_path(name) : NULL;

    if (path)
        return path;
    if (name)
        fail(failure, "no_browser", "the browser \"%s\" was not found, or is not a program", name);
    else
        fail(failure, "no_browser", "no browser was found");
    failure_add_line(
        failure,
        "install one (on Debian: apt-get install %s), or name it with --browser or CALLSHEET_BROWSER",
        is_firefox(name) ? "firefox-esr"
        : choice->headed ? "chromium"
                         : "chromium-headless-shell");
    return NULL;
}

static bool can_show_window(const char *program, struct failure *failure)
{
    if (strstr(program, "headless-shell"))
        return fail(failure, "no_browser", "%s has no window for --headed to show\nadd --browser chromium",
                    program);
    if (!g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
        return fail(
            failure, "no_browser",
            "--headed needs a screen, and DISPLAY is not set\nleave --headed out, or run under xvfb-run");
    return true;
}

char *program_find(const struct browser_choice *choice, struct failure *failure)
{
    g_autofree char *program = find_program(choice, failure);

    return program && (!choice->headed || can_show_window(program, failure)) ? g_steal_pointer(&program)
                                                                             : NULL;
}

bool program_blame(const char *program, const struct process *process, struct failure *failure)
{
    if (!process || failure_is(failure, "interrupted"))
        return false;
    fail(failure, "no_browser", "the browser %s %s", program,
         failure_is(failure, "timeout") ? "did not answer in time" : "ended as soon as it started");
    process_quote_output(process, failure);
    return failure_add_line(failure, "choose another with --browser or CALLSHEET_BROWSER");
}

void program_list_names(GString *names)
{
    for (size_t index = 0; index < G_N_ELEMENTS(known_programs); index++)
        if (known_programs[index].name && !strstr(names->str, known_programs[index].name))
            g_string_append_printf(names, " %s", known_programs[index].name);
}
