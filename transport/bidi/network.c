/* Requests: telling of them, and holding them. */
#include "transport/answers.h"
#include "transport/bidi/bidi.h"

#define BAD_GATEWAY 502
#define OWN_ANSWER_MARK "X-Callsheet-Answer"

char *bidi_bytes_text(const json_t *bytes)
{
    const char *value = member_text_or(bytes, "value", "");
    size_t length;

    if (!member_is(bytes, "type", "base64"))
        return g_strdup(value);
    g_autofree unsigned char *decoded = g_base64_decode(value, &length);
    return g_utf8_make_valid((char *)decoded, (gssize)length);
}

static json_t *header_list(const json_t *headers)
{
    json_t *list = json_array(), *value;
    const char *name;

    json_object_foreach((json_t *)headers, name, value)
        json_array_append_new(
            list, json_pack("{ss so}", "name", name, "value", bidi_string(json_string_value(value))));
    return list;
}

static json_t *header_object(const json_t *list)
{
    json_t *headers = json_object();

    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *header = json_array_get(list, index);
        g_autofree char *value = bidi_bytes_text(json_object_get(header, "value"));

        json_object_set_new(headers, member_text_or(header, "name", ""), json_string(value));
    }
    return headers;
}

void bidi_request_continue(struct driver *driver, const char *hold, const json_t *headers)
{
    const json_t *sent =
        headers ?: json_object_get(json_object_get(bidi_of(driver)->requests, hold), "headers");

    bidi_tell(bidi_of(driver), "network.continueRequest",
              json_pack("{ss so*}", "request", hold, "headers", sent ? header_list(sent) : NULL));
}

/* Firefox lets a service worker overrule an answer, and does not say so. Only the lack of a mark shows it. */
static json_t *answer_headers(struct bidi *bidi, const char *hold, const struct made_answer *answer)
{
    json_t *list = header_list(answer->headers);

    if (bidi->has_service_worker) {
        json_array_append_new(list, json_pack("{ss so}", "name", OWN_ANSWER_MARK, "value", bidi_string("1")));
        json_object_set_new(json_object_get(bidi->requests, hold), "is_marked", json_true());
    }
    return list;
}

void bidi_request_answer(struct driver *driver, const char *hold, const struct made_answer *answer)
{
    size_t length = 0;
    const unsigned char *bytes = answer->body ? g_bytes_get_data(answer->body, &length) : NULL;
    g_autofree char *body = g_base64_encode(bytes, length);

    bidi_tell(bidi_of(driver), "network.provideResponse",
              json_pack("{ss si ss so s{ss ss}}", "request", hold, "statusCode", answer->status,
                        "reasonPhrase", answer->status < 400 ? "OK" : "Error", "headers",
                        answer_headers(bidi_of(driver), hold, answer), "body", "type", "base64", "value",
                        body));
}

/* Firefox would leave the old page in place, and a frame's owner waiting for ever, so a page stands in. */
void bidi_request_fail(struct driver *driver, const char *hold, bool blocked)
{
    const char *error = blocked ? "net::ERR_BLOCKED_BY_CLIENT" : "net::ERR_FAILED";
    json_t *request = json_object_get(bidi_of(driver)->requests, hold);
    json_auto_t *headers = json_pack("{ss ss ss}", "Content-Type", "text/html", "Cache-Control", "no-store",
                                     "Content-Security-Policy", "sandbox");
    g_autoptr(GBytes) body = g_bytes_new_static(error, strlen(error));

    json_object_set_new(request, "error", json_string(error));
    if (member_flag(request, "is_document"))
        bidi_request_answer(driver, hold, &(struct made_answer){BAD_GATEWAY, headers, body});
    else
        bidi_tell(bidi_of(driver), "network.failRequest", json_pack("{ss}", "request", hold));
}

static const char *handle_of(const json_t *params)
{
    return member_text_or(json_object_get(params, "request"), "request", "");
}

static enum request_kind kind_of(const json_t *params)
{
    const json_t *request = json_object_get(params, "request");

    if (member_text(params, "navigation"))
        return REQUEST_DOCUMENT;
    if (member_is(request, "destination", "script"))
        return REQUEST_SCRIPT;
    if (member_is(request, "destination", "style"))
        return REQUEST_STYLE;
    return member_is(request, "initiatorType", "fetch") ||
                   member_is(request, "initiatorType", "xmlhttprequest")
               ? REQUEST_DATA
               : REQUEST_OTHER;
}

