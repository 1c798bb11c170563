/* Telling of requests, from their start to their end. */
#include "transport/answers.h"
#include "transport/bidi/bidi.h"

const char *bidi_request_handle(const json_t *params)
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

static void tell_of_start(struct bidi *bidi, struct page *page, const json_t *params)
{
    const json_t *request = json_object_get(params, "request"), *bytes = json_object_get(request, "body");
    g_autofree char *body = bytes ? bidi_bytes_text(bytes) : NULL;
    const struct request_start start = {
        .handle = bidi_request_handle(params),
        .frame = page->handle,
        .url = member_text_or(request, "url", ""),
        .method = member_text_or(request, "method", "GET"),
        .kind = kind_of(params),
        .body = body,
        .body_is_partial = !body && member_integer(request, "bodySize"),
        .earlier_status =
            (int)member_integer(json_object_get(bidi->requests, bidi_request_handle(params)), "status"),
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

void bidi_on_request(struct bidi *bidi, struct page *page, json_t *params)
{
    if (bidi_take_worker_announcement(bidi, page, params))
        return;
    if (page)
        tell_of_start(bidi, page, params);
    if (member_flag(params, "isBlocked"))
        bidi_offer(bidi, page, params);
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

void bidi_on_response(struct bidi *bidi, struct page *page, json_t *params)
{
    const json_t *response = json_object_get(params, "response");
    const json_t *list = json_object_get(response, "headers");
    json_auto_t *headers = bidi_header_object(list);
    int status = (int)member_integer(response, "status");
    json_t *request = json_object_get(bidi->requests, bidi_request_handle(params));
    bool stands_in = member_text(request, "error");

    if (member_flag(request, "is_marked") && !header_named(list, OWN_ANSWER_MARK) && !page->tab->visit)
        EMIT(bidi, answer_overruled, page->tab->handle, member_text_or(response, "url", ""));
    if (kind_of(params) == REQUEST_DOCUMENT) {
        g_free(page->disposition);
        page->disposition =
            bidi_bytes_text(json_object_get(header_named(list, "Content-Disposition"), "value"));
    }
    json_object_set_new(request, "status", json_integer(status));
    if (!stands_in)
        EMIT(bidi, request_answered, page->tab->handle, bidi_request_handle(params), status, headers);
    if (member_flag(params, "isBlocked"))
        bidi_attach_answer(bidi, page->tab, params);
    if (stands_in || (kind_of(params) == REQUEST_DOCUMENT && (status == 204 || status == 205)))
        end(bidi, page, bidi_request_handle(params), "");
}

void bidi_on_request_done(struct bidi *bidi, struct page *page, json_t *params)
{
    const json_t *response = json_object_get(params, "response");

    if (member_integer(response, "status") / 100 != 3 ||
        !header_named(json_object_get(response, "headers"), "Location"))
        end(bidi, page, bidi_request_handle(params), NULL);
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
    end(bidi, page, bidi_request_handle(params),
        error_name(member_text_or(params, "errorText", "failed"), page->context->gated));
}
