#include "transport/http.h"

#include <curl/curl.h>
#include <inttypes.h>

#include "base/json.h"
#include "transport/tunnel.h"

#define BODY_LIMIT ((size_t)HTTP_BODY_LIMIT_MB * 1024 * 1024)
#define HTTP_ONLY "#HttpOnly_"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURLU, curl_url_cleanup)
typedef struct curl_slist curl_list;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(curl_list, curl_slist_free_all)

void http_answer_clear(struct http_answer *answer)
{
    if (answer->body)
        g_string_free(answer->body, true);
    json_decref(answer->headers);
    json_decref(answer->cookies);
    g_free(answer->redirect);
    *answer = (struct http_answer){0};
}

static char *part_of(const char *url, CURLUPart part, unsigned flags)
{
    g_autoptr(CURLU) parsed = curl_url();
    char *text = NULL;

    if (curl_url_set(parsed, CURLUPART_URL, url, CURLU_ALLOW_SPACE) ||
        curl_url_get(parsed, part, &text, flags))
        return NULL;
    char *copy = g_strdup(text);
    curl_free(text);
    return copy;
}

char *http_address(const char *url)
{
    g_autofree char *whole = part_of(url, CURLUPART_URL, CURLU_PUNYCODE);

    return whole
               ? g_uri_escape_string(
                     whole,
                     G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
                     false)
               : NULL;
}

/* libcurl takes and gives cookies as lines of a Netscape cookie file. */
static void give_cookies(CURL *handle, const json_t *cookies)
{
    curl_easy_setopt(handle, CURLOPT_COOKIEFILE, "");
    for (size_t index = 0; index < json_array_size(cookies); index++) {
        const json_t *cookie = json_array_get(cookies, index);
        const char *domain = member_text_or(cookie, "domain", "");
        int64_t expires = member_integer(cookie, "expires");
        g_autofree char *line = g_strdup_printf(
            "%s%s\t%s\t%s\t%s\t%" PRId64 "\t%s\t%s", member_flag(cookie, "httpOnly") ? HTTP_ONLY : "", domain,
            *domain == '.' ? "TRUE" : "FALSE", member_text_or(cookie, "path", "/"),
            member_flag(cookie, "secure") ? "TRUE" : "FALSE", MAX(expires, 0),
            member_text_or(cookie, "name", ""), member_text_or(cookie, "value", ""));

        curl_easy_setopt(handle, CURLOPT_COOKIELIST, line);
    }
}

/* By what tells one cookie from another. */
static json_t *take_cookies(CURL *handle)
{
    g_autoptr(curl_list) lines = NULL;
    json_t *cookies = json_object();

    curl_easy_getinfo(handle, CURLINFO_COOKIELIST, &lines);
    for (const curl_list *line = lines; line; line = line->next) {
        bool http_only = g_str_has_prefix(line->data, HTTP_ONLY);
        g_auto(GStrv) fields = g_strsplit(line->data + (http_only ? strlen(HTTP_ONLY) : 0), "\t", 7);

        if (g_strv_length(fields) < 7)
            continue;
        g_autofree char *key = g_strjoin("\t", fields[0], fields[2], fields[5], NULL);
        json_object_set_new(cookies, key,
                            json_pack("{ss ss ss ss sI sb sb}", "name", fields[5], "value", fields[6],
                                      "domain", fields[0], "path", fields[2], "expires",
                                      (json_int_t)(g_ascii_strtoll(fields[4], NULL, 10) ?: -1), "secure",
                                      *fields[3] == 'T', "httpOnly", http_only));
    }
    return cookies;
}

static json_t *changed_cookies(json_t *before, json_t *after)
{
    json_t *changed = json_array(), *cookie;
    const char *key;

    json_object_foreach(after, key, cookie)
        if (!json_equal(cookie, json_object_get(before, key)))
            json_array_append(changed, cookie);
    json_object_foreach(before, key, cookie)
        if (!json_object_get(after, key) && json_object_set_new(cookie, "expires", json_integer(1)) == 0)
            json_array_append(changed, cookie);
    return changed;
}

static curl_list *header_lines(const json_t *headers)
{
    curl_list *lines = curl_slist_append(NULL, "Expect:");
    const char *name;
    json_t *value;

    json_object_foreach((json_t *)headers, name, value) {
        g_autofree char *line =
            g_strconcat(name, *json_string_value(value) ? ": " : ";", json_string_value(value), NULL);

        lines = curl_slist_append(lines, line);
    }
    return lines;
}

