#include "browser/outside.h"

#include <inttypes.h>

#include "browser/browser.h"
#include "browser/tabs.h"
#include "browser/windows.h"

#define BORROW_MS 10000

static struct reply *ask_for_listing(const struct context *context)
{
    struct driver *driver = context->browser->driver;

    return driver->operations->tabs_list ? driver->operations->tabs_list(driver) : reply_new();
}

static struct window *window_of(struct context *context, const json_t *listed)
{
    return window_of_person(context, member_text(listed, "window"), member_flag(listed, "in_normal_window"));
}

static int64_t number_of(struct context *context, const json_t *listed)
{
    const char *handle = member_text(listed, "handle");

    if (!json_object_get(context->outside_ids, handle))
        json_object_set_new(context->outside_ids, handle, json_integer(++context->last_tab_id));
    return member_integer(context->outside_ids, handle);
}

static json_t *entry_numbered(const json_t *entries, int64_t id)
{
    for (size_t index = 0; index < json_array_size(entries); index++)
        if (member_integer(json_array_get(entries, index), "id") == id)
            return json_array_get(entries, index);
    return NULL;
}

static void copy_members(json_t *entry, const json_t *listed, const char *const *names)
{
    for (; *names; names++)
        json_object_set(entry, *names, json_object_get(listed, *names));
}

static void add_tab(struct context *context, json_t *entries, const json_t *listed, bool all)
{
    const struct tab *tab = browser_tab(context->browser, member_text(listed, "handle"));
    json_t *entry = tab && tab->context == context ? entry_numbered(entries, tab->id) : NULL;

    if (!entry && !member_flag(listed, "own") && (all || member_flag(listed, "shared"))) {
        entry = json_pack("{sI sI sb}", "id", number_of(context, listed), "windowId",
                          window_of(context, listed)->id, "worker", false);
        copy_members(entry, listed, (const char *const[]){"url", "title", "status", NULL});
        json_array_append_new(entries, entry);
    } else if (!entry || !tab->window || !tab->window->persons) {
        return;
    }
    copy_members(entry, listed, (const char *const[]){"active", "index", "pinned", NULL});
    if (!member_flag(listed, "own"))
        json_object_set_new(entry, "shared", json_boolean(tab || member_flag(listed, "shared")));
}

bool outside_add_tabs(struct context *context, json_t *entries, bool all, const struct deadline *deadline,
                      struct failure *failure)
{
    json_auto_t *listing = reply_take(ask_for_listing(context), deadline, failure);

    for (size_t index = 0; index < json_array_size(listing); index++)
        add_tab(context, entries, json_array_get(listing, index), all);
    return listing != NULL;
}

static struct tab *borrow(struct context *context, const json_t *listed, const struct deadline *deadline,
                          struct failure *failure)
{
    int64_t id = number_of(context, listed);
    struct window *window = window_of(context, listed);

    if (!member_flag(listed, "shared")) {
        fail(failure, "tab_not_shared",
             "tab %" PRId64
             " is the person's own\nto let callsheet work in it, tick it in the extension's popup",
             id);
        return NULL;
    }
    if (browser_tab(context->browser, member_text(listed, "handle"))) {
        fail(failure, "missing_target", "another test is working in that tab\nrun them with --jobs 1");
        return NULL;
    }
    struct tab *tab = window_prepare(context, window, deadline, failure)
                          ? tab_borrow(context, window, member_text(listed, "handle"), deadline, failure)
                          : NULL;
    if (tab) {
        tab->window = window;
        tab->id = id;
    }
    return tab;
}

struct tab *tab_reach(struct context *context, int64_t id, struct failure *failure)
{
    const struct deadline deadline = deadline_after(BORROW_MS, &context->life);

    if (context_tab(context, id))
        return context_tab(context, id);
    json_auto_t *listing = reply_take(ask_for_listing(context), &deadline, failure);
    for (size_t index = 0; id && index < json_array_size(listing); index++) {
        const json_t *listed = json_array_get(listing, index);

        if (member_integer(context->outside_ids, member_text(listed, "handle")) == id)
            return borrow(context, listed, &deadline, failure);
    }
    if (listing)
        fail(failure, "missing_target", "there is no tab %" PRId64 "\nlist_tabs tells which there are", id);
    return NULL;
}
