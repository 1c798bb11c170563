/* Cookies, held requests, and turning any address into a download. */
#include "transport/answers.h"
#include "transport/cdp/cdp.h"
#include "transport/shorten.h"

struct reply *cdp_cookies_get(struct driver *driver, const char *context)
{
    return cdp_ask(cdp_of(driver),
                   (struct call){NULL, "Storage.getCookies", json_pack("{ss*}", "browserContextId", context),
                                 .member = "cookies"});
}

struct reply *cdp_cookies_set(struct driver *driver, const char *context, const json_t *cookies)
{
    return cdp_ask(cdp_of(driver),
                   (struct call){NULL, "Storage.setCookies",
                                 json_pack("{ss* sO}", "browserContextId", context, "cookies", cookies)});
}

void cdp_request_continue(struct driver *driver, const char *hold, const json_t *headers)
{
    cdp_tell(cdp_of(driver), NULL, "Fetch.continueRequest",
             json_pack("{ss so*}", "requestId", hold, "headers", headers ? header_list(headers) : NULL));
}

void cdp_request_fail(struct driver *driver, const char *hold, bool blocked)
{
    cdp_tell(cdp_of(driver), NULL, "Fetch.failRequest",
             json_pack("{ss ss}", "requestId", hold, "errorReason", blocked ? "BlockedByClient" : "Failed"));
}

/* The browser refuses a status that it has no phrase for, and the request would then hang. */
static json_t *answer_params(const char *hold, const struct made_answer *answer)
{
    size_t length = 0;
    const unsigned char *bytes = answer->body ? g_bytes_get_data(answer->body, &length) : NULL;
    g_autofree char *body = g_base64_encode(bytes, length);

    return json_pack("{ss si ss so ss}", "requestId", hold, "responseCode", answer->status, "responsePhrase",
                     answer->status < 400 ? "OK" : "Error", "responseHeaders", header_list(answer->headers),
                     "body", body);
}

void cdp_request_answer(struct driver *driver, const char *hold, const struct made_answer *answer)
{
    cdp_tell(cdp_of(driver), NULL, "Fetch.fulfillRequest", answer_params(hold, answer));
}

void cdp_answer_as_download(struct cdp *cdp, const struct session *session, const char *hold,
                            const struct made_answer *answer)
{
    json_auto_t *params = answer_params(hold, answer);

    if (answer->status / 100 == 3 ||
        attachment_make(answer->status, json_object_get(params, "responseHeaders"),
                        &session->download->failure))
        cdp_tell(cdp, NULL, "Fetch.fulfillRequest", json_incref(params));
    else
        cdp_tell(cdp, NULL, "Fetch.failRequest",
                 json_pack("{ss ss}", "requestId", hold, "errorReason", "Aborted"));
}

/* No answer's body is ever asked for, so none is kept. */
void cdp_follow_requests(struct cdp *cdp, const char *session)
{
    cdp_tell(cdp, session, "Network.enable",
             json_pack("{si si si}", "maxTotalBufferSize", 0, "maxResourceBufferSize", 0, "maxPostDataSize",
                       LARGEST_REQUEST_BODY));
}

/* A held request comes with its whole body, which is never read there. */
void cdp_shorten_request(GString *unfinished)
{
    if (g_str_has_prefix(unfinished->str, "{\"method\":\"Network."))
        shorten_json_member(unfinished, DATA_URL_LEAD);
    if (g_str_has_prefix(unfinished->str, "{\"method\":\"Fetch.requestPaused\"")) {
        shorten_json_member(unfinished, "\"postData\":\"");
        shorten_json_member(unfinished, "\"bytes\":\"");
    }
}

void cdp_bypass_service_worker(struct cdp *cdp, const char *session, bool bypass)
{
    cdp_tell(cdp, session, "Network.setBypassServiceWorker", json_pack("{sb}", "bypass", bypass));
}

struct reply *cdp_visit_origin(struct driver *driver, const char *tab, const char *origin)
{
    struct cdp *cdp = cdp_of(driver);
    struct session *session = g_hash_table_lookup(cdp->tabs, tab);

    if (session && session->visiting != (origin != NULL)) {
        cdp_bypass_service_worker(cdp, session->id, origin != NULL);
        cdp_tell(cdp, session->id, origin ? "Fetch.enable" : "Fetch.disable", NULL);
        session->visiting = origin != NULL;
    }
    return origin
               ? cdp_navigate(driver, tab, origin)
               : cdp_send_to_tab(cdp, tab, reply_new(), (struct call){NULL, "Page.resetNavigationHistory"});
}

static void answer_with_empty_page(struct cdp *cdp, const struct session *session, json_t *params)
{
    cdp_tell(cdp, session->id, "Fetch.fulfillRequest",
             answer_params(member_text_or(params, "requestId", ""), blank_answer()));
}

static struct held_request held_request_of(json_t *params)
{
    json_t *request = json_object_get(params, "request");