static size_t take_body(const char *bytes, size_t size, size_t count, void *data)
{
    GString *body = data;

    if (body->len + size * count > BODY_LIMIT)
        return 0;
    g_string_append_len(body, bytes, (gssize)(size * count));
    return size * count;
}

static int is_called_off(void *deadline, curl_off_t first G_GNUC_UNUSED, curl_off_t second G_GNUC_UNUSED,
                         curl_off_t third G_GNUC_UNUSED, curl_off_t fourth G_GNUC_UNUSED)
{
    model_lock();
    bool cancelled = is_cancelled(((const struct deadline *)deadline)->cancellation, NULL);
    model_unlock();
    return cancelled;
}

static void set_up(CURL *handle, const struct http_request *request, const struct deadline *deadline)
{
    g_autofree char *host = part_of(request->url, CURLUPART_HOST, 0);
    int64_t left = deadline_left_ms(deadline);

    route_apply(&(struct route){host ?: "", 0, request->proxy}, handle);
    curl_easy_setopt(handle, CURLOPT_URL, request->url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(handle, CURLOPT_NOBODY, (long)(strcmp(request->method, "HEAD") == 0));
    if (request->body || request->method[0] == 'P')
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, request->body ?: "");
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    /* OpenSSL reads this for a WebSocket, and libcurl would not. */
    if (g_getenv("SSL_CERT_FILE"))
        curl_easy_setopt(handle, CURLOPT_CAINFO, g_getenv("SSL_CERT_FILE"));
    curl_easy_setopt(handle, CURLOPT_SSL_VERIFYPEER, (long)!request->ignores_https_errors);
    curl_easy_setopt(handle, CURLOPT_SSL_VERIFYHOST, request->ignores_https_errors ? 0L : 2L);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)CLAMP(left, 1, G_MAXINT));
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, is_called_off);
    curl_easy_setopt(handle, CURLOPT_XFERINFODATA, deadline);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    give_cookies(handle, request->cookies);
}

static void read_answer(CURL *handle, struct http_answer *answer)
{
    const char *redirect = NULL;
    long status = 0;

    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle, CURLINFO_REDIRECT_URL, &redirect);
    answer->status = (int)status;
    answer->redirect = g_strdup(redirect);
    answer->headers = json_object();
    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(handle, CURLH_HEADER, -1, header));) {
        g_autofree char *name = g_ascii_strdown(header->name, -1);
        const char *earlier = member_text(answer->headers, name);
        /* libcurl gives a header that is repeated once for each line; a page's script sees them joined. */
        g_autofree char *value = g_strconcat(earlier ?: "", earlier ? ", " : "", header->value, NULL);

        json_object_set_new(answer->headers, name, json_text(value));
    }
}

bool http_exchange(const struct http_request *request, struct http_answer *answer,
                   const struct deadline *deadline, struct failure *failure)
{
    CURL *handle = curl_easy_init();
    g_autoptr(curl_list) headers = header_lines(request->headers);

    http_answer_clear(answer);
    answer->body = g_string_new(NULL);
    set_up(handle, request, deadline);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, answer->body);
    json_auto_t *before = take_cookies(handle);
    model_unlock();
    CURLcode error = curl_easy_perform(handle);
    model_lock();
    json_auto_t *after = take_cookies(handle);
    answer->cookies = changed_cookies(before, after);
    read_answer(handle, answer);
    curl_easy_cleanup(handle);
    if (is_cancelled(deadline->cancellation, failure))
        return false;
    if (error == CURLE_OPERATION_TIMEDOUT)
        return fail(failure, "timeout", "timed out waiting for %s to answer", request->url);
    if (error == CURLE_WRITE_ERROR)
        return fail(failure, "request_failed",
                    "the answer of %s is over the limit of %d MB\nfor a file, use \"download\"", request->url,
                    HTTP_BODY_LIMIT_MB);
    return !error || fail(failure, "request_failed", "%s could not be reached: %s", request->url,
                          transfer_error_text(error));
}

bool status_is_passing(int status)
{
    return status == 429 || (status >= 502 && status <= 504);
}

int64_t http_retry_after_ms(const char *header)
{
    guint64 seconds;

    if (g_ascii_string_to_unsigned(header ?: "", 10, 0, G_MAXINT32, &seconds, NULL))
        return (int64_t)seconds * 1000;
    return header ? MAX(curl_getdate(header, NULL) * 1000 - g_get_real_time() / 1000, 0) : 0;
}
