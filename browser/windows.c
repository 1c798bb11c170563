#include "browser/windows.h"

#include <inttypes.h>

#include "browser/context.h"
#include "browser/tabs.h"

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

static unsigned count_tabs(const struct context *context, const struct window *window)
{
    unsigned count = 0;

    for (unsigned index = 0; index < context->tabs->len; index++)
        count += ((struct tab *)context->tabs->pdata[index])->window == window;
    return count;
}

json_t *window_worker_tabs(const struct context *context, const struct window *window)
{
    json_t *ids = json_array();

    for (unsigned index = 0; index < context->tabs->len; index++) {
        const struct tab *tab = context->tabs->pdata[index];

        if (tab->worker && (!window || tab->window == window))
            json_array_append_new(ids, json_integer(tab->id));
    }
    return ids;
}

static int count_worker_tabs(const struct context *context, const struct window *window)
{
    json_auto_t *ids = window_worker_tabs(context, window);

    return (int)json_array_size(ids);
}

static int count_worker_windows(const struct context *context)
{
    int count = 0;

    for (unsigned index = 0; index < context->windows->len; index++)
        count += ((struct window *)context->windows->pdata[index])->worker_owned;
    return count;
}

json_t *worker_capacity(const struct context *context)
{
    const struct worker_limits *limits = &context->options.limits;

    return json_pack("{s{si si} s{si si si}}", "windows", "used", count_worker_windows(context), "allowed",
                     limits->windows, "tabs", "used", count_worker_tabs(context, NULL), "allowed",
                     limits->tabs, "allowed_per_window", limits->tabs_per_window);
}

static bool has_room_for_window(const struct context *context, struct failure *failure)
{
    if (count_worker_windows(context) < context->options.limits.windows)
        return true;
    fail(failure, "worker_window_capacity_exceeded",
         "there are %d worker windows already, which is the most allowed\nclose the tabs of one, or raise "
         "--max-worker-windows",
         count_worker_windows(context));
    return failure_add_detail(failure, "capacity", worker_capacity(context));
}

/* A NULL window is a new one. */
static bool has_room_for_tabs(const struct context *context, const struct window *window, unsigned more,
                              struct failure *failure)
{
    const struct worker_limits *limits = &context->options.limits;
    int in_window = limits->tabs_per_window - (window ? count_worker_tabs(context, window) : 0),
        in_all = limits->tabs - count_worker_tabs(context, NULL);
    int room = MIN(in_window, in_all);

    if ((int64_t)more <= room)
        return true;
    fail(failure, "worker_tab_capacity_exceeded",
         "there is room for %d more worker tabs, not %u\nclose some, or raise %s", MAX(room, 0), more,
         in_window < in_all ? "--max-tabs-per-window" : "--max-worker-tabs");
    return failure_add_detail(failure, "capacity", worker_capacity(context));
}

struct window *window_with_room(const struct context *context, int64_t id, unsigned tabs,
                                struct failure *failure)
{
    struct window *best = NULL;

    for (unsigned index = 0; index < context->windows->len; index++) {
        struct window *window = context->windows->pdata[index];

        if (window->worker_owned && (!id || window->id == id) &&
            (!best || count_worker_tabs(context, window) < count_worker_tabs(context, best)))
            best = window;
    }
    if (!best)
        fail(failure, "worker_window_required",
             "a worker tab needs a worker window, and %s\nmake one with create_worker_window",
             id ? "the one named is none" : "there is none");
    return best && has_room_for_tabs(context, best, tabs, failure) ? best : NULL;
}

bool window_set_worker_owned(struct context *context, struct window *window, bool owned,
                             struct failure *failure)
{
    int workers = count_worker_tabs(context, window);

    if (owned && window->is_special)
        return fail(failure, "unsupported_window_type", "window %" PRId64 " is no normal window", window->id);
    if (owned && (window->persons || (int)count_tabs(context, window) > workers))
        return fail(failure, "user_content_window", "window %" PRId64 " holds tabs that are no worker tabs",
                    window->id);
    if (!owned && workers)
        return fail(failure, "worker_tabs_present",
                    "window %" PRId64 " still has worker tabs\nclose them first", window->id);
    if (owned && !window->worker_owned && !has_room_for_window(context, failure))
        return false;
    window->worker_owned = owned;
    return true;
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
    if (window && !window->persons && !count_tabs(context, window))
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
    if (!has_room_for_window(context, failure) || !has_room_for_tabs(context, NULL, 1, failure))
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
