#include "browser/windows.h"

#include "browser/context.h"
#include "browser/tabs.h"
#include "browser/worker_limits.h"

/* A window that has gone stays in the list, with no number, so that a waiting step may still look at it. */
struct window *context_window(const struct context *context, int64_t id)
{
    for (unsigned index = 0; id && index < context->windows->len; index++)
        if (((struct window *)context->windows->pdata[index])->id == id)
            return context->windows->pdata[index];
    return NULL;
}

static struct window *window_new(struct context *context)
{
    struct window *window = g_new0(struct window, 1);

    g_ptr_array_add(context->windows, window);
    return window;
}

struct window *window_of_person(struct context *context, const char *handle, bool is_normal)
{
    for (unsigned index = 0; index < context->windows->len; index++)
        if (g_strcmp0(((struct window *)context->windows->pdata[index])->persons, handle) == 0)
            return context->windows->pdata[index];
    struct window *window = window_new(context);
    *window =
        (struct window){++context->last_window_id, .persons = g_strdup(handle), .is_special = !is_normal};
    return window;
}

bool window_prepare(struct context *context, struct window *window, const struct deadline *deadline,
                    struct failure *failure)
{
    return !window->persons || window->own_handle || context_branch(context, window, deadline, failure);
}

unsigned window_tab_count(const struct context *context, const struct window *window)
{
    unsigned count = 0;

    for (unsigned index = 0; index < context->tabs->len; index++)
        count += ((struct tab *)context->tabs->pdata[index])->window == window;
    return count;
}

void window_add_tab(struct window *window, struct tab *tab, bool active)
{
    if (!window->id)
        window->id = ++tab->context->last_window_id;
    tab->id = ++tab->context->last_tab_id;
    tab->window = window;
    if (active)
        window->active = tab;
}

static void retire(struct context *context, struct window *window)
{
    if (window->own_handle)
        reply_release(context_end_handle(context, window->own_handle));
    g_free(window->own_handle);
    g_free(window->persons);
    *window = (struct window){0};
}

void window_remove_tab(struct tab *tab)
{
    struct context *context = tab->context;
    struct window *window = g_steal_pointer(&tab->window);

    if (window && window->active == tab) {
        window->active = NULL;
        for (unsigned index = 0; index < context->tabs->len; index++)
            if (((struct tab *)context->tabs->pdata[index])->window == window &&
                (!window->active || window->active != tab->opener))
                window->active = context->tabs->pdata[index];
    }
    if (window && !window->persons && !window_tab_count(context, window))
        retire(context, window);
}

void windows_clear(struct context *context)
{
    while (context->windows->len) {
        g_autofree struct window *window =
            g_ptr_array_steal_index(context->windows, context->windows->len - 1);

        retire(context, window);
    }
}

static struct window *ordinary_window(struct context *context)
{
    for (unsigned index = context->windows->len; index-- > 0;) {
        struct window *window = context->windows->pdata[index];

        if (window->id && !window->worker_owned && !window->persons)
            return window;
    }
    return window_new(context);
}

struct tab *window_open_tab(struct context *context, struct window *window, bool worker,
                            const struct deadline *deadline, struct failure *failure)
{
    const struct driver *driver = context->browser->driver;

    window = window ?: ordinary_window(context);
    struct tab *tab = window_prepare(context, window, deadline, failure)
                          ? tab_open(context, window, deadline, failure)
                          : NULL;
    if (!tab)
        return NULL;
    /* In a quiet window a parked tab is the one in front. */
    bool is_quiet = driver->has_screen && (driver->connected || window->own_handle);
    window_add_tab(window, tab, !window->id && !is_quiet);
    tab->worker = worker;
    return tab;
}

struct tab *window_open_for_workers(struct context *context, const struct deadline *deadline,
                                    struct failure *failure)
{
    if (!workers_may_have_new_window(context, failure))
        return NULL;
    struct window *window = window_new(context);
    window->worker_owned = true;
    bool placed = !context->browser->driver->has_screen || context_branch(context, window, deadline, failure);
    struct tab *tab = placed ? window_open_tab(context, window, true, deadline, failure) : NULL;
    if (!tab) {
        retire(context, window);
        fail(failure, "create_worker_window_failed", "%s", failure->message);
    }
    return tab;
}

bool tab_bring_forward(struct tab *tab, const struct deadline *deadline, struct failure *failure)
{
    struct browser *browser = tab->context->browser;

    if (browser->driver->has_screen && !DRIVE(browser, tab_raise, tab->handle, deadline, failure))
        return fail(failure, "focus_tab_failed", "%s", failure->message);
    if (!tab->window)
        return fail(failure, "focus_tab_failed", "the tab has been closed");
    tab->window->active = tab;
    return true;
}

unsigned tab_index(const struct tab *tab)
{
    unsigned place = 0;

    for (struct tab **other = (struct tab **)tab->context->tabs->pdata; *other != tab; other++)
        place += (*other)->window == tab->window;
    return place;
}
