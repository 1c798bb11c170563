#include "transport/programs.h"

/* In order of preference. A headless shell runs a suite about three times as fast as a full browser. */
static const struct {
    const char *name, *program;
} known_programs[] = {
    {NULL, "chromium-headless-shell"}, {NULL, "chrome-headless-shell"},   {"chromium", "chromium"},
    {"chromium", "chromium-browser"},  {"chrome", "google-chrome"},       {"chrome", "google-chrome-stable"},
    {"edge", "microsoft-edge"},        {"edge", "microsoft-edge-stable"},
};

static char *find_known(const char *name, bool headed)
{
    for (size_t index = 0; index < G_N_ELEMENTS(known_programs); index++) {
        const char *family = known_programs[index].name, *program = known_programs[index].program;

        if (name ? g_strcmp0(name, family) != 0 : headed && !family)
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
    const char *from_environment = g_getenv("CALLSHEET_BROWSER");
    const char *name = choice->browser ?: from_environment && *from_environment ? from_environment : NULL;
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
        choice->headed ? "chromium" : "chromium-headless-shell");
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
