#include "browser/worker_limits.h"

#include <inttypes.h>

#include "browser/windows.h"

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

bool workers_may_have_new_window(const struct context *context, struct failure *failure)
{
    return has_room_for_window(context, failure) && has_room_for_tabs(context, NULL, 1, failure);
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
    if (owned && (window->persons || (int)window_tab_count(context, window) > workers))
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
