#include "transport/extension/extension.h"

#include <unistd.h>

#include "transport/extension/bundle.h"
#include "transport/extension/door.h"
#include "transport/extension/pairing.h"

/* The extension looks for a runner twice a second. */
#define KNOCK_MS 10000

struct reply *relay_ask(struct driver *driver, const char *method, json_t *params)
{
    return cdp_ask(cdp_of(driver), (struct call){NULL, method, params});
}

static void extension_close(struct driver *driver)
{
    GHashTable *held = extension_of(driver)->held;
    json_t *intercepted = extension_of(driver)->intercepted, *rules = extension_of(driver)->rules;

    cdp_operations.close(driver);
    g_clear_pointer(&held, g_hash_table_unref);
    json_decref(intercepted);
    json_decref(rules);
}

static bool can_make(const struct context_setup *setup, struct failure *failure)
{
    const char *refused = json_array_size(json_object_get(setup->emulation, "permissions"))
                              ? "`permissions` and `geolocation` need"
                          : member_flag(setup->emulation, "ignore_https_errors")
                              ? "`ignore_https_errors` needs"
                          : setup->attended ? "recording needs"
                                            : NULL;

    return !refused || fail(failure, "unsupported",
                            "%s more than an extension may do\nleave `--connect extension` out", refused);
}

static char *extension_context_create(struct driver *driver, const struct context_setup *setup,
                                      const struct deadline *deadline, struct failure *failure)
{
    json_auto_t *emulation = json_deep_copy(setup->emulation);
    struct context_setup relayed = *setup;

    /* The extension parks a tab itself, and the person's windows keep their size. */
    relayed.quiet = false;
    relayed.emulation = emulation;
    if (setup->window)
        json_object_del(emulation, "width");
    char *handle = can_make(setup, failure) ? cdp_context_create(driver, &relayed, deadline, failure) : NULL;
    if (handle && setup->window)
        cdp_tell(cdp_of(driver), NULL, "Relay.useWindow",
                 json_pack("{ss ss}", "browserContextId", handle, "window", setup->window));
    return handle;
}

static gboolean is_in_context(void *handle G_GNUC_UNUSED, void *tab, void *context)
{
    return strcmp(((struct held_tab *)tab)->context, context) == 0;
}

static void forget_context(void *data, const struct reply *reply G_GNUC_UNUSED)
{
    g_autofree struct tab_reference *context = data;
    struct extension *extension = extension_of(&context->cdp->driver);

    if (extension->cdp.client.lost)
        return;
    json_object_del(extension->intercepted, context->tab);
    g_hash_table_foreach_remove(extension->held, is_in_context, context->tab);
    reply_release(renew_rules(extension));
}

/* Its rules hold until its tabs have closed. */
static struct reply *extension_context_close(struct driver *driver, const char *context)
{
    struct cdp *cdp = cdp_of(driver);

    g_hash_table_remove(cdp->contexts, context);
    return cdp_ask(cdp, (struct call){NULL, "Target.disposeBrowserContext",
                                      json_pack("{ss}", "browserContextId", context), .then = forget_context,
                                      .data = tab_reference_new(cdp, context)});
}

static bool extension_tab_raise(struct driver *driver, const char *tab, const struct deadline *deadline,
                                struct failure *failure)
{
    return reply_finish(relay_ask(driver, "Target.activateTarget", json_pack("{ss}", "targetId", tab)),
                        deadline, failure);
}

static struct reply *extension_tabs_list(struct driver *driver)
{
    return relay_ask(driver, "Relay.listTabs", NULL);
}

static struct reply *extension_tab_borrow(struct driver *driver, const char *context, const char *tab)
{
    json_t *params = json_pack("{ss ss}", "browserContextId", context, "targetId", tab);

    return cdp_ask(cdp_of(driver), (struct call){NULL, "Relay.borrowTab", params, NULL, "unsupported"});
}

static void replace_operations(struct driver_operations *operations)
{
    operations->close = extension_close;
    operations->context_create = extension_context_create;
    operations->context_close = extension_context_close;
    operations->context_intercept = extension_context_intercept;
    operations->request_continue = extension_request_continue;
    operations->request_fail = extension_request_fail;
    operations->request_answer = extension_request_answer;
    operations->tabs_list = extension_tabs_list;
    operations->tab_borrow = extension_tab_borrow;
    operations->tab_confine = extension_tab_confine;
    operations->tab_raise = extension_tab_raise;
    operations->visit_origin = extension_visit_origin;
    operations->download = extension_download;
    operations->download_stop = extension_download_stop;
    operations->download_asking = extension_download_asking;
    operations->download_fetch = extension_download_fetch;
}

static bool take_hello(struct driver *driver, const json_t *hello, struct failure *failure)
{
    g_autofree char *folder = g_get_current_dir();

    if (!member_is(hello, "version", bundle_version()))
        return fail(
            failure, "no_browser",
            "the browser runs version %s of the extension, and this callsheet needs %s\nrun `callsheet "
            "extension DIR` again, and press the extension's reload button at chrome://extensions",
            member_text_or(hello, "version", "?"), bundle_version());
    if (member_flag(hello, "stopped"))
        return fail(failure, "no_browser", "callsheet has been stopped in the browser\n" HOW_TO_RESUME);
    driver->extension_version = bundle_version();
    driver->version = g_strdup(member_text_or(hello, "browser", ""));
    driver->user_agent = g_strdup(member_text_or(hello, "user_agent", ""));
    cdp_tell(cdp_of(driver), NULL, "Relay.introduce",
             json_pack("{si so}", "pid", getpid(), "folder", json_text(folder)));
    return true;
}

struct driver *extension_open(int port, const struct driver_events *events, void *listener,
                              const struct deadline *deadline, struct failure *failure)
{
    g_autofree char *key = pairing_key(false, failure);
    const struct deadline knock = deadline_within(deadline, KNOCK_MS);
    json_auto_t *hello = NULL;

    if (!key)
        return NULL;
    struct extension *extension = g_new(struct extension, 1);
    *extension =
        (struct extension){.operations = cdp_operations,
                           .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, held_tab_free),
                           .intercepted = json_object(),
                           .rules = json_array()};
    struct cdp *cdp = &extension->cdp;
    struct driver *driver = &cdp->driver;
    struct channel_listener ends = cdp_begin(cdp, events, listener);

    replace_operations(&extension->operations);
    driver->operations = &extension->operations;
    driver->connected = driver->has_screen = driver->shares_profile = cdp->hides_tabs = true;
    driver->apart.gate = driver->apart.downloads = true;
    cdp->client.listener.wants = extension_wants_message;
    cdp->client.listener.event = extension_handle_event;
    cdp->client.channel = door_open(port, key, &ends, &hello, &knock, failure);
    if (cdp->client.channel && take_hello(driver, hello, failure))
        return driver;
    extension_close(driver);
    return NULL;
}
