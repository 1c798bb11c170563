#include "reports/github.h"
#include "reports/reports.h"
#include "reports/results.h"
#include "reports/terminal.h"
#include "runner/commands.h"
#include "runner/complaints.h"
#include "runner/keys.h"
#include "runner/login.h"
#include "runner/portion.h"
#include "runner/reach.h"
#include "runner/schedule.h"
#include "runner/servers.h"
#include "runner/setup.h"
#include "runner/signals.h"
#include "runner/watch.h"
#include "schema/descriptor.h"

#define MOST_JOBS 256

static int job_count = G_MININT;
static gboolean watches;
static struct habits habits = {.retries = G_MININT};

static const GOptionEntry run_flags[] = {
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &job_count,
     "How many tests to run side by side (default: from the cores and memory)", "N"},
    {"retries", 0, 0, G_OPTION_ARG_INT, &habits.retries,
     "How many more tries a test that fails gets, over `retries`", "N"},
    {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &habits.fails_fast, "Start no test once one has failed"},
    {"trace", 0, 0, G_OPTION_ARG_NONE, &habits.traces, "Take a picture after every step"},
    {"update-screenshots", 0, 0, G_OPTION_ARG_NONE, &habits.updates_screenshots,
     "Write the baselines of expect_screenshot"},
    {"watch", 0, 0, G_OPTION_ARG_NONE, &watches, "Stay, and run again what a saved file affects"},
    {"pause-on-failure", 0, 0, G_OPTION_ARG_NONE, &habits.pauses,
     "With --headed, keep the page of a failed test open"},
    {0},
};

static unsigned needs_of(const struct suite *suite, bool *any_runs)
{
    unsigned needs = 0;

    for (unsigned index = 0; index < suite->plans->len; index++) {
        const struct plan *plan = suite->plans->pdata[index];

        needs |= plan->skip ? 0 : plan->needs;
        *any_runs |= !plan->skip;
    }
    return needs;
}

static int run_tests(const struct suite *suite, json_t *shard, struct setup *setup, struct failure *failure)
{
    struct job job = {.habits = &habits,
                      .logins = logins_new(),
                      .supply = &setup->supply,
                      .output = setup->output,
                      .terminal = terminal_new(suite->plans->len)};
    const struct browser *browser = setup->supply.browser;
    bool shares_profile = browser && browser->driver->shares_profile;
    json_auto_t *results = results_new();

    json_object_set_new(results, "shard", json_incref(shard));
    if (browser)
        json_object_set_new(results, "browser", json_string(browser->driver->version));
    if (shares_profile)
        json_object_set_new(results, "shared_profile", json_true());
    schedule_run(suite->plans,
                 job_count > 0    ? (unsigned)job_count
                 : shares_profile ? 1
                                  : default_job_count(browser && browser->driver->serves_one),
                 &job, json_object_get(results, "tests"));
    g_hash_table_unref(job.logins);
    json_object_set_new(results, "milliseconds", json_integer(clock_ms() - setup->started_at));
    if (signal_received())
        json_object_set_new(results, "interrupted", json_sprintf("SIG%s", sigabbrev_np(signal_received())));
    bool written = reports_write(setup->output, results, failure);
    terminal_finish(job.terminal, results, setup->output);
    github_report(results);
    if (!written)
        return EXIT_UNUSABLE;
    return tally_of(json_object_get(results, "tests")).failed ? EXIT_TEST_FAILED : EXIT_PASSED;
}

static bool has_browser_for(const struct suite *suite, struct supply *supply, struct failure *failure)
{
    const struct browser *browser = supply_browser(supply, failure);

    if (!browser || suite_is_in_reach(suite, browser->driver, failure))
        return browser != NULL;
    /* Under --watch, a Grid's slot would stay taken until the next save. */
    supply_end(supply);
    return false;
}

static int run_suite(const struct suite *suite, json_t *shard, struct setup *setup, struct failure *failure)
{
    bool any_runs = false;
    unsigned needs = needs_of(suite, &any_runs);

    setup->supply.choice.gated |= needs & NEED_GATE;
    setup->supply.choice.intercepted |= needs & NEED_INTERCEPTION;
    setup->supply.choice.crowded = needs & NEED_MANY_TABS;
    setup->output = output_open(setup->output_path, failure);
    g_autoptr(GPtrArray) servers =
        setup->output && any_runs ? servers_start(suite, setup->supply.run, failure) : NULL;
    if (failure_is(failure, "invalid_folder"))
        return EXIT_INVALID;
    if (!setup->output ||
        (any_runs && (!servers || !has_browser_for(suite, &setup->supply, failure)) && !signal_received()))
        return EXIT_UNUSABLE;
    failure_clear(failure);
    int status = run_tests(suite, shard, setup, failure);

    servers_tell_endings(servers);
    return status;
}

static int run_portion(struct suite *suite, struct setup *setup, struct failure *failure)
{
    json_auto_t *shard = NULL;

    return portion_take(suite, setup->output_path, &shard, failure) ? run_suite(suite, shard, setup, failure)
                                                                    : EXIT_INVALID;
}

static int run(char **paths)
{
    struct selection selection = selection_from_flags(paths);
    struct setup setup;
    auto_failure failure = {0};

    if (job_count != G_MININT && (job_count < 1 || job_count > MOST_JOBS))
        return invalid_call("--jobs takes a number from 1 to %d", MOST_JOBS);
    if (habits.retries != G_MININT && (habits.retries < 0 || habits.retries > MOST_RETRIES))
        return invalid_call("--retries takes a number from 0 to %d", MOST_RETRIES);
    if (!setup_flags_agree() || !portion_flags_agree())
        return EXIT_INVALID;
    if (habits.pauses && !setup_has_window())
        return invalid_call("--pause-on-failure keeps a page open for you to see, so add --headed");
    /* Windows that lie over one another lose what is dragged and dropped in them. */
    if (setup_is_headed() && job_count > 1)
        tell_warning("with --headed, tests run one at a time, whatever --jobs says");
    if (habits.pauses || setup_is_headed())
        job_count = 1;
    if (watches)
        return watch_and_run(&selection, run_portion);
    struct suite *suite = suite_load(&selection, true);
    if (!suite)
        return EXIT_INVALID;
    int status = setup_begin(&setup, &failure) ? run_portion(suite, &setup, &failure) : EXIT_UNUSABLE;
    status = setup_end(&setup, status, &failure);
    suite_free(suite);
    return status;
}

const struct subcommand subcommand_run = {
    .name = "run",
    .arguments = "PATH...",
    .summary = "Run playbooks in a browser, and write the reports.",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .flags = {filter_flags, portion_flags, variable_flags, run_flags, setup_flags},
    .run = run,
};
