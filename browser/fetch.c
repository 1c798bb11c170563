#include "browser/fetch.h"

#include "browser/context.h"
#include "browser/enforcement.h"
#include "browser/headers.h"
#include "browser/hosts.h"

#define MOST_HOPS 20

json_t *cookies_get(struct errand *errand, struct failure *failure)
{
    return reply_take(
        DRIVE(errand->context->browser, cookies_get, tab_context_handle(errand->context, errand->tab)),
        &errand->deadline, failure);
}

bool cookies_set(struct errand *errand, const json_t *cookies, struct failure *failure)
{
    return !json_array_size(cookies) ||
           reply_finish(DRIVE(errand->context->browser, cookies_set,
                              tab_context_handle(errand->context, errand->tab), cookies),
                        &errand->deadline, failure);
}

/* A step's own headers go to the origin that it names, and the playbook's to its home. */
static json_t *headers_for(const struct context *context, const struct http_request *first,
                           const struct http_request *hop)
{
    const json_t *emulation = context->options.emulation;
    g_autofree char *origin = origin_of(hop->url), *first_origin = origin_of(first->url);
    json_t *headers = json_pack("{ss ss*}", "User-Agent",
                                member_text_or(emulation, "user_agent", context->browser->driver->user_agent),
                                "Accept-Language", member_text(emulation, "locale"));

    if (origin && g_strcmp0(origin, context->options.home) == 0)
        headers_merge(headers, context->options.home_headers);
    if (g_strcmp0(origin, first_origin) == 0)
        headers_merge(headers, first->headers);
    else if (hop->body && header_value(first->headers, "Content-Type"))
        json_object_set_new(headers, "Content-Type",
                            json_string(header_value(first->headers, "Content-Type")));
    return headers;
}

static bool take_hop(struct errand *errand, const struct http_request *first, struct http_request hop,
                     struct http_answer *answer, struct failure *failure)
{
    const struct context_options *options = &errand->context->options;
    g_autofree char *url = http_address(hop.url), *origin = url ? origin_of(url) : NULL;

    if (!origin)
        return fail(failure, "invalid_url", "%s is no http or https address", hop.url);
    json_auto_t *cookies =
        policy_lets_open(errand->context, errand->tab, url, failure) ? cookies_get(errand, failure) : NULL;
    json_auto_t *headers = headers_for(errand->context, first, &hop);
    hop = (struct http_request){url,
                                hop.method,
                                headers,
                                hop.body,
                                cookies,
                                options->proxy,
                                member_flag(options->emulation, "ignore_https_errors")};
    return cookies && http_exchange(&hop, answer, &errand->deadline, failure) &&
           cookies_set(errand, answer->cookies, failure);
}

bool fetch(struct errand *errand, const struct http_request *request, bool follows,
           struct http_answer *answer, struct failure *failure)
{
    struct http_request hop = *request;
    g_autofree char *redirect = NULL;

    for (int count = 0; count < MOST_HOPS; count++) {
        if (!take_hop(errand, request, hop, answer, failure))
            return false;
        if (!answer->redirect || !follows)
            return true;
        g_free(redirect);
        hop.url = redirect = g_steal_pointer(&answer->redirect);
        if (answer->status == 303 ? strcmp(hop.method, "HEAD") != 0
                                  : answer->status < 303 && strcmp(hop.method, "POST") == 0)
            hop = (struct http_request){redirect, "GET"};
    }
    return fail(failure, "request_failed", "%s redirects more than %d times", request->url, MOST_HOPS);
}
