#include "browser/interception.h"

#include "browser/browser.h"
#include "browser/enforcement.h"
#include "browser/headers.h"
#include "browser/hosts.h"
#include "browser/mocks.h"
#include "browser/tabs.h"

/* The news of a frame comes from its page, and can be later than that of its first request. */
static struct tab *tab_making(const struct browser *browser, const struct held_request *request)
{
    struct tab *tab = tab_of_frame(browser, request->frame);
    GHashTableIter frames;
    const struct frame *frame;

    g_hash_table_iter_init(&frames, browser->frames);
    while (!tab && request->request && g_hash_table_iter_next(&frames, NULL, (void **)&frame))
        if (!frame->parent && g_hash_table_contains(frame->tab->requests, request->request))
            tab = frame->tab;
    return tab;
}

static bool has_tab_policy(const struct context *context)
{
    for (unsigned index = 0; index < context->tabs->len; index++)
        if (((struct tab *)context->tabs->pdata[index])->policy)
            return true;
    return false;
}

/*
 * A request of no known tab has to suit every tab that it could be for. A playbook's own policy is left to
 * its gate, and in someone else's browser such a request is most likely theirs.
 */
static bool admits_stray(const struct browser *browser, const struct held_request *request)
{
    GHashTableIter contexts;
    const char *handle;
    struct context *context;

    g_hash_table_iter_init(&contexts, browser->contexts);
    while (g_hash_table_iter_next(&contexts, (void **)&handle, (void **)&context)) {
        bool could_be =
            request->context ? strcmp(request->context, handle) == 0 : !browser->driver->connected;

        if (could_be && has_tab_policy(context) && !policy_lets_request(context, NULL, request->url))
            return false;
    }
    return true;
}

/* Each hop of a redirect is held anew, so they go no further than home. NULL leaves the headers as they are.
 */
static json_t *headers_for(const struct context *context, const struct held_request *request)
{
    g_autofree char *origin = context && context->options.home_headers ? origin_of(request->url) : NULL;

    if (!origin || g_strcmp0(origin, context->options.home) != 0)
        return NULL;
    json_t *headers = json_deep_copy(request->headers) ?: json_object();
    headers_merge(headers, context->options.home_headers);
    return headers;
}

bool on_request_held(void *data, const struct held_request *request)
{
    struct browser *browser = data;
    struct tab *tab = tab_making(browser, request);

    if (!tab && !request->looked_up)
        return false;
    struct context *context =
        tab ? tab->context : g_hash_table_lookup(browser->contexts, request->context ?: "");
    if (context && request->asset &&
        list_has_text(json_object_get(context->options.crawl, "skip"), request->asset)) {
        DRIVE(browser, request_fail, request->hold, true);
        return true;
    }
    /* A mock makes no connection, so no policy has anything against it. */
    if (context && mock_take(context, request))
        return true;
    json_auto_t *headers = headers_for(context, request);
    if (tab ? policy_lets_request(context, tab, request->url) : admits_stray(browser, request))
        DRIVE(browser, request_continue, request->hold, headers);
    else
        DRIVE(browser, request_fail, request->hold, true);
    return true;
}

void on_answer_overruled(void *browser, const char *tab_handle, const char *url)
{
    struct tab *tab = browser_tab(browser, tab_handle);
    g_autofree char *message = g_strdup_printf("the site's service worker has taken %s, which this browser "
                                               "then cannot mock\nuse Chromium for this test",
                                               url);

    if (tab)
        cancel(&tab->trouble, "unsupported", message);
}
