#include "browser/requests.h"

#include "base/text.h"
#include "browser/browser.h"
#include "browser/enforcement.h"
#include "browser/headers.h"
#include "browser/hosts.h"
#include "browser/journal.h"
#include "browser/navigation.h"
#include "transport/http.h"

#define MOST_IN_FLIGHT 5000
#define MOST_ARRIVED_SCRIPTS 200
#define LONGEST_URL 2000

void request_free(void *data)
{
    struct request *request = data;

    json_decref(request->logged);
    g_free(request->frame);
    g_free(request->url);
    g_free(request->method);
    g_free(request);
}

void requests_forget(const struct frame *frame, const char *except)
{
    GHashTableIter requests;
    const char *handle;
    const struct request *request;

    g_hash_table_iter_init(&requests, frame->tab->requests);
    while (g_hash_table_iter_next(&requests, (void **)&handle, (void **)&request))
        if (strcmp(request->frame, frame->handle) == 0 && g_strcmp0(handle, except) != 0)
            g_hash_table_iter_remove(&requests);
}

bool request_builds_page(const struct request *request)
{
    return request->kind == REQUEST_SCRIPT || request->kind == REQUEST_STYLE;
}

void on_request_started(void *browser, const char *tab_handle, const struct request_start *start)
{
    struct tab *tab = browser_tab(browser, tab_handle);
    struct frame *frame = browser_frame(browser, start->frame);

    if (!tab || (start->kind != REQUEST_DOCUMENT && g_hash_table_size(tab->requests) >= MOST_IN_FLIGHT))
        return;
    struct request request = {g_strdup(start->frame), text_shortened(start->url, LONGEST_URL),
                              g_strdup(start->method), start->kind};
    const struct request *earlier = g_hash_table_lookup(tab->requests, start->handle);
    request.ask = (g_str_hash(start->url) * 31 + g_str_hash(start->body ?: "")) | 1;
    if (request.ask == tab->setback.ask)
        setback_clear(&tab->setback);
    policy_note_request(tab, start->url);
    if (earlier)
        json_object_set_new(earlier->logged, "status", json_integer(start->earlier_status));
    if (tab->context->options.logs_requests)
        request.logged = journal_request(tab->context, start);
    g_hash_table_insert(tab->requests, g_strdup(start->handle), g_memdup2(&request, sizeof request));
    if (request.kind == REQUEST_DOCUMENT && frame)
        navigation_began(frame, start->handle);
}

static void note_setback(struct tab *tab, const struct request *request, const char *error)
{
    g_autofree char *origin = origin_of(request->url), *own = origin_of(tab->url);

    bool is_own = g_strcmp0(origin, own) == 0;

    /* What a tracker cannot reach is nothing to the page. */
    if (request->kind != REQUEST_DATA || (error && !is_own) ||
        (tab->setback.ask && (tab->setback.is_own || !is_own)))
        return;
    g_free(tab->setback.cause);
    tab->setback = (struct setback){error ? g_strdup_printf("%s failed with %s", request->url, error)
                                          : g_strdup_printf("%s answered %d", request->url, request->status),
                                    request->ask, false, is_own};
}

void setback_clear(struct setback *setback)
{
    g_free(setback->cause);
    *setback = (struct setback){0};
}

void on_request_answered(void *browser, const char *tab_handle, const char *handle, int status,
                         const json_t *headers)
{
    struct tab *tab = browser_tab(browser, tab_handle);
    struct request *request = tab ? g_hash_table_lookup(tab->requests, handle) : NULL;

    if (!request)
        return;
    request->status = status;
    if (status_is_passing(status))
        tab->retry_at = clock_ms() + http_retry_after_ms(header_value(headers, "Retry-After"));
    if (status >= 500 || status == 401 || status == 403 || status_is_passing(status))
        note_setback(tab, request, NULL);
    if (request->logged) {
        json_object_set_new(request->logged, "status", json_integer(status));
        model_changed();
    }
    /* The browser asks for an icon of its own accord. */
    if (status >= 400 && !g_str_has_suffix(request->url, "/favicon.ico"))
        journal_failed_request(tab->context, request, NULL);
}

static void note_error(struct tab *tab, const struct request *request, const char *handle, const char *error)
{
    struct frame *frame = browser_frame(tab->context->browser, request->frame);
    g_autofree char *cause = *error ? policy_explain_error(tab, request->url, error) : NULL;

    if (cause && request->status < 400 && !policy_is_cause(cause))
        journal_failed_request(tab->context, request, cause);
    if (cause && request->status < 400)
        note_setback(tab, request, cause);
    if (frame && g_strcmp0(frame->navigation, handle) == 0)
        navigation_failed(frame, request, cause);
    else if (request->is_page && cause && !tab->load_error && request->status < 400)
        tab->load_error = g_strdup_printf("%s broke off: %s", request->url, cause);
}

void on_request_ended(void *browser, const char *tab_handle, const char *handle, const char *error)
{
    struct tab *tab = browser_tab(browser, tab_handle);
    struct request *request = tab ? g_hash_table_lookup(tab->requests, handle) : NULL;

    if (!request)
        return;
    if (error)
        note_error(tab, request, handle, error);
    else if (request->kind == REQUEST_SCRIPT && json_array_size(tab->arrived_scripts) < MOST_ARRIVED_SCRIPTS)
        json_array_append_new(tab->arrived_scripts, json_string(request->url));
    request->ended = true;
    if (request->is_page) {
        tab->receiving = false;
        model_changed();
    }
    if (request_builds_page(request)) {
        tab->activity++;
        model_changed();
    }
    /* A page's request is kept until the page has arrived, which needs its status. */
    if (error || request->kind != REQUEST_DOCUMENT)
        g_hash_table_remove(tab->requests, handle);
}
