#include "browser/storage.h"

#include "browser/fetch.h"
#include "browser/hosts.h"
#include "browser/navigation.h"

static bool arrive_by(struct errand *errand, struct reply *sent, struct failure *failure)
{
    return reply_finish(sent, &errand->deadline, failure) && navigation_await(errand, INT64_MAX, failure);
}

/* A script in each new page would put the items back after the page itself had removed them, as on signing
 * out. */
static bool visit(struct errand *errand, const char *origin, struct failure *failure)
{
    frame_expect_navigation(errand->tab->main);
    return arrive_by(errand, DRIVE(errand->context->browser, visit_origin, errand->tab->handle, origin),
                     failure);
}

/* The person's cookies and local storage are not callsheet's to copy, and are there for every test anyway. */
static bool is_persons(const struct errand *errand)
{
    return errand->context->browser->driver->shares_profile;
}

static bool read_here(struct errand *errand, json_t *origins, const char *origin, struct failure *failure)
{
    json_auto_t *items = page_call(errand, errand->tab->handle, "readStorage", NULL, failure);

    if (is_persons(errand))
        json_object_clear(json_object_get(items, "local"));
    if (json_object_size(json_object_get(items, "local")) ||
        json_object_size(json_object_get(items, "session")))
        json_object_set(origins, origin, items);
    return items != NULL;
}

json_t *storage_take(struct errand *errand, struct failure *failure)
{
    json_auto_t *cookies = !errand_has_tab(errand, failure) ? NULL
                           : is_persons(errand)             ? json_array()
                                                            : cookies_get(errand, failure);
    json_auto_t *origins = json_object(), *visited = json_copy(errand->context->origins);
    g_autofree char *here = cookies ? origin_of(errand->tab->url) : NULL;
    const char *origin;
    json_t *value;

    if (!cookies || (here && !read_here(errand, origins, here, failure)))
        return NULL;
    json_object_foreach(visited, origin, value)
        if (g_strcmp0(origin, here) != 0 &&
            !(errand_has_tab(errand, failure) && visit(errand, origin, failure) &&
              read_here(errand, origins, origin, failure)))
            return NULL;
    return json_pack("{sO sO}", "cookies", cookies, "origins", origins);
}

bool storage_put(struct errand *errand, const json_t *state, struct failure *failure)
{
    json_t *origins = json_object_get(state, "origins"), *items;
    struct browser *browser = errand->context->browser;
    const char *origin;

    if (!cookies_set(errand, json_object_get(state, "cookies"), failure))
        return false;
    json_object_foreach(origins, origin, items) {
        json_auto_t *written =
            errand_has_tab(errand, failure) && visit(errand, origin, failure)
                ? page_call(errand, errand->tab->handle, "writeStorage", json_incref(items), failure)
                : NULL;

        if (!written)
            return false;
    }
    if (!json_object_size(origins))
        return true;
    bool blank =
        errand_has_tab(errand, failure) && visit(errand, "about:blank", failure) &&
        reply_finish(DRIVE(browser, visit_origin, errand->tab->handle, NULL), &errand->deadline, failure);
    json_object_clear(errand->context->request_log);
    errand->tab->status = 0;
    errand->tab->starts_blank = browser->driver->keeps_last_visit;
    return blank;
}
