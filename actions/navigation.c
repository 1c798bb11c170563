/* Going to pages, and waiting. */
#include "browser/navigation.h"
#include "actions/address.h"
#include "actions/step.h"
#include "browser/crawl.h"
#include "browser/settle.h"
#include "schema/scalar.h"

static const struct option status_options[] = {
    {"status", TYPE_INTEGER, "The HTTP status that the page must answer with. Without it, 4xx and 5xx fail.",
     .minimum = 100, .maximum = 599},
    {0},
};

static json_t *compile_open(json_t *params)
{
    return json_pack("[{ss s{sO}} {ss s{sb sO*}}]", "command_type", "navigate", "params", "url",
                     json_object_get(params, "url"), "command_type", "wait_settled", "params", "check_page",
                     true, "status", json_object_get(params, "status"));
}

const struct action action_open = {
    .verb = "open",
    .family = PAGES_FAMILY,
    .summary = "Go to an address, and wait until its page has settled.",
    .example = "- open: /orders",
    .value = {"url", TYPE_TEXT, "An http or https address, or one relative to base_url.",
              OPTION_REQUIRED | OPTION_ADDRESS, .complain = relative_address_complaint},
    .options = {status_options},
    .compile = compile_open,
};

static bool navigate(struct step *step, struct failure *failure)
{
    g_autofree char *url = address_resolve(step->stage, member_text(step->params, "url"), failure);

    if (!url)
        return false;
    /* What the last input is still sending would be lost by leaving the page. */
    if (step->errand.tab->stirred && !tab_is_navigating(step->errand.tab) &&
        !settle(&step->errand, SETTLE_TO_ACT, failure))
        return false;
    return crawl_pause(&step->errand, url, failure) && navigation_start(&step->errand, url, failure) &&
           step_give(step,
                     json_pack("{sb sI ss}", "success", true, "tab_id", step->errand.tab->id, "url", url));
}

const struct action action_navigate = {
    .command = "navigate",
    .family = PAGES_FAMILY,
    .summary = "Send a tab to an address, without waiting for the page.",
    .example = "{\"command_type\": \"navigate\", \"target\": {\"tab_id\": 1}, \"params\": {\"url\": "
               "\"https://shop.example/\"}}",
    .gives = "`success`, `tab_id` and `url`: it has been accepted, and has not loaded yet. Errors: "
             "`invalid_url`, `invalid_url_scheme`, `blocked_by_policy`, and `navigation_failed` if that is "
             "known within half a second.",
    .value = {"url", TYPE_TEXT, "An http or https address.", OPTION_REQUIRED | OPTION_MAY_BE_EMPTY},
    .run = navigate,
};

static bool check_page(struct step *step, struct failure *failure)
{
    struct tab *tab = step->errand.tab;
    int wanted = (int)member_integer(step->params, "status");
    bool passed = settle(&step->errand, SETTLE_TO_ACT, failure) && navigation_check(tab, wanted, failure);

    tab->opening = false;
    tab->expected_status = wanted;
    if (failure_is(failure, "error_status") && !wanted)
        failure_add_line(failure, "if that is what you expect, add \"status: %d\"", tab->status);
    return passed && step_give(step, json_pack("{si ss}", "status", tab->status, "url", tab->url));
}

static bool wait_settled(struct step *step, struct failure *failure)
{
    struct tab *tab = step->errand.tab;

    if (member_flag(step->params, "check_page") || json_object_get(step->params, "status"))
        return check_page(step, failure);
    if (!json_object_get(step->options, "timeout_ms"))
        errand_renew(&step->errand, tab->context->options.settle_timeout_ms);
    json_t *pending = settle_or_tell(&step->errand, failure);
    return pending && step_give(step, json_pack("{so sb so ss*}", "status",
                                                tab->status && !tab->load_error ? json_integer(tab->status)
                                                                                : json_null(),
                                                "settled", !json_array_size(pending), "pending", pending,
                                                "error", tab->load_error));
}

const struct action action_wait_settled = {
    .command = "wait_settled",
    .family = PAGES_FAMILY,
    .summary = "Wait until nothing is pending that could still change the page.",
    .example = "{\"command_type\": \"wait_settled\", \"target\": {\"tab_id\": 1}}",
    .gives = "`settled`, the causes that are still `pending` after `timeout_ms` (3 seconds by default), the "
             "page's HTTP `status`, and `error` if it could not be loaded.",
    .options = {(const struct option[]){{"check_page", TYPE_BOOLEAN,
                                         "Fail if the page could not be loaded, or has the wrong status."},
                                        {0}},
                status_options},
    .run = wait_settled,
};

static char *wait_complaint(const char *text)
{
    int64_t milliseconds;

    if (g_ascii_strcasecmp(text, "settled") == 0 || duration_parse(text, &milliseconds))
        return NULL;
    if (text[strspn(text, G_CSET_DIGITS ".")])
        return g_strdup_printf("\"wait\" takes \"settled\" or a duration such as 500ms or 2s, not \"%s\"\nto "
                               "wait for a text, use \"see\"",
                               text);
    return g_strdup_printf("a duration needs a unit\nwrite %sms or %ss", text, text);
}

static bool wait_for(struct step *step, struct failure *failure)
{
    int64_t milliseconds;

    if (!duration_parse(member_text(step->params, "for"), &milliseconds))
        return settle(&step->errand, SETTLE_TO_ACT, failure);
    if (milliseconds > member_integer_or(step->options, "timeout_ms", INT64_MAX))
        return fail(failure, "timeout", "this wait is longer than its own timeout\nleave \"timeout\" out");
    return wait_out(milliseconds, &step->errand.deadline, failure);
}

const struct action action_wait = {
    .verb = "wait",
    .family = PAGES_FAMILY,
    .summary = "Wait until the page has settled, or for a fixed time. Other steps wait by themselves, so "
               "this is seldom needed.",
    .example = "- wait: settled\n- wait: 500ms",
    .value = {"for", TYPE_TEXT, "\"settled\", or a duration.", OPTION_REQUIRED, .complain = wait_complaint},
    .run = wait_for,
};

/* What the page is still sending would be lost by leaving it. */
static bool travel(struct step *step, int steps, struct failure *failure)
{
    return settle(&step->errand, SETTLE_TO_ACT, failure) &&
           navigation_through_history(&step->errand, steps, failure) &&
           settle(&step->errand, SETTLE_TO_ACT, failure);
}

static bool back(struct step *step, struct failure *failure)
{
    return travel(step, -1, failure);
}

const struct action action_back = {
    .verb = "back",
    .family = PAGES_FAMILY,
    .summary = "Go to the page before, as the browser's Back button does.",
    .example = "- back",
    .run = back,
};

static bool forward(struct step *step, struct failure *failure)
{
    return travel(step, 1, failure);
}

const struct action action_forward = {
    .verb = "forward",
    .family = PAGES_FAMILY,
    .summary = "Go to the page after, as the browser's Forward button does.",
    .example = "- forward",
    .run = forward,
};

static bool reload(struct step *step, struct failure *failure)
{
    return travel(step, 0, failure);
}

const struct action action_reload = {
    .verb = "reload",
    .family = PAGES_FAMILY,
    .summary = "Load the page again.",
    .example = "- reload",
    .run = reload,
};
