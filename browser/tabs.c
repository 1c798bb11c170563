#include "browser/tabs.h"

#include "browser/browser.h"
#include "browser/context.h"
#include "browser/enforcement.h"
#include "browser/frames.h"
#include "browser/navigation.h"
#include "browser/requests.h"
#include "browser/windows.h"

#define POPUP_START_MS 2000
#define ARRIVAL_MS 5000
#define MOST_TABS 100
#define MOST_DEPARTED 16

struct tab *tab_hold(struct tab *tab)
{
    return g_rc_box_acquire(tab);
}

static void clear_tab(void *data)
{
    struct tab *tab = data;

    tab_release(tab->opener);
    failure_clear(&tab->life.reason);
    failure_clear(&tab->trouble.reason);
    g_hash_table_unref(tab->requests);
    json_decref(tab->arrived_scripts);
    json_decref(tab->policy);
    json_decref(tab->overlay);
    g_free(tab->name);
    g_free(tab->load_error);
    g_free(tab->setback.cause);
    g_free(tab->url);
    g_free(tab->handle);
}

void tab_release(struct tab *tab)
{
    if (tab)
        g_rc_box_release_full(tab, clear_tab);
}

void tab_release_at(struct tab **tab)
{
    tab_release(*tab);
}

GPtrArray *context_tabs(const struct context *context)
{
    GPtrArray *tabs = g_ptr_array_new_with_free_func((GDestroyNotify)tab_release);

    for (unsigned index = 0; index < context->tabs->len; index++)
        if (((struct tab *)context->tabs->pdata[index])->id)
            g_ptr_array_add(tabs, tab_hold(context->tabs->pdata[index]));
    return tabs;
}

struct tab *context_tab(const struct context *context, int64_t id)
{
    for (unsigned index = 0; id && index < context->tabs->len; index++)
        if (((struct tab *)context->tabs->pdata[index])->id == id)
            return context->tabs->pdata[index];
    return NULL;
}

bool tab_descends_from(const struct tab *tab, const struct tab *ancestor)
{
    while (tab && tab != ancestor)
        tab = tab->opener;
    return tab != NULL;
}

struct tab *tab_of_frame(const struct browser *browser, const char *frame)
{
    struct tab *tab = browser_tab(browser, frame);
    GHashTableIter contexts;
    const struct context *context;

    g_hash_table_iter_init(&contexts, browser->contexts);
    while (!tab && g_hash_table_iter_next(&contexts, NULL, (void **)&context))
        for (const GList *link = context->departed.head; link && !tab; link = link->next)
            tab = g_strcmp0(((struct tab *)link->data)->handle, frame) == 0 ? link->data : NULL;
    return tab;
}

static struct tab *add_tab(struct context *context, const char *handle)
{
    struct tab *tab = g_rc_box_new(struct tab);

    *tab = (struct tab){
        .handle = g_strdup(handle),
        .context = context,
        .policy = json_incref(context->default_policy),
        .life.parent = &context->life,
        .trouble.parent = &tab->life,
        .url = g_strdup("about:blank"),
        .requests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, request_free),
        .arrived_scripts = json_array(),
    };
    tab->main = frame_add(tab, NULL, handle);
    g_ptr_array_add(context->tabs, tab);
    return tab;
}

static void adopt_popup(struct tab *popup, struct tab *opener)
{
    popup->opener = tab_hold(opener);
    popup->worker = opener->worker;
    if (opener->window)
        window_add_tab(opener->window, popup, true);
    if (opener->popup == POPUP_ANNOUNCED && !opener->popup_is_blank)
        frame_expect_navigation(popup->main);
    opener->popup = POPUP_OPENED;
    if (popup->context->current == opener)
        popup->context->current = popup;
}

bool on_tab_opened(void *browser, const char *context_handle, const char *handle, const char *opener_handle)
{
    struct context *context = g_hash_table_lookup(((struct browser *)browser)->contexts, context_handle);
    struct tab *opener = browser_tab(browser, opener_handle);

    if (!context || browser_frame(browser, handle))
        return false;
    /* A tab that was opened with Control held names no opener. */
    if (!opener && !context->tabs_being_made)
        opener = context->current;
    if (opener && context->tabs->len >= MOST_TABS) {
        context_note(context, "a popup was closed, because %d tabs were open", MOST_TABS);
        reply_release(DRIVE(context->browser, tab_close, handle));
        return false;
    }
    struct tab *tab = add_tab(context, handle);
    if (opener)
        adopt_popup(tab, opener);
    reply_release(enforcement_confine(tab));
    model_changed();
    return true;
}

/* The page tells of its popup and the browser of the new tab, in either order. */
void on_tab_announced(void *browser, const char *opener, const char *url)
{
    struct tab *tab = browser_tab(browser, opener);

    if (!tab)
        return;
    struct tab *newest = tab->context->tabs->pdata[tab->context->tabs->len - 1];
    tab->popup_is_blank = !g_str_has_prefix(url, "http") && !g_str_has_prefix(url, "blob:");
    if (tab->popup == POPUP_NONE) {
        tab->popup = POPUP_ANNOUNCED;
        tab->popup_until = clock_ms() + POPUP_START_MS;
    } else if (newest->opener == tab && !newest->arrivals && !tab->popup_is_blank) {
        frame_expect_navigation(newest->main);
    }
}

