#include "runner/perform.h"

#include "actions/dispatch.h"
#include "actions/record.h"
#include "actions/saving.h"
#include "browser/capture.h"
#include "browser/context.h"
#include "reports/secrets.h"

static json_t *entry_for(const struct plan *plan, const char *status)
{
    return json_pack("{so so so si sO ss}", "name", json_text(plan->name), "playbook",
                     json_text(plan->playbook_name), "file", json_text(plan->file), "line", plan->line,
                     "tags", plan->tags, "status", status);
}

json_t *pass_over(const struct plan *plan, const char *reason)
{
    json_t *entry = entry_for(plan, "skipped");

    if (*reason)
        json_object_set_new(entry, "skip_reason", json_text(reason));
    return entry;
}

static void show_step(void *observer, const char *title)
{
    const struct job *job = observer;

    terminal_progress(job->terminal, job->number, job->plan->name, title);
}

static bool set_stage(struct stage *stage, const struct job *job, struct failure *failure)
{
    const struct plan *plan = job->plan;

    if (!plan_prepare(plan, &stage->variables, &stage->settings, failure) ||
        ((plan->needs & NEED_DOWNLOADS) && !stage_folder(stage, failure)))
        return false;
    struct context_options options = stage_context_options(stage);

    options.gated = plan->needs & NEED_GATE;
    options.download_folder = stage->folder;
    stage->context = supply_context(job->supply, &options, failure);
    return stage->context != NULL;
}

/* A test is not failed for want of this picture. */
static void picture_last_moment(struct stage *stage, json_t *entry, bool passed)
{
    struct tab *tab = stage->context->current;
    auto_failure failure = {0};

    if (!tab)
        return;
    json_object_set_new(entry, "url", json_text(tab->url));
    g_autoptr(GBytes) picture = capture_last_moment(tab, secrets_list());
    g_autofree char *path =
        picture ? stage_keep(stage, passed ? "last.jpg" : "failure.jpg", picture, &failure) : NULL;
    if (path)
        json_object_set_new(entry, "picture", json_text(path_in_results(stage->output, path)));
}

static void clear_stage(struct stage *stage)
{
    g_clear_pointer(&stage->context, context_close);
    g_clear_pointer(&stage->variables, variables_free);
    json_decref(stage->settings);
    json_decref(stage->failure);
    g_free(stage->folder);
}

json_t *perform(struct job *job, const struct plan *plan)
{
    struct stage stage = {.name = plan->name, .output = job->output, .on_step = show_step, .observer = job};
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%FT%TZ");
    int64_t start = clock_ms();
    json_t *steps = json_array();
    auto_failure failure = {0};

    job->plan = plan;
    show_step(job, "starting");
    bool passed = set_stage(&stage, job, &failure) &&
                  dispatch_steps(&stage, plan->commands, steps, &failure) &&
                  dispatch_ending(&stage, plan->commands, steps, &failure);
    json_t *entry = entry_for(plan, passed ? "passed" : "failed");
    json_object_set_new(entry, "started", json_string(started));
    json_object_set_new(entry, "milliseconds", json_integer(clock_ms() - start));
    if (!passed)
        json_object_set_new(entry, "failure",
                            json_incref(stage.failure)
                                ?: json_pack("{ss ss}", "code", failure.code, "message", failure.message));
    json_object_set_new(entry, "steps", steps);
    if (stage.steps_left_out)
        json_object_set_new(entry, "steps_left_out", json_integer((json_int_t)stage.steps_left_out));
    if (stage.context) {
        json_object_update(entry, stage.context->journal);
        picture_last_moment(&stage, entry, passed);
    }
    clear_stage(&stage);
    return entry;
}
