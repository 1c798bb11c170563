/* Offering held requests to the listener, and releasing them. */
#include "transport/answers.h"
#include "transport/bidi/bidi.h"

#define BAD_GATEWAY 502

static const char *asset_of(const json_t *request)
{
    static const char *const assets[][2] = {
        {"image", "images"}, {"font", "fonts"}, {"audio", "media"}, {"video", "media"}};

    for (size_t index = 0; index < G_N_ELEMENTS(assets); index++)
        if (member_is(request, "destination", assets[index][0]))
            return assets[index][1];
    return NULL;
}

/* As a link would give it: whole within its origin, as the origin alone beyond, never from https to http. */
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

void bidi_offer(struct bidi *bidi, const struct page *page, const json_t *params)
{
    const json_t *request = json_object_get(params, "request");
    json_auto_t *headers = bidi_header_object(json_object_get(request, "headers"));
    const struct held_request held = {
        .hold = bidi_request_handle(params),
        .frame = member_text_or(params, "context", ""),
        .request = bidi_request_handle(params),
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

void bidi_request_continue(struct driver *driver, const char *hold, const json_t *headers)
{
    const json_t *sent =
        headers ?: json_object_get(json_object_get(bidi_of(driver)->requests, hold), "headers");

    bidi_tell(bidi_of(driver), "network.continueRequest",
              json_pack("{ss so*}", "request", hold, "headers", sent ? bidi_header_list(sent) : NULL));
}

/* Firefox lets a service worker overrule an answer, and does not say so. Only the lack of a mark shows it. */
static json_t *answer_headers(struct bidi *bidi, const char *hold, const struct made_answer *answer)
{
    json_t *list = bidi_header_list(answer->headers);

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

    bidi_tell(bidi_of(driver), "network.provideResponse",
              json_pack("{ss si ss so so}", "request", hold, "statusCode", answer->status, "reasonPhrase",
                        answer->status < 400 ? "OK" : "Error", "headers",
                        answer_headers(bidi_of(driver), hold, answer), "body", bidi_base64(bytes, length)));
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

void bidi_on_challenge(struct bidi *bidi, struct page *page G_GNUC_UNUSED, json_t *params)
{
    bidi_tell(bidi, "network.continueWithAuth",
              json_pack("{ss ss}", "request", bidi_request_handle(params), "action", "cancel"));
}