void tab_forget(struct tab *tab)
{
    struct context *context = tab->context;
    struct tab *heir = tab->opener;

    frame_remove(g_steal_pointer(&tab->main));
    g_ptr_array_remove(context->tabs, tab);
    while (heir && !heir->main)
        heir = heir->opener;
    for (unsigned index = context->tabs->len; !heir && index-- > 0;)
        heir = ((struct tab *)context->tabs->pdata[index])->id ? context->tabs->pdata[index] : NULL;
    if (context->current == tab)
        context->current = heir;
    window_remove_tab(tab);
    g_queue_push_head(&context->departed, tab);
    if (context->departed.length > MOST_DEPARTED)
        tab_release(g_queue_pop_tail(&context->departed));
    model_changed();
}

void on_tab_closed(void *browser, const char *handle)
{
    struct tab *tab = browser_tab(browser, handle);

    if (tab)
        tab_forget(tab);
}

void on_tab_crashed(void *browser, const char *handle)
{
    struct tab *tab = browser_tab(browser, handle);

    if (tab)
        cancel(&tab->life, "tab_crashed",
               "the page has crashed\nit may have run out of memory; a lower --jobs leaves it more");
}

/* No other tab takes its place, in which the steps would go on unawares. */
void on_tab_lost(void *browser, const char *handle, const char *code, const char *why)
{
    struct tab *tab = browser_tab(browser, handle);

    if (!tab)
        return;
    bool was_current = tab->context->current == tab;
    cancel(&tab->life, code, why);
    /* The step that has opened it may be the test's last. */
    if (was_current && tab->opener)
        cancel(&tab->opener->trouble, code, why);
    tab_forget(tab);
    if (was_current)
        tab->context->current = NULL;
}

/* A tab that was asked for comes even if the time is up, and cannot be closed before it has. */
static struct tab *make_tab(struct context *context, const char *context_handle, const char *borrowed,
                            int64_t until, struct failure *failure)
{
    struct deadline deadline = {MAX(until, clock_ms() + ARRIVAL_MS), &context->life};
    struct tab *tab = NULL;

    context->tabs_being_made++;
    json_auto_t *handle = reply_take(borrowed ? DRIVE(context->browser, tab_borrow, context_handle, borrowed)
                                              : DRIVE(context->browser, tab_create, context_handle),
                                     &deadline, failure);
    while (handle && !(tab = browser_tab(context->browser, json_string_value(handle))) &&
           wait_for_change(&deadline, failure))
        continue;
    context->tabs_being_made--;
    return tab ? tab_hold(tab) : NULL;
}

struct tab *tab_open_unready(struct context *context, const struct window *window,
                             const struct deadline *deadline, struct failure *failure)
{
    auto_tab *tab = make_tab(context, window && window->own_handle ? window->own_handle : context->handle,
                             NULL, deadline->at, failure);

    return tab;
}

struct tab *tab_open(struct context *context, const struct window *window, const struct deadline *deadline,
                     struct failure *failure)
{
    struct tab *opened = tab_open_unready(context, window, deadline, failure);

    if (!opened)
        return NULL;
    auto_tab *tab = tab_hold(opened);
    if (!reply_finish(DRIVE(context->browser, tab_ready, tab->handle), deadline, failure)) {
        reply_release(DRIVE(context->browser, tab_close, tab->handle));
        return NULL;
    }
    return tab->main || fail(failure, "missing_target", "the new tab has been closed") ? tab : NULL;
}

struct tab *tab_borrow(struct context *context, const struct window *window, const char *handle,
                       const struct deadline *deadline, struct failure *failure)
{
    auto_tab *tab = make_tab(context, window->own_handle, handle, deadline->at, failure);

    /* A page that does not answer is for the command to find out about. */
    if (tab && !reply_finish(DRIVE(context->browser, tab_ready, handle), deadline, failure))
        failure_clear(failure);
    return tab && (tab->main || fail(failure, "missing_target", "the tab has been closed")) ? tab : NULL;
}

bool tab_close(struct tab *tab, const struct deadline *deadline, struct failure *failure)
{
    struct browser *browser = tab->context->browser;
    struct deadline even_if_crashed = {deadline->at, &browser->life, "the tab to close"};
    auto_tab *held = tab_hold(tab);

    reply_release(DRIVE(browser, tab_close, tab->handle));
    while (held->main)
        if (!wait_for_change(&even_if_crashed, failure))
            return false;
    return true;
}

json_t *tab_describe(struct tab *tab, const struct deadline *deadline, struct failure *failure)
{
    return reply_take(DRIVE(tab->context->browser, tab_describe, tab->handle), deadline, failure);
}
