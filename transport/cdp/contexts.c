/* Making and ending contexts. */
#include "transport/cdp/remote.h"

/* Nothing listens there. */
#define NO_PROXY_PORT 1

static void clear_context(void *data)
{
    struct cdp_context *context = data;

    json_decref(context->page_scripts);
    json_decref(context->emulation);
}

void cdp_context_release(void *context)
{
    g_rc_box_release_full(context, clear_context);
}

json_t *cdp_context_params(const struct context_setup *setup)
{
    /* Should callsheet die, a browser that it was only connected to closes the context itself. */
    json_t *params = json_pack("{sb}", "disposeOnDetach", true);

    if (!setup->gate_port && !setup->reachable)
        return params;
    /* A later rule wins over an earlier one. */
    g_autoptr(GString) direct = g_string_new("<-loopback>");
    for (size_t index = 0; index < json_array_size(setup->reachable); index++)
        g_string_append_printf(direct, ";%s", item_text(setup->reachable, index));
    json_object_set_new(params, "proxyServer",
                        json_sprintf("socks5://127.0.0.1:%d", setup->gate_port ?: NO_PROXY_PORT));
    json_object_set_new(params, "proxyBypassList", json_string(direct->str));
    return params;
}

json_t *cdp_quiet_tab_params(const struct cdp *cdp, const char *context)
{
    json_t *params = json_pack("{ss ss}", "url", "about:blank", "browserContextId", context);

    if (cdp->driver.has_screen)
        json_object_update_new(params, json_pack("{sb sb ss}", "newWindow", true, "background", true,
                                                 "windowState", "minimized"));
    return params;
}

/*
 * A click in a window's active tab takes the focus, and one in a tab behind it does not. So a blank tab is
 * parked in front, before the context is known as ours, and is never adopted.
 */
static bool park_a_tab(struct cdp *cdp, const char *context, const struct deadline *deadline,
                       struct failure *failure)
{
    json_t *params = cdp_quiet_tab_params(cdp, context);

    return reply_finish(cdp_ask(cdp, (struct call){NULL, "Target.createTarget", params}), deadline, failure);
}

char *cdp_context_create(struct driver *driver, const struct context_setup *setup,
                         const struct deadline *deadline, struct failure *failure)
{
    struct cdp *cdp = cdp_of(driver);
    json_auto_t *made = reply_take(
        cdp_ask(cdp, (struct call){NULL, "Target.createBrowserContext", cdp_context_params(setup)}), deadline,
        failure);

    if (!made)
        return NULL;
    const char *handle = member_text_or(made, "browserContextId", "");
    bool parks = setup->quiet && driver->has_screen;
    if (parks && !park_a_tab(cdp, handle, deadline, failure))
        return NULL;
    struct cdp_context *context = g_rc_box_new0(struct cdp_context);
    *context = (struct cdp_context){json_deep_copy(setup->page_scripts),
                                    json_deep_copy(setup->emulation),
                                    setup->library_script,
                                    setup->gate_port || setup->reachable,
                                    parks,
                                    setup->attended,
                                    setup->tells_of_workers};
    g_hash_table_insert(cdp->contexts, g_strdup(handle), context);
    const char *folder =
        setup->download_folder && driver->apart.files ? cdp->remote->folder : setup->download_folder;
    cdp_tell(cdp, NULL, "Browser.setDownloadBehavior",
             json_pack("{ss ss ss* sb}", "browserContextId", handle, "behavior",
                       folder ? "allowAndName" : "deny", "downloadPath", folder, "eventsEnabled", true));
    if (reply_finish(cdp_grant_permissions(cdp, handle, setup->emulation), deadline, failure))
        return g_strdup(handle);
    reply_release(cdp_context_close(driver, handle));
    return NULL;
}

struct reply *cdp_context_close(struct driver *driver, const char *context)
{
    struct cdp *cdp = cdp_of(driver);

    cdp_forget_workers(cdp, context);
    g_hash_table_remove(cdp->contexts, context);
    return cdp_ask(cdp, (struct call){NULL, "Target.disposeBrowserContext",
                                      json_pack("{ss}", "browserContextId", context)});
}
