/* Finding a Chromium and starting it. */
#include <sys/socket.h>
#include <unistd.h>

#include "transport/cdp/cdp.h"
#include "transport/process.h"

/* In order of preference. A headless shell runs a suite about three times as fast as a full browser. */
static const struct {
    const char *name, *program;
} known_programs[] = {
    {NULL, "chromium-headless-shell"}, {NULL, "chrome-headless-shell"},   {"chromium", "chromium"},
    {"chromium", "chromium-browser"},  {"chrome", "google-chrome"},       {"chrome", "google-chrome-stable"},
    {"edge", "microsoft-edge"},        {"edge", "microsoft-edge-stable"},
};

static const char *const standing_flags[] = {
    "--remote-debugging-pipe",
    "--no-startup-window",
    /* No calls to the vendor, and no questions for a person. */
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-field-trial-config",
    "--disable-search-engine-choice-screen",
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--password-store=basic",
    /* Every tab runs at full speed, and takes input as soon as it has a document. */
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-smooth-scrolling",
    "--allow-pre-commit-input",
    ("--disable-features=RenderDocument,BackForwardCache,PaintHolding,DeferRendererTasksAfterInput,"
     "HttpsUpgrades,"
     "HttpsFirstBalancedModeAutoEnable,Translate,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,"
     "AutofillServerCommunication,PreconnectToSearch,AimEnabled,"
     /* A prerender would begin with a prefetch, which no tab's policy can hold. */
     "Prerender2FallbackPrefetchSpecRules"),
    /* Pictures are the same on every screen, and a container's 64 MB of shared memory is enough. */
    "--force-color-profile=srgb",
    "--disable-dev-shm-usage",
    NULL,
};

static const char *const headless_flags[] = {
    "--headless",
    "--disable-gpu",
    "--hide-scrollbars",
    "--mute-audio",
    /* With no screen, Chromium tells style sheets that there is no mouse either. */
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    NULL,
};

/* WebRTC's UDP would pass by the gate. The shell reads one flag, and the full browser the other. */
static const char *const gated_flags[] = {
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    /* A speculation rule's prefetch cannot be held, and has no switch: this leaves it no room to start. */
    ("--enable-features=PrefetchMultipleActiveSetSizeLimitForBase:"
     "prefetch_multiple_active_set_size_limit_for_base_value/0"),
    NULL,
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

static char **arguments_for(const char *program, const struct browser_choice *choice, const char *folder)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *profile = g_strconcat("--user-data-dir=", folder, "/profile", NULL);

    g_strv_builder_add_many(arguments, program, profile, NULL);
    g_strv_builder_addv(arguments, (const char **)standing_flags);
    if (!choice->headed)
        g_strv_builder_addv(arguments, (const char **)headless_flags);
    if (choice->gated)
        g_strv_builder_addv(arguments, (const char **)gated_flags);
    /* Chromium refuses to start as root with its sandbox on. */
    if (geteuid() == 0)
        g_strv_builder_add(arguments, "--no-sandbox");
    return g_strv_builder_end(arguments);
}

static char **environment_for(const char *folder)
{
    char **environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, true);

    /* In any other locale Chromium mangles file names outside ASCII. */
    return g_environ_setenv(environment, "LC_ALL", "C.UTF-8", true);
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

bool chromium_launch(struct cdp *cdp, const struct browser_choice *choice,
                     const struct channel_listener *listener, char **program, struct failure *failure)
{
    int ends[2];

    *program = find_program(choice, failure);
    if (!*program || (choice->headed && !can_show_window(*program, failure)))
        return false;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return fail(failure, "no_resources", "no pipe can be made for the browser: %s", g_strerror(errno));
    g_autofree char *folder = scratch_folder_new(failure);
    if (folder) {
        g_auto(GStrv) arguments = arguments_for(*program, choice, folder);
        g_auto(GStrv) environment = environment_for(folder);

        cdp->process =
            process_start(&(struct process_setup){arguments, environment, folder, ends[1]}, failure);
    }
    close(ends[1]);
    if (!cdp->process) {
        close(ends[0]);
        return false;
    }
    cdp->client.channel = pipe_open(ends[0], listener, failure);
    return cdp->client.channel != NULL;
}
