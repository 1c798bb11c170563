#include "runner/commands.h"
#include "runner/schedule.h"
#include "runner/setup.h"
#include "runner/signals.h"
#include "schema/descriptor.h"
#include "transport/folder_server.h"

#define MOST_JOBS 256

static int job_count = G_MININT;

static const GOptionEntry run_flags[] = {
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &job_count,
     "How many tests to run side by side (default: from the cores and memory)", "N"},
    {0},
};

static bool start_servers(const struct suite *suite, struct failure *failure)
{
    for (unsigned index = 0; index < suite->projects->len; index++) {
        struct project *project = suite->projects->pdata[index];
        const char *folder = member_text(project->server, "folder");

        if (folder && !(project->server_url = folder_server_start(folder, failure)))
            return fail(failure, failure->code, "%s: %s", project->file, failure->message);
    }
    return true;
}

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

static int status_of(const json_t *results)
{
    const json_t *tests = json_object_get(results, "tests");

    for (size_t index = 0; index < json_array_size(tests); index++)
        if (member_is(json_array_get(tests, index), "status", "failed"))
            return EXIT_TEST_FAILED;
    return EXIT_PASSED;
}

static int run_tests(const struct suite *suite, struct setup *setup, struct failure *failure)
{
    struct job job = {
        .supply = &setup->supply, .output = setup->output, .terminal = terminal_new(suite->plans->len)};
    const struct browser *browser = setup->supply.browser;
    json_auto_t *results = results_new();

    if (browser)
        json_object_set_new(results, "browser", json_string(browser->driver->version));
    schedule_run(suite->plans, job_count > 0 ? (unsigned)job_count : default_job_count(), &job,
                 json_object_get(results, "tests"));
    json_object_set_new(results, "milliseconds", json_integer(clock_ms() - setup->started_at));
    if (signal_received())
        json_object_set_new(results, "interrupted", json_sprintf("SIG%s", sigabbrev_np(signal_received())));
    bool written = reports_write(setup->output, results, failure);
    terminal_finish(job.terminal, results, setup->output);
    return written ? status_of(results) : EXIT_UNUSABLE;
}

static int run_suite(const struct suite *suite, struct setup *setup, struct failure *failure)
{
    bool any_runs = false;
    unsigned needs = needs_of(suite, &any_runs);

    setup->supply.choice.gated = needs & NEED_GATE;
    setup->supply.choice.intercepted = needs & NEED_INTERCEPTION;
    if (!start_servers(suite, failure))
        return EXIT_INVALID;
    setup->output = output_open(setup->output_path, failure);
    if (!setup->output || (any_runs && !supply_browser(&setup->supply, failure) && !signal_received()))
        return EXIT_UNUSABLE;
    failure_clear(failure);
    return run_tests(suite, setup, failure);
}

static int run(char **paths)
{
    struct selection selection = selection_from_flags(paths);
    struct setup setup;
    auto_failure failure = {0};

    if (job_count != G_MININT && (job_count < 1 || job_count > MOST_JOBS))
        return invalid_call("--jobs takes a number from 1 to %d", MOST_JOBS);
    if (!setup_flags_agree())
        return EXIT_INVALID;
    struct suite *suite = suite_load(&selection, true);
    if (!suite)
        return EXIT_INVALID;
    int status = setup_begin(&setup, &failure) ? run_suite(suite, &setup, &failure) : EXIT_UNUSABLE;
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
    .flags = {filter_flags, variable_flags, run_flags, setup_flags},
    .run = run,
};
