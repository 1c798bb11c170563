/* Starting a Chromium. */
#include <sys/socket.h>
#include <unistd.h>

#include "transport/cdp/cdp.h"
#include "transport/process.h"
#include "transport/programs.h"

static const char *const standing_flags[] = {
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
     /* Each context has a window, whose address bar would load two pages of its own. */
     "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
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
    NULL,
};

/*
 * A flag can be given once. The network's own process has no sandbox on Linux, and only costs messages. A
 * screenshot is copied from the next frame that is drawn, where it would otherwise wait for one more.
 */
#define FEATURES "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface"
/* A speculation rule's prefetch cannot be held, and has no switch: this leaves it no room to start. */
#define GATED_FEATURES                                                                                       \
    FEATURES ",PrefetchMultipleActiveSetSizeLimitForBase:prefetch_multiple_active_set_size_limit_for_base_"  \
             "value/0"

static void add_flags(GStrvBuilder *arguments, const struct browser_choice *choice)
{
    g_strv_builder_addv(arguments, (const char **)standing_flags);
    if (!choice->headed)
        g_strv_builder_addv(arguments, (const char **)headless_flags);
    if (choice->gated)
        g_strv_builder_addv(arguments, (const char **)gated_flags);
    g_strv_builder_add(arguments, choice->gated ? GATED_FEATURES : FEATURES);
}

json_t *chromium_flags_for_grid(const struct browser_choice *choice)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    json_t *list = json_array();

    add_flags(builder, choice);
    g_auto(GStrv) flags = g_strv_builder_end(builder);
    for (char **flag = flags; *flag; flag++)
        json_array_append_new(list, json_string(*flag));
    return list;
}

static char **arguments_for(const char *program, const struct browser_choice *choice, const char *folder)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *profile = g_strconcat("--user-data-dir=", folder, "/profile", NULL);

    g_strv_builder_add_many(arguments, program, profile, "--remote-debugging-pipe", "--no-startup-window",
                            NULL);
    add_flags(arguments, choice);
    /* More processes than cores only take time to start, and crowd one another out of the caches. */
    g_autofree char *limit = g_strdup_printf("--renderer-process-limit=%u", g_get_num_processors());
    if (choice->crowded)
        g_strv_builder_add(arguments, limit);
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

bool chromium_launch(struct cdp *cdp, const struct browser_choice *choice,
                     const struct channel_listener *listener, char **program, struct failure *failure)
{
    int ends[2];

    *program = program_find(choice, failure);
    if (!*program)
        return false;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return fail(failure, "no_resources", "no pipe can be made for the browser: %s", g_strerror(errno));
    g_autofree char *folder = scratch_folder_new(failure);
    if (folder) {
        g_auto(GStrv) arguments = arguments_for(*program, choice, folder);
        g_auto(GStrv) environment = environment_for(folder);

        cdp->process = process_start(
            &(struct process_setup){arguments, environment, folder, ends[1], .unattended = !choice->headed},
            failure);
    }
    close(ends[1]);
    if (!cdp->process) {
        close(ends[0]);
        return false;
    }
    cdp->client.channel = pipe_open(ends[0], listener, failure);
    return cdp->client.channel != NULL;
}
