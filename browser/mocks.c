#include "browser/mocks.h"

#include "browser/headers.h"

/* A page can give its requests up, and make new ones, without the browser telling. */
#define MOST_WAITING 10000

struct late_answer {
    int64_t due;
    char *hold;
    json_t *headers;
};

GRegex *address_glob(const char *glob)
{
    g_autoptr(GString) pattern = g_string_new(*glob == '*' || strstr(glob, "://") ? "^" : "^[^?]*/");

    for (const char *at = glob; *at;) {
        size_t stars = strspn(at, "*"), plain = strcspn(at, "*");
        g_autofree char *escaped = g_regex_escape_string(at, (int)plain);
        const char *wildcard = memchr(glob, '?', at - glob) ? ".*"
                               : stars > 1 || at == glob    ? "[^?]*"
                                                            : "[^/?]*";

        g_string_append(pattern, stars ? wildcard : escaped);
        at += stars + plain;
    }
    return g_regex_new(g_string_append(pattern, "(\\?.*)?$")->str, 0, 0, NULL);
}

void mock_add(struct context *context, const struct mock *mock)
{
    struct mock *added = g_rc_box_dup(sizeof *mock, (void *)mock);

    added->context = context;
    g_ptr_array_add(context->mocks, added);
}

static void clear_mock(void *data)
{
    struct mock *mock = data;

    g_regex_unref(mock->addresses);
    g_free(mock->method);
    json_decref(mock->headers);
    g_bytes_unref(mock->body);
    json_decref(mock->notes_while_unused);
}

void mock_retire(void *mock)
{
    ((struct mock *)mock)->context = NULL;
    g_rc_box_release_full(mock, clear_mock);
    model_changed();
}

static void answer(const struct mock *mock, const char *hold, const json_t *headers)
{
    if (mock->aborts)
        DRIVE(mock->context->browser, request_fail, hold, false);
    else
        DRIVE(mock->context->browser, request_answer, hold,
              &(struct made_answer){mock->status, headers, mock->body});
}

static void late_answer_free(struct late_answer *late)
{
    json_decref(late->headers);
    g_free(late->hold);
    g_free(late);
}

/* One thread serves a mock for as long as any request waits, and they fall due in the order they came in. */
static void *answer_late(void *data)
{
    struct mock *mock = data;
    auto_failure due = {0};

    model_lock();
    for (const struct late_answer *late; (late = g_queue_peek_head(&mock->waiting));) {
        while (mock->context && wait_for_change(&(struct deadline){late->due}, &due))
            continue;
        if (mock->context)
            answer(mock, late->hold, late->headers);
        late_answer_free(g_queue_pop_head(&mock->waiting));
    }
    g_rc_box_release_full(mock, clear_mock);
    model_unlock();
    return NULL;
}

static bool keep_waiting(struct mock *mock, const char *hold, json_t *headers)
{
    if (mock->waiting.length >= MOST_WAITING ||
        (!mock->waiting.length && thread_start(answer_late, mock) != 0))
        return false;
    if (!mock->waiting.length)
        g_rc_box_acquire(mock);
    struct late_answer late = {clock_ms() + mock->delay_ms, g_strdup(hold), json_incref(headers)};
    g_queue_push_tail(&mock->waiting, g_memdup2(&late, sizeof late));
    return true;
}

/* A page on another origin may read the answer, as it could the real one. */
static json_t *permitting_headers(const struct held_request *request)
{
    const char *origin = header_value(request->headers, "Origin");

    if (!origin)
        return json_object();
    return json_pack(
        "{ss ss ss* ss*}", "Access-Control-Allow-Origin", origin, "Access-Control-Allow-Credentials", "true",
        "Access-Control-Allow-Methods", header_value(request->headers, "Access-Control-Request-Method"),
        "Access-Control-Allow-Headers", header_value(request->headers, "Access-Control-Request-Headers"));
}

/* A star would not do for a request with cookies. */
static void expose_headers(json_t *permitting, json_t *own)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const char *name;
    json_t *value;

    json_object_foreach(own, name, value)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    if (json_object_size(permitting))
        json_object_set_new(permitting, "Access-Control-Expose-Headers", json_string(names->str));
}

static struct mock *fitting_mock(const struct context *context, const char *url, const char *method)
{
    g_autofree char *readable = context->mocks->len ? g_uri_unescape_string(url, "/?#") : NULL;

    for (unsigned index = context->mocks->len; index-- > 0;) {
        struct mock *mock = context->mocks->pdata[index];

        if ((!mock->method || g_ascii_strcasecmp(mock->method, method) == 0) &&
            (g_regex_match(mock->addresses, url, 0, NULL) ||
             (readable && g_utf8_validate(readable, -1, NULL) &&
              g_regex_match(mock->addresses, readable, 0, NULL))))
            return mock;
    }
    return NULL;
}

bool mock_take(struct context *context, const struct held_request *request)
{
    const char *asked_about = header_value(request->headers, "Access-Control-Request-Method");
    struct mock *mock = fitting_mock(context, request->url, asked_about ?: request->method);
    json_auto_t *headers = mock ? permitting_headers(request) : NULL;

    if (!mock)
        return false;
    if (asked_about) {
        DRIVE(context->browser, request_answer, request->hold, &(struct made_answer){204, headers});
        return true;
    }
    json_array_clear(mock->notes_while_unused);
    expose_headers(headers, mock->headers);
    headers_merge(headers, mock->headers);
    if (!mock->delay_ms)
        answer(mock, request->hold, headers);
    else if (!keep_waiting(mock, request->hold, headers))
        DRIVE(context->browser, request_fail, request->hold, false);
    return true;
}

bool mocks_were_in_force(const struct context *context, struct failure *failure)
{
    const char *unreached = context->options.home_headers ? "`headers` and `basic_auth` do" : NULL;

    for (unsigned index = 0; index < context->mocks->len; index++)
        if (json_array_size(((struct mock *)context->mocks->pdata[index])->notes_while_unused))
            unreached = "a mock that has answered no request does";
    return !context->has_unheld_worker || !unreached ||
           fail(failure, "unsupported",
                "in this browser, %s not reach the site's shared or service worker\nuse Chromium for this "
                "test",
                unreached);
}