    return (struct held_request){
        .hold = member_text_or(params, "requestId", ""),
        .frame = member_text_or(params, "frameId", ""),
        .request = member_text(params, "networkId"),
        .url = member_text_or(request, "url", ""),
        .method = member_text_or(request, "method", "GET"),
        .headers = json_object_get(request, "headers"),
        .asset = member_is(params, "resourceType", "Image")   ? "images"
                 : member_is(params, "resourceType", "Font")  ? "fonts"
                 : member_is(params, "resourceType", "Media") ? "media"
                                                              : NULL,
    };
}

struct unplaced {
    struct cdp *cdp;
    json_t *params;
};

static void offer_again(void *data, const struct reply *reply)
{
    g_autofree struct unplaced *unplaced = data;
    json_auto_t *params = unplaced->params;
    struct held_request held = held_request_of(params);

    held.looked_up = true;
    held.context = member_text(json_object_get(reply->value, "targetInfo"), "browserContextId");
    if (!unplaced->cdp->client.lost)
        EMIT(unplaced->cdp, request_held, &held);
}

/* A shared or service worker stands in the frame's place, and the browser knows whose it is. */
static void offer(struct cdp *cdp, json_t *params)
{
    struct held_request held = held_request_of(params);

    if (EMIT(cdp, request_held, &held))
        return;
    struct unplaced unplaced = {cdp, json_incref(params)};
    reply_release(
        cdp_ask(cdp, (struct call){NULL, "Target.getTargetInfo", json_pack("{ss}", "targetId", held.frame),
                                   .then = offer_again, .data = g_memdup2(&unplaced, sizeof unplaced)}));
}

static void attach_answer(struct cdp *cdp, struct session *session, json_t *params)
{
    int status = (int)member_integer(params, "responseStatusCode");
    json_t *hold = json_pack("{sO}", "requestId", json_object_get(params, "requestId")),
           *headers = json_object_get(params, "responseHeaders");

    if (!status || status / 100 == 3) {
        cdp_tell(cdp, session->id, "Fetch.continueRequest", hold);
    } else if (!attachment_make(status, headers, &session->download->failure)) {
        json_object_set_new(hold, "errorReason", json_string("Aborted"));
        cdp_tell(cdp, session->id, "Fetch.failRequest", hold);
    } else {
        json_object_update_new(hold,
                               json_pack("{si sO*}", "responseCode", status, "responseHeaders", headers));
        cdp_tell(cdp, session->id, "Fetch.continueResponse", hold);
    }
}

void on_request_paused(struct cdp *cdp, struct session *session, json_t *params)
{
    if (!session)
        offer(cdp, params);
    else if (session->visiting)
        answer_with_empty_page(cdp, session, params);
    else if (session->download)
        attach_answer(cdp, session, params);
}

/* As a navigation, it is sent every cookie that the person's own would be, and streams to disk. */
struct reply *cdp_download(struct driver *driver, const char *tab, const char *url, const char *referrer)
{
    struct cdp *cdp = cdp_of(driver);
    struct session *session = g_hash_table_lookup(cdp->tabs, tab);
    struct reply *reply = reply_new();

    if (session && !session->download) {
        cdp_bypass_service_worker(cdp, session->id, true);
        cdp_tell(cdp, session->id, "Fetch.enable",
                 json_pack("{s[{ss}]}", "patterns", "requestStage", "Response"));
    }
    if (session) {
        reply_release(session->download);
        session->download = reply_hold(reply);
    }
    json_t *params =
        json_pack("{ss ss* ss}", "url", url, "referrer", g_str_has_prefix(referrer, "http") ? referrer : NULL,
                  "referrerPolicy", "strictOriginWhenCrossOrigin");
    return cdp_send_to_tab(cdp, tab, reply,
                           (struct call){NULL, "Page.navigate", params, read_navigation, "invalid_url"});
}

void cdp_download_stop(struct driver *driver, const char *context, const char *download)
{
    cdp_tell(cdp_of(driver), NULL, "Browser.cancelDownload",
             json_pack("{ss ss}", "guid", download, "browserContextId", context));
}

/* What a page has in its memory is taken from there with no request. Turning the cache off empties that. */
struct reply *cdp_context_intercept(struct driver *driver, const char *context)
{
    struct cdp *cdp = cdp_of(driver);
    const struct cdp_context *own = g_hash_table_lookup(cdp->contexts, context);
    GHashTableIter sessions;
    const struct session *session;

    g_hash_table_iter_init(&sessions, cdp->sessions);
    while (g_hash_table_iter_next(&sessions, NULL, (void **)&session))
        for (int disabled = 1; session->context == own && disabled >= 0; disabled--)
            cdp_tell(cdp, session->id, "Network.setCacheDisabled",
                     json_pack("{sb}", "cacheDisabled", disabled));
    return reply_new();
}
