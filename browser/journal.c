#include "browser/journal.h"

#include "base/text.h"
#include "browser/browser.h"

#define MOST_ENTRIES 100
#define LONGEST_TEXT 1000

static void count_up(json_t *object, const char *name)
{
    json_object_set_new(object, name, json_integer(member_integer(object, name) + 1));
}

/* Takes the entry. One with the same `key` as an earlier one only adds to that one's count. */
static void record(struct context *context, const char *list_name, json_t *entry, const char *key)
{
    json_t *list = member_list(context->journal, list_name), *earlier;
    g_autofree char *left_out = g_strconcat(list_name, "_left_out", NULL);
    json_auto_t *taken = entry;
    size_t index;

    json_array_foreach(list, index, earlier) {
        if (key && json_equal(json_object_get(earlier, key), json_object_get(entry, key))) {
            count_up(earlier, "count");
            return;
        }
    }
    if (json_array_size(list) < MOST_ENTRIES)
        json_array_append(list, taken);
    else
        count_up(context->journal, left_out);
}

void journal_failed_request(struct context *context, const struct request *request, const char *error)
{
    json_t *entry = json_pack("{ss ss ss*}", "method", request->method, "url", request->url, "error", error);

    if (!error)
        json_object_set_new(entry, "status", json_integer(request->status));
    record(context, "failed_requests", entry, NULL);
}

void journal_blocked(struct context *context, const char *host)
{
    record(context, "blocked", json_pack("{so si}", "host", json_text(host), "count", 1), "host");
}

void on_error_logged(void *browser, const char *tab_handle, const char *text, const char *url)
{
    struct tab *tab = browser_tab(browser, tab_handle);
    g_autofree char *short_text = text_shortened(text, LONGEST_TEXT);
    g_autofree char *short_url = url && *url ? text_shortened(url, LONGEST_TEXT) : NULL;

    if (tab)
        record(tab->context, "console",
               json_pack("{ss ss* si}", "text", short_text, "url", short_url, "count", 1), "text");
}
