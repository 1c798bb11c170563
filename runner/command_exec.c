#include <stdio.h>

#include "actions/settings.h"
#include "browser/context.h"
#include "runner/commands.h"
#include "runner/exec_answer.h"
#include "runner/exec_lines.h"
#include "runner/keys.h"
#include "runner/setup.h"

#define CONTEXT_MS 20000

static struct worker_limits limits = DEFAULT_WORKER_LIMITS;

static const GOptionEntry worker_flags[] = {
    {"max-worker-windows", 0, 0, G_OPTION_ARG_INT, &limits.windows, "The most worker windows (default: 4)",
     "N"},
    {"max-tabs-per-window", 0, 0, G_OPTION_ARG_INT, &limits.tabs_per_window,
     "The most worker tabs in one window (default: 8)", "N"},
    {"max-worker-tabs", 0, 0, G_OPTION_ARG_INT, &limits.tabs, "The most worker tabs in all (default: 16)",
     "N"},
    {0},
};

/* Takes the answer. A reader that is slow holds nothing else up. */
static bool print(json_t *answer)
{
    model_unlock();
    bool printed = json_dumpf(answer, stdout, exact_precision(answer)) == 0 && putchar('\n') != EOF &&
                   fflush(stdout) == 0;
    model_lock();
    json_decref(answer);
    return printed;
}

static void serve(struct stage *stage, const struct cancellation *run)
{
    auto_failure too_long = {0};

    fail(&too_long, "invalid_command", "this line is longer than the limit of %d MB", LINE_LIMIT_MB);
    for (bool goes_on = true; goes_on;) {
        g_autoptr(GString) line = NULL;
        enum line_kind kind = lines_next(&line, run);

        if (kind != LINE_WHOLE)
            goes_on = kind == LINE_TOO_LONG && print(answer_failure(NULL, &too_long));
        else if (strspn(line->str, " \t\r") < line->len)
            goes_on = print(answer_line(stage, line->str, line->len));
    }
}

/* Which commands will come is not known, so everything that any of them needs is on. */
static int serve_in_browser(struct setup *setup, struct failure *failure)
{
    g_autofree char *downloads = g_build_filename(output_path(setup->output), "downloads", NULL);
    struct stage stage = {.name = "exec",
                          .literal = true,
                          .settings = default_settings(),
                          .output = setup->output,
                          .folder = g_strdup(output_path(setup->output))};
    struct context_options options = stage_apply_settings(&stage, ~0U);
    struct browser *browser = supply_browser(&setup->supply, failure);

    options.from_own_cookies = true;
    options.limits = limits;
    options.download_folder = downloads;
    struct deadline deadline = deadline_after(CONTEXT_MS, browser ? &browser->life : NULL);
    stage.context = browser ? context_open(browser, &options, &deadline, failure) : NULL;
    stage.variables = variables_new(NULL);
    if (stage.context && lines_start(failure)) {
        serve(&stage, setup->supply.run);
        is_cancelled(&browser->life, failure);
    }
    stage_clear(&stage);
    return failure->code ? EXIT_UNUSABLE : EXIT_PASSED;
}

static int exec(char **arguments G_GNUC_UNUSED)
{
    struct setup setup;
    auto_failure failure = {0};

    if (limits.windows < 1 || limits.tabs_per_window < 1 || limits.tabs < 1)
        return invalid_call("the limits on worker windows and tabs start from 1");
    if (!setup_flags_agree())
        return EXIT_INVALID;
    bool ready =
        setup_begin(&setup, &failure) && (setup.output = output_open_to_keep(setup.output_path, &failure));
    setup.supply.choice.gated = setup.supply.choice.intercepted = true;
    return setup_end(&setup, ready ? serve_in_browser(&setup, &failure) : EXIT_UNUSABLE, &failure);
}

const struct subcommand subcommand_exec = {
    .name = "exec",
    .arguments = "",
    .summary = "Read commands from standard input, one JSON object a line, and answer each.",
    .flags = {setup_flags, worker_flags},
    .run = exec,
};