static const char *asset_of(const json_t *request)
{
    static const char *const assets[][2] = {
        {"image", "images"}, {"font", "fonts"}, {"audio", "media"}, {"video", "media"}};

    for (size_t index = 0; index < G_N_ELEMENTS(assets); index++)
        if (member_is(request, "destination", assets[index][0]))
            return assets[index][1];
    return NULL;
}

static void tell_of_start(struct bidi *bidi, struct page *page, const json_t *params)
{
    const json_t *request = json_object_get(params, "request"), *bytes = json_object_get(request, "body");
    g_autofree char *body = bytes ? bidi_bytes_text(bytes) : NULL;
    const struct request_start start = {
        .handle = handle_of(params),
        .frame = page->handle,
        .url = member_text_or(request, "url", ""),
        .method = member_text_or(request, "method", "GET"),
        .kind = kind_of(params),
        .body = body,
        .earlier_status = (int)member_integer(json_object_get(bidi->requests, handle_of(params)), "status"),
    };

    json_object_set_new(
        bidi->requests, start.handle,
        json_pack("{ss sb}", "frame", page->handle, "is_document", start.kind == REQUEST_DOCUMENT));
    if (start.kind == REQUEST_DOCUMENT) {
        g_free(page->request);
        page->request = g_strdup(start.handle);
    }
    EMIT(bidi, request_started, page->tab->handle, &start);
}

/* As a link would give it: whole within its origin, as the origin alone beyond, and not from https to http.
 */
static char *referrer_for(const char *url, const char *referrer)
{
    g_autoptr(GUri) from = g_uri_parse(referrer, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);

    if (!from || !g_str_has_prefix(referrer, "http") ||
        (g_str_has_prefix(referrer, "https:") && !g_str_has_prefix(url, "https:")))
        return NULL;
    char *origin = g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(from), NULL, g_uri_get_host(from),
                              g_uri_get_port(from), "/", NULL, NULL);
    if (!g_str_has_prefix(url, origin))
        return origin;
    g_free(origin);
    return g_uri_to_string_partial(from, G_URI_HIDE_USERINFO | G_URI_HIDE_FRAGMENT);
}

static void offer(struct bidi *bidi, const struct page *page, const json_t *params)
{
    const json_t *request = json_object_get(params, "request");
    json_auto_t *headers = header_object(json_object_get(request, "headers"));
    const struct held_request held = {
        .hold = handle_of(params),
        .frame = member_text_or(params, "context", ""),
        .request = handle_of(params),
        .url = member_text_or(request, "url", ""),
        .method = member_text_or(request, "method", "GET"),
        .headers = headers,
        .asset = asset_of(request),
        .looked_up = true,
        .context = page ? page->context->handle : NULL,
    };

    if (page && page->tab->visit) {
        bidi_request_answer(&bidi->driver, held.hold, blank_answer());
        return;
    }
    g_autofree char *referrer =
        page && page->tab->referrer ? referrer_for(held.url, page->tab->referrer) : NULL;
    if (json_object_set_new(headers, "Referer", json_string(referrer)) == 0)
        json_object_set(json_object_get(bidi->requests, held.hold), "headers", headers);
    EMIT(bidi, request_held, &held);
}

void bidi_on_request(struct bidi *bidi, struct page *page, json_t *params)
{
    if (page)
        tell_of_start(bidi, page, params);
    if (member_flag(params, "isBlocked"))
        offer(bidi, page, params);
}

/* `error` is as request_ended has it. The reason for which the driver has failed a request goes before it. */
static void end(struct bidi *bidi, struct page *page, const char *handle, const char *error)
{
    json_auto_t *request = json_incref(json_object_get(bidi->requests, handle));

    if (!request)
        return;
    error = member_text(request, "error") ?: error;
    json_object_del(bidi->requests, handle);
    EMIT(bidi, request_ended, page->tab->handle, handle, error);
    if (error && g_strcmp0(page->request, handle) == 0) {
        g_clear_pointer(&page->request, g_free);
        page->has_failed = true;
    }
}

