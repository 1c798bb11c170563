#include "actions/actions.h"

/* In the order of help and of the reference. Each is defined as action_NAME, beside its handler. */
/* clang-format off */
#define EVERY_ACTION(X) \
    X(open) X(back) X(forward) X(reload) X(wait) X(navigate) X(wait_settled) \
    X(click) X(double_click) X(right_click) X(hover) X(check) X(uncheck) X(drag) X(scroll) \
    X(fill) X(fill_form) X(type) X(press) X(select) X(upload) \
    X(see) X(not_see) X(expect) X(expect_url) X(expect_title) \
    X(expect_value) X(expect_request) X(expect_no_errors) X(expect_screenshot) \
    X(remember) X(script) X(log) X(extract) \
    X(request) X(mock) X(offline) X(set_cookie) X(clock) X(advance_clock) X(viewport) \
    X(screenshot) X(pdf) X(download) X(wait_download) X(list_downloads) X(download_files) \
    X(create_tab) X(switch_tab) X(focus_tab) X(close_tab) X(list_tabs) \
    X(create_worker_window) X(set_worker_window) X(set_worker_overlay) X(status) \
    X(set_policy) X(clear_policy) X(policy_status) \
    X(group) X(run) X(for_each) X(repeat) X(retry)
/* clang-format on */

#define DECLARE(name) extern const struct action action_##name;
#define POINT_TO(name) &action_##name,

EVERY_ACTION(DECLARE)

static const struct action *const actions[] = {EVERY_ACTION(POINT_TO) NULL};

static const struct option step_options[] = {
    {"name", TYPE_TEXT, "What reports call the step."},
    {"timeout", TYPE_DURATION, "How long it may take; on a block, each step inside it."},
    {"optional", TYPE_BOOLEAN,
     "Note a failure and go on. What is missing from the settled page is not waited for."},
    {"soft", TYPE_BOOLEAN, "Go on after a failure, and fail the test at its end."},
    {"when", TYPE_CONDITION, "Take the step only if this holds on the settled page."},
    {"unless", TYPE_CONDITION, "Leave the step out if this holds on the settled page."},
    {0},
};

static const struct synonyms synonyms[] = {
    {"open", "go goto go_to visit browse load"},
    {"reload", "refresh"},
    {"wait", "sleep pause delay"},
    {"click", "tap push submit"},
    {"hover", "mouseover"},
    {"check", "tick"},
    {"uncheck", "untick"},
    {"fill", "enter input write set clear"},
    {"press", "key keys hit"},
    {"select", "choose pick dropdown"},
    {"upload", "attach"},
    {"see", "verify assert ensure confirm find should wait_for"},
    {"not_see", "dont_see"},
    {"remember", "store save capture"},
    {"script", "evaluate eval execute javascript"},
    {"log", "print echo"},
    {"extract", "scrape collect"},
    {"screenshot", "snapshot picture"},
    {"run", "include"},
    {"for_each", "loop each"},
    {0},
};

const struct language language = {actions, step_options, synonyms};
