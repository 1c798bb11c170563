/* Checking what the page has sent, and what errors it has had. */
#include <inttypes.h>

#include "actions/families.h"
#include "actions/step.h"
#include "base/text.h"
#include "browser/settle.h"

#define MOST_LISTED 5
#define LONGEST_QUOTE 300

static bool has_either_way(const char *encoded, const char *part)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(encoded), "+", ' '),
                    *readable = g_uri_unescape_string(spaced, NULL);

    return strstr(encoded, part) || (readable && strstr(readable, part));
}

static bool fits_but_for_body(const json_t *request, const json_t *params)
{
    const char *method = member_text(params, "method");

    /* The browser sends an OPTIONS of its own before many requests to another origin. */
    return (method ? g_ascii_strcasecmp(method, member_text(request, "method")) == 0
                   : !member_is(request, "method", "OPTIONS")) &&
           (!json_object_get(params, "status") ||
            member_integer(params, "status") == member_integer(request, "status"));
}

static bool fits(const json_t *request, const json_t *params)
{
    const char *part = member_text(params, "contains");

    return fits_but_for_body(request, params) &&
           (!part || has_either_way(member_text_or(request, "body", ""), part));
}

/* A page's request and the same from a service worker are one. `surplus` has how many more there were of the
 * first. */
static bool is_further(json_t *surplus, const json_t *request)
{
    g_autofree char *key =
        g_strconcat(member_text(request, "method"), " ", member_text(request, "url"), NULL);
    int64_t before = member_integer(surplus, key), change = member_flag(request, "relayed") ? -1 : 1;

    json_object_set_new(surplus, key, json_integer(before + change));
    return before * change >= 0;
}

static void describe_request(const json_t *request, GString *text)
{
    g_autofree char *url = text_shortened(member_text(request, "url"), LONGEST_QUOTE),
                    *body = text_shortened(member_text_or(request, "body", ""), LONGEST_QUOTE);

    g_string_append_printf(text, "\nit did send %s %s%s%s", member_text(request, "method"), url,
                           *body ? " with the body " : "", body);
    if (member_integer(request, "status"))
        g_string_append_printf(text, ", and got the status %" PRId64, member_integer(request, "status"));
    else
        g_string_append(text, ", and got no answer");
}

/* Counts the requests that fit, and describes in `near` some that are only to the right address. */
static int64_t count_requests(const struct step *step, GString *near)
{
    json_auto_t *surplus = json_object();
    json_t *request;
    int64_t count = 0, listed = 0;
    size_t index;

    g_string_truncate(near, 0);
    json_array_foreach(json_object_get(step->stage->context->request_log, "requests"), index, request) {
        if (!has_either_way(member_text(request, "url"), member_text(step->params, "url")))
            continue;
        count += fits(request, step->params) && is_further(surplus, request);
        if (!fits(request, step->params) && listed++ < MOST_LISTED)
            describe_request(request, near);
    }
    return count;
}

/* For a verdict that rests on there having been no other such request. */
static bool check_all_known(const struct step *step, struct failure *failure)
{
    const struct context *context = step->stage->context;
    json_t *request;
    size_t index;

    if (member_flag(context->request_log, "overflowed"))
        return fail(failure, "too_many_requests",
                    "the page has sent more than can be kept, 64 MB, so this cannot be judged");
    if (context->has_unheld_worker)
        return fail(failure, "unsupported",
                    "the site has a shared or service worker, whose requests this browser does not show, so "
                    "this cannot be judged\nuse Chromium for this test");
    json_array_foreach(json_object_get(context->request_log, "requests"), index, request)
        if (member_flag(request, "partial") &&
            has_either_way(member_text(request, "url"), member_text(step->params, "url")) &&
            fits_but_for_body(request, step->params) && !fits(request, step->params))
            return fail(
                failure, "unsupported",
                "the body sent to %s holds a file or a blob, or is over 32 MB, and cannot be looked into\n"
                "leave \"contains\" out",
                member_text(request, "url"));
    return true;
}

static bool expect_request(struct step *step, struct failure *failure)
{
    struct errand *errand = &step->errand;
    bool is_counted = json_object_get(step->params, "count");
    int64_t wanted = member_integer_or(step->params, "count", 1), count;
    g_autoptr(GString) near = g_string_new(NULL);

    if ((is_counted || errand->once) && !settle(errand, SETTLE_TO_READ, failure))
        return false;
    bool waited = false;
    for (; count_requests(step, near) < wanted && !errand->once && deadline_left_ms(&errand->deadline);
         waited = true)
        if (!errand_wait(errand, errand->deadline.at, NULL, failure))
            return false;
    /* One more may be just behind the last. */
    if (is_counted && waited && deadline_left_ms(&errand->deadline) &&
        !settle(errand, SETTLE_TO_READ, failure))
        return false;
    count = count_requests(step, near);
    if ((is_counted || !count) && !check_all_known(step, failure))
        return false;
    if (is_counted ? count == wanted : count > 0)
        return true;
    return fail(failure, "check_failed",
                "the page sent %" PRId64 " such request%s to \"%s\", not %" PRId64 "%s", count,
                count == 1 ? "" : "s", member_text(step->params, "url"), wanted, near->str);
}

static const struct option expect_request_options[] = {
    {"method", TYPE_TEXT, "Its method."},
    {"status", TYPE_INTEGER, "The status that it was answered with.", .minimum = 100, .maximum = 599},
    {"contains", TYPE_TEXT, "A part of the body that was sent."},
    {"count", TYPE_INTEGER, "Exactly how many there have been, once the page has settled."},
    {0},
};

const struct action action_expect_request = {
    .verb = "expect_request",
    .family = CHECKING_FAMILY,
    .summary = "Check that the test's pages or their workers have sent a request.",
    .example = "- click: Save\n- expect_request: /api/plants\n  method: POST\n  contains: Fern",
    .value = {"url", TYPE_TEXT, "A part of its address.", OPTION_REQUIRED},
    .options = {expect_request_options},
    .needs = NEED_REQUEST_LOG,
    .is_check = true,
    .run = expect_request,
};

static bool is_ignored(const char *error, const json_t *ignored)
{
    for (size_t index = 0; index < json_array_size(ignored); index++)
        if (strstr(error, item_text(ignored, index)))
            return true;
    return false;
}

static bool expect_no_errors(struct step *step, struct failure *failure)
{
    g_autoptr(GString) listed = g_string_new(NULL);
    size_t count = 0;
    const char *error;
    json_t *value;

    if (!settle(&step->errand, SETTLE_TO_READ, failure))
        return false;
    json_object_foreach(step->stage->context->errors, error, value)
        if (!is_ignored(error, json_object_get(step->params, "ignore")) && count++ < MOST_LISTED)
            g_string_append_printf(listed, "\n%.*s%s", (int)strcspn(error, "\n"), error,
                                   strchr(error, '\n') ? "…" : "");
    return !count || fail(failure, "check_failed", "the page has had %zu error%s%s", count,
                          count == 1 ? "" : "s", listed->str);
}

const struct action action_expect_no_errors = {
    .verb = "expect_no_errors",
    .family = CHECKING_FAMILY,
    .summary = "Check that no script of the test's pages has thrown or logged an error so far.",
    .example = "- expect_no_errors:\n  ignore: ResizeObserver",
    .options = {(const struct option[]){
        {"ignore", TYPE_TEXT, "Errors that have this in them do not count.", OPTION_LIST}, {0}}},
    .is_check = true,
    .run = expect_no_errors,
};
