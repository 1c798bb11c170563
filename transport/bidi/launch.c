/* Starting a Firefox, in a profile of its own. */
#include <unistd.h>

#include "base/embed.h"
#include "transport/bidi/bidi.h"
#include "transport/process.h"

#define LOOK_AGAIN_MS 10
#define PREFERENCE(name, value) "user_pref(\"" name "\", " #value ");\n"
/* Firefox's sums of coarse (1), fine (2) and able to hover (4). */
#define POINTER(kind)                                                                                        \
    PREFERENCE("ui.primaryPointerCapabilities", kind) PREFERENCE("ui.allPointerCapabilities", kind)

EMBED(standing_preferences, "transport/bidi/standing.prefs");

static const char headless_preferences[] =
    PREFERENCE("layout.testing.scrollbars.always-hidden", true) PREFERENCE("media.volume_scale", "0.0");

/* Nothing may pass by the gate: not loopback, not UDP, and not a connection made on a guess. */
static const char *const gated_preferences[] = {
    PREFERENCE("network.proxy.allow_hijacking_localhost", true),
    PREFERENCE("network.proxy.testing_localhost_is_secure_when_hijacked", true),
    PREFERENCE("network.proxy.failover_direct", false),
    PREFERENCE("network.proxy.allow_bypass", false),
    PREFERENCE("media.peerconnection.ice.proxy_only", true),
    PREFERENCE("network.webtransport.enabled", false),
    PREFERENCE("network.http.http3.enable", false),
    PREFERENCE("network.http.speculative-parallel-limit", 0),
    PREFERENCE("network.dns.disablePrefetch", true),
    PREFERENCE("network.preconnect", false),
    PREFERENCE("network.prefetch-next", false),
};

static const char *const mobile_preferences[] = {
    POINTER(1),
    PREFERENCE("dom.w3c_touch_events.enabled", 1),
    PREFERENCE("dom.w3c_touch_events.legacy_apis.enabled", true),
    PREFERENCE("dom.maxtouchpoints.testing.value", 5),
    PREFERENCE("dom.meta-viewport.enabled", true),
};

static const struct {
    const char *name, *preferences;
} permissions[] = {
    {"geolocation", PREFERENCE("permissions.default.geo", 1)},
    {"notifications", PREFERENCE("permissions.default.desktop-notification", 1)},
    {"clipboard", PREFERENCE("dom.events.testing.asyncClipboard", true)},
    {"clipboard-read", PREFERENCE("dom.events.testing.asyncClipboard", true)},
    {"clipboard-write", PREFERENCE("dom.events.testing.asyncClipboard", true)},
    {"camera", PREFERENCE("permissions.default.camera", 1)},
    {"microphone", PREFERENCE("permissions.default.microphone", 1)},
    {"midi", PREFERENCE("permissions.default.midi", 1) PREFERENCE("dom.webmidi.gated", false)},
};

static void append_all(GString *text, const char *const *lines, size_t count)
{
    for (size_t index = 0; index < count; index++)
        g_string_append(text, lines[index]);
}

/* The protocol has no command for these, so they hold for the whole browser, from its start. */
char *firefox_traits(const json_t *emulation)
{
    GString *text = g_string_new(member_is(emulation, "color_scheme", "dark")
                                     ? PREFERENCE("layout.css.prefers-color-scheme.content-override", 0)
                                     : PREFERENCE("layout.css.prefers-color-scheme.content-override", 1));

    if (member_flag(emulation, "mobile"))
        append_all(text, mobile_preferences, G_N_ELEMENTS(mobile_preferences));
    else
        g_string_append(text, POINTER(6));
    for (size_t index = 0; index < G_N_ELEMENTS(permissions); index++)
        if (list_has_text(json_object_get(emulation, "permissions"), permissions[index].name))
            g_string_append(text, permissions[index].preferences);
    return g_string_free(text, false);
}

static bool write_profile(const struct bidi *bidi, const struct browser_choice *choice, const char *folder,
                          struct failure *failure)
{
    g_autoptr(GString) text = g_string_append(g_string_new(standing_preferences), bidi->traits);
    g_autofree char *path = g_build_filename(folder, "user.js", NULL);
    g_autoptr(GError) error = NULL;

    if (!choice->headed)
        g_string_append(text, headless_preferences);
    if (choice->gated)
        append_all(text, gated_preferences, G_N_ELEMENTS(gated_preferences));
    return g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error) ||
           fail(failure, "no_resources", "the browser's profile cannot be written: %s", error->message);
}

static char **environment_for(const char *folder)
{
    /* For the gate's sake loopback may be sent to proxies, which is not meant for the system's. */
    g_autofree char *unproxied =
        g_strconcat("localhost,127.0.0.1,::1,", g_getenv("no_proxy") ?: g_getenv("NO_PROXY"), NULL);
    const char *const settings[][2] = {
        {"TMPDIR", folder},
        {"MOZ_APP_DATA", folder},
        {"MOZ_LOCAL_APP_DATA", folder},
        {"LC_ALL", "C.UTF-8"},
        {"no_proxy", unproxied},
        /* The reporter would leave a helper behind, in a session of its own. */
        {"MOZ_CRASHREPORTER_DISABLE", "1"},
        /* Without it, services.settings.server is ignored. */
        {"MOZ_REMOTE_SETTINGS_DEVTOOLS", "1"},
    };
    char **environment = g_get_environ();

    for (size_t index = 0; index < G_N_ELEMENTS(settings); index++)
        environment = g_environ_setenv(environment, settings[index][0], settings[index][1], true);
    return environment;
}

/* Firefox takes no pipe, and tells of its port in a file. */
static char *await_address(const struct process *process, const char *folder, const struct deadline *deadline,
                           struct failure *failure)
{
    g_autofree char *path = g_build_filename(folder, "WebDriverBiDiServer.json", NULL);
    int status;

    while (!process_has_ended(process, &status)) {
        json_auto_t *server = json_load_file(path, 0, NULL);

        if (server)
            return g_strdup_printf("ws://127.0.0.1:%d/session", (int)member_integer(server, "ws_port"));
        if (!deadline_left_ms(deadline))
            fail(failure, "timeout", "timed out");
        if (failure->code || !wait_out(LOOK_AGAIN_MS, deadline, failure))
            return NULL;
    }
    fail(failure, "browser_lost", "it has ended");
    return NULL;
}

char *firefox_launch(struct bidi *bidi, const char *program, const struct browser_choice *choice,
                     const struct deadline *deadline, struct failure *failure)
{
    g_autofree char *folder = scratch_folder_new(failure);

    if (!folder)
        return NULL;
    if (!write_profile(bidi, choice, folder, failure)) {
        rmdir(folder);
        return NULL;
    }
    const char *arguments[] = {program,
                               "--no-remote",
                               "--profile",
                               folder,
                               "--remote-debugging-port",
                               "0",
                               "about:blank",
                               choice->headed ? NULL : "--headless",
                               NULL};
    g_auto(GStrv) environment = environment_for(folder);
    bidi->process = process_start(
        &(struct process_setup){(char **)arguments, environment, folder, .unattended = !choice->headed},
        failure);
    return bidi->process ? await_address(bidi->process, folder, deadline, failure) : NULL;
}
