/* Requests that settling has ceased to wait for, such as a stream, and that may yet bring a list's rows. */
#include "actions/extract_walk.h"
#include "browser/hosts.h"

static char *without_query(const struct request *request)
{
    return g_strndup(request->url, strcspn(request->url, "?#"));
}

/* A long poll may count its turns in its path. */
static char *without_numbers(const struct request *request)
{
    g_autofree char *address = without_query(request);
    g_auto(GStrv) parts = g_regex_split_simple("(?<=/)\\d+(?=/|$)", address, 0, 0);

    return g_strjoinv("", parts);
}

json_t *walk_standing_requests(const struct walk *walk)
{
    json_t *standing = json_object();
    GHashTableIter requests;
    const struct request *request;

    g_hash_table_iter_init(&requests, walk->errand->tab->requests);
    while (g_hash_table_iter_next(&requests, NULL, (void **)&request)) {
        g_autofree char *series = without_numbers(request);

        json_object_set_new(standing, series, json_true());
    }
    return standing;
}

static const char *last_two_labels(const char *host)
{
    const char *last = strrchr(host, '.'), *before = last ? g_strrstr_len(host, last - host, ".") : NULL;

    return before ? before + 1 : host;
}

/* A chat or a tracker keeps requests to its own site open for ever. */
static bool is_to_same_site(const struct tab *tab, const struct request *request)
{
    g_autofree char *own = host_of(tab->url), *host = host_of(request->url);

    return own && host && strcmp(last_two_labels(own), last_two_labels(host)) == 0;
}

/* An answer that the page never reads stays open too. One that it reads has been waited for in vain. */
static bool is_awaited(const struct tab *tab, const struct request *request, const char *address)
{
    const json_t *given_up = tab->context->ignored;

    for (size_t index = 0; index < json_array_size(given_up); index++)
        if (g_str_has_suffix(item_text(given_up, index), address))
            return true;
    return !request->status;
}

const char *walk_request_underway(const struct walk *walk)
{
    const struct tab *tab = walk->errand->tab;
    GHashTableIter requests;
    const struct request *request;

    g_hash_table_iter_init(&requests, tab->requests);
    while (g_hash_table_iter_next(&requests, NULL, (void **)&request)) {
        g_autofree char *address = without_query(request), *series = without_numbers(request);

        if ((request->kind == REQUEST_DATA || request->kind == REQUEST_SCRIPT) &&
            !json_object_get(walk->standing, series) && is_awaited(tab, request, address) &&
            (is_to_same_site(tab, request) || member_flag(walk->reading.answer, "loading")))
            return request->url;
    }
    return NULL;
}