/* To be freed, or NULL. */
static char *header_of(const json_t *response, const char *name)
{
    const json_t *headers = json_object_get(response, "headers");

    for (size_t index = 0; index < json_array_size(headers); index++)
        if (g_ascii_strcasecmp(member_text_or(json_array_get(headers, index), "name", ""), name) == 0)
            return bidi_bytes_text(json_object_get(json_array_get(headers, index), "value"));
    return NULL;
}

void bidi_on_response(struct bidi *bidi, struct page *page, json_t *params)
{
    const json_t *response = json_object_get(params, "response");
    json_auto_t *headers = header_object(json_object_get(response, "headers"));
    int status = (int)member_integer(response, "status");
    json_t *request = json_object_get(bidi->requests, handle_of(params));
    bool stands_in = member_text(request, "error");
    g_autofree char *mark = header_of(response, OWN_ANSWER_MARK);

    if (member_flag(request, "is_marked") && !mark && !page->tab->visit)
        EMIT(bidi, answer_overruled, page->tab->handle, member_text_or(response, "url", ""));
    if (kind_of(params) == REQUEST_DOCUMENT) {
        g_free(page->disposition);
        page->disposition = header_of(response, "Content-Disposition");
    }
    json_object_set_new(request, "status", json_integer(status));
    if (!stands_in)
        EMIT(bidi, request_answered, page->tab->handle, handle_of(params), status, headers);
    if (member_flag(params, "isBlocked"))
        bidi_attach_answer(bidi, page->tab, params);
    if (stands_in || (kind_of(params) == REQUEST_DOCUMENT && (status == 204 || status == 205)))
        end(bidi, page, handle_of(params), "");
}

void bidi_on_request_done(struct bidi *bidi, struct page *page, json_t *params)
{
    const json_t *response = json_object_get(params, "response");
    g_autofree char *location = header_of(response, "Location");

    if (member_integer(response, "status") / 100 != 3 || !location)
        end(bidi, page, handle_of(params), NULL);
}

/* The gate's refusals reach Firefox as failures to connect, and only the gate knows the reason. */
static const char *error_name(const char *given, bool gated)
{
    static const struct {
        const char *given, *name;
        bool of_connecting;
    } names[] = {
        {"NS_BINDING_ABORTED", ""},
        {"NS_ERROR_ABORT", ""},
        {"NS_BINDING_CANCELLED_OLD_LOAD", ""},
        {"NS_ERROR_PARSED_DATA_CACHED", ""},
        {"NS_ERROR_CONNECTION_REFUSED", "net::ERR_CONNECTION_REFUSED", true},
        {"NS_ERROR_PROXY_CONNECTION_REFUSED", "net::ERR_PROXY_CONNECTION_FAILED", true},
        {"NS_ERROR_UNKNOWN_HOST", "net::ERR_NAME_NOT_RESOLVED", true},
        {"NS_ERROR_NET_TIMEOUT", "net::ERR_TIMED_OUT", true},
        {"NS_ERROR_NET_RESET", "net::ERR_CONNECTION_RESET"},
        {"NS_ERROR_NET_INTERRUPT", "net::ERR_CONNECTION_CLOSED"},
        {"NS_ERROR_NET_EMPTY_RESPONSE", "net::ERR_EMPTY_RESPONSE"},
        {"NS_ERROR_NET_PARTIAL_TRANSFER", "net::ERR_CONTENT_LENGTH_MISMATCH"},
        {"NS_ERROR_REDIRECT_LOOP", "net::ERR_TOO_MANY_REDIRECTS"},
        {"NS_ERROR_OFFLINE", "net::ERR_INTERNET_DISCONNECTED"},
        {"NS_ERROR_GENERATE_FAILURE(NS_ERROR_MODULE_SECURITY", "net::ERR_SSL_PROTOCOL_ERROR"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        if (g_str_has_prefix(given, names[index].given))
            return gated && names[index].of_connecting ? "net::ERR_SOCKS_CONNECTION_FAILED"
                                                       : names[index].name;
    return given;
}

void bidi_on_request_failed(struct bidi *bidi, struct page *page, json_t *params)
{
    end(bidi, page, handle_of(params),
        error_name(member_text_or(params, "errorText", "failed"), page->context->gated));
}

void bidi_on_challenge(struct bidi *bidi, struct page *page G_GNUC_UNUSED, json_t *params)
{
    bidi_tell(bidi, "network.continueWithAuth",
              json_pack("{ss ss}", "request", handle_of(params), "action", "cancel"));
}
