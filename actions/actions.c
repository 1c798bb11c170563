#include "actions/actions.h"

/* In the order of help and of the reference. Each is defined as action_NAME, beside its handler. */
/* clang-format off */
#define EVERY_ACTION(X) \
    X(open) X(back) X(forward) X(reload) X(wait) X(navigate) X(wait_settled) \
    X(click) X(double_click) X(right_click) X(hover) X(check) X(uncheck) X(drag) X(scroll) \
    X(fill) X(fill_form) X(type) X(press) X(select) X(upload) \
    X(see) X(not_see) X(expect) X(expect_url) X(expect_title) \
    X(screenshot) X(pdf) X(download) X(wait_download) X(list_downloads) X(download_files) \
    X(create_tab) X(switch_tab) X(focus_tab) X(close_tab) X(list_tabs) \
    X(create_worker_window) X(set_worker_window) X(set_worker_overlay) X(status) \
    X(set_policy) X(clear_policy) X(policy_status) \
    X(for_each)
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
    {0},
};

const struct language language = {actions, step_options};
