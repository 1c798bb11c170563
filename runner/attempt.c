#include "runner/attempt.h"

#include "actions/dispatch.h"
#include "actions/record.h"
#include "actions/settings.h"
#include "base/text.h"
#include "browser/capture.h"
#include "browser/storage.h"
#include "browser/windows.h"
#include "reports/secrets.h"
#include "runner/clipboard.h"
#include "runner/pause.h"
#include "runner/reach.h"

#define MOST_FAILURES 100

static void show_step(void *observer, const char *title)
{
    const struct job *job = observer;

    terminal_progress(job->terminal, job->number, job->plan->name, title);
}

bool attempt_fail(struct attempt *attempt, const struct failure *failure)
{
    struct stage *stage = &attempt->stage;

    g_clear_pointer(&stage->soft_picture, g_bytes_unref);
    stage->failures = stage->failures ?: json_array();
    json_array_append_new(stage->failures,
                          g_steal_pointer(&stage->failure)
                              ?: json_pack("{ss ss}", "code", failure->code, "message", failure->message));
    return false;
}

bool attempt_begin(struct attempt *attempt, struct job *job, const char *name)
{
    const struct plan *plan = job->plan;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%FT%TZ");
    auto_failure failure = {0};

    *attempt = (struct attempt){
        .job = job, .entry = json_pack("{ss s[]}", "started", started, "steps"), .start = clock_ms()};
    attempt->stage = (struct stage){
        .name = name,
        .saver = plan->original_name ?: plan->name,
        .output = job->output,
        .appended = &job->appended,
        .traces = job->habits->traces,
        .updates_screenshots = job->habits->updates_screenshots,
        .on_step = show_step,
        .observer = job,
    };
    show_step(job, "starting");
    return plan_prepare(plan, &attempt->stage.variables, &attempt->stage.settings, &failure) ||
           attempt_fail(attempt, &failure);
}

static bool restore(struct stage *stage, const json_t *login, struct failure *failure)
{
    auto_errand errand = errand_begin(stage->context, NULL, stage->timeout_ms);

    return storage_put(&errand, login, failure) ||
           failure_add_line(failure, "this was while the login was being restored");
}

static void start_test_timeout(struct stage *stage)
{
    int64_t allowed = member_integer(stage->settings, "test_timeout_ms");
    g_autofree char *duration = duration_text(allowed);

    if (!allowed)
        return;
    fail(&stage->context->life.reason, "test_timeout", "the test took longer than its test_timeout of %s",
         duration);
    stage->context->life.from = clock_ms() + allowed;
}

/* A header that the browser refuses would leave every request hanging; one with no home would go nowhere. */
static bool check_home_headers(const struct stage *stage, struct failure *failure)
{
    g_autofree char *complaint = headers_complaint(stage->home_headers);

    if (complaint)
        return fail(failure, "invalid_value", "%s", complaint);
    return !stage->home_headers || stage->home ||
           fail(failure, "invalid_value",
                "`headers` and `basic_auth` go to base_url's origin, and there is no base_url");
}

bool attempt_open(struct attempt *attempt, const json_t *login)
{
    struct stage *stage = &attempt->stage;
    unsigned needs = attempt->job->plan->needs;
    auto_failure failure = {0};

    if ((needs & NEED_DOWNLOADS) && !stage_folder(stage, &failure))
        return attempt_fail(attempt, &failure);
    struct context_options options = stage_apply_settings(stage, needs);
    json_auto_t *policy = plan_policy(attempt->job->plan, stage->variables);
    options.fence = policy;
    bool is_the_test = stage->name == attempt->job->plan->name;
    if (check_home_headers(stage, &failure))
        stage->context = is_the_test && plan_reads_clipboard(attempt->job->plan, stage)
                             ? supply_lone_context(attempt->job->supply, &options, &failure)
                             : supply_context(attempt->job->supply, &options, &failure);
    if (!stage->context || !plan_is_in_reach(attempt->job->plan, stage, &failure) ||
        (login && !restore(stage, login, &failure)))
        return attempt_fail(attempt, &failure);
    stage->context->highlights = attempt->job->supply->choice.headed;
    start_test_timeout(stage);
    return true;
}

bool attempt_run(struct attempt *attempt, json_t *commands)
{
    struct stage *stage = &attempt->stage;
    json_t *steps = json_object_get(attempt->entry, "steps");
    auto_failure failure = {0};

    if (!dispatch_steps(stage, commands, steps, &failure) ||
        !dispatch_ending(stage, commands, steps, &failure))
        return attempt_fail(attempt, &failure);
    return !json_array_size(stage->failures);
}

static void picture_last_moment(struct stage *stage, json_t *entry)
{
    struct tab *tab = stage->context->current;

    if (!tab)
        return;
    json_object_set_new(entry, "url", json_text(tab->url));
    g_autoptr(GBytes) last = capture_last_moment(tab, secrets_list(), stage->failed_at_target);
    /* The earlier picture may show what has since been marked as a secret. */
    GBytes *earlier = stage->secrets_covered == json_array_size(secrets_list()) ? stage->soft_picture : NULL;

    record_picture(stage, entry, json_array_size(stage->failures) ? "failure.jpg" : "last.jpg",
                   earlier ?: last);
}

/* Cleaning up on the server matters most when the test has gone badly, so a lost tab is replaced for it. */
static void run_after(struct attempt *attempt, json_t *after)
{
    struct context *context = attempt->stage.context;
    struct deadline deadline = deadline_after(attempt->stage.timeout_ms, &context->life);
    auto_failure failure = {0};

    if (is_cancelled(&context->life, NULL))
        return;
    if (!context->current || is_cancelled(&context->current->life, NULL))
        context->current = window_open_tab(context, NULL, false, &deadline, &failure);
    attempt_run(attempt, after);
}

static void wind_up(struct attempt *attempt, json_t *after)
{
    struct stage *stage = &attempt->stage;
    bool had_failed = json_array_size(stage->failures);

    failure_clear(&stage->context->life.reason);
    stage->context->life.from = 0;
    picture_last_moment(stage, attempt->entry);
    if (had_failed && attempt->job->habits->pauses)
        pause_at_failure(stage);
    if (after)
        run_after(attempt, after);
    if (!had_failed && json_array_size(stage->failures))
        picture_last_moment(stage, attempt->entry);
    json_object_update(attempt->entry, stage->context->journal);
}

json_t *attempt_end(struct attempt *attempt, json_t *after)
{
    struct stage *stage = &attempt->stage;
    json_t *entry = json_incref(attempt->entry);

    if (stage->context)
        wind_up(attempt, after);
    json_object_set_new(entry, "milliseconds", json_integer(clock_ms() - attempt->start));
    json_object_set(entry, "failure", json_array_get(stage->failures, 0));
    for (size_t index = 1; index < MIN(json_array_size(stage->failures), MOST_FAILURES); index++)
        json_array_append(member_list(entry, "more_failures"), json_array_get(stage->failures, index));
    if (stage->steps_left_out)
        json_object_set_new(entry, "steps_left_out", json_integer((json_int_t)stage->steps_left_out));
    attempt_drop(attempt);
    return entry;
}

void attempt_drop(struct attempt *attempt)
{
    stage_clear(&attempt->stage);
    json_decref(attempt->entry);
}
