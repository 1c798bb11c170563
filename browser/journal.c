#include "browser/journal.h"

#include "base/text.h"
#include "browser/browser.h"

#define MOST_ENTRIES 100
#define LONGEST_TEXT 1000
#define MOST_ERRORS 5000
#define REQUEST_LOG_BYTES ((int64_t)64 * 1024 * 1024)
#define ENTRY_BYTES 500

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

json_t *journal_request(struct context *context, const struct request_start *start)
{
    json_t *log = context->request_log;
    int64_t bytes = member_integer(log, "bytes") + (int64_t)(strlen(start->url) + strlen(start->body ?: "")) +
                    ENTRY_BYTES;

    model_changed();
    if (!g_str_has_prefix(start->url, "http"))
        return NULL;
    if (bytes > REQUEST_LOG_BYTES) {
        json_object_set_new(log, "overflowed", json_true());
        return NULL;
    }
    json_t *entry = json_pack("{ss ss ss* so* so*}", "url", start->url, "method", start->method, "body",
                              start->body, "partial", start->body_is_partial ? json_true() : NULL, "relayed",
                              start->may_be_relayed ? json_true() : NULL);
    json_object_set_new(log, "bytes", json_integer(bytes));
    json_array_append(member_list(log, "requests"), entry);
    return entry;
}

void on_worker_answered(void *browser, const char *context_handle, const char *request, int status)
{
    struct context *context = g_hash_table_lookup(((struct browser *)browser)->contexts, context_handle);
    json_t *unanswered = context ? json_object_get(context->request_log, "of_workers") : NULL;

    json_object_set_new(json_object_get(unanswered, request), "status", json_integer(status));
    json_object_del(unanswered, request);
    model_changed();
}

void on_worker_asked(void *browser, const char *context_handle, const struct request_start *start)
{
    struct context *context = g_hash_table_lookup(((struct browser *)browser)->contexts, context_handle);

    if (!context)
        return;
    on_worker_answered(browser, context_handle, start->handle, start->earlier_status);
    if (!json_object_get(context->request_log, "of_workers"))
        json_object_set_new(context->request_log, "of_workers", json_object());
    json_object_set_new(json_object_get(context->request_log, "of_workers"), start->handle,
                        journal_request(context, start));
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

    if (!tab)
        return;
    json_t *errors = tab->context->errors;
    json_object_set_new(errors,
                        json_object_size(errors) < MOST_ERRORS ? short_text : "more errors than can be kept",
                        json_true());
    record(tab->context, "console",
           json_pack("{ss ss* si}", "text", short_text, "url", short_url, "count", 1), "text");
}
