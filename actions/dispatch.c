#include "actions/dispatch.h"

#include "actions/actions.h"
#include "actions/dialog.h"
#include "actions/lanes.h"
#include "actions/record.h"
#include "actions/tabs_list.h"
#include "browser/context.h"
#include "browser/highlight.h"
#include "browser/mocks.h"
#include "browser/settle.h"
#include "schema/resolve.h"

static struct resolver resolver_for(const struct stage *stage, const char *folder)
{
    return (struct resolver){stage->literal ? NULL : stage->variables, folder};
}

static bool run_handler(struct step *step, const struct action *action, struct failure *failure)
{
    struct errand *errand = &step->errand;

    if (step->stage->lane && strcmp(action->family, TABS_FAMILY) == 0)
        return fail(failure, "invalid_value",
                    "each item keeps to its own tab while \"for_each\" has \"parallel\"\nleave that out, or "
                    "this step");
    if (!action->without_tab && !errand_has_tab(errand, failure))
        return false;
    return with_dialog(step, action->run, failure) && !is_cancelled(errand->deadline.cancellation, failure);
}

static bool run_command(struct step *step, json_t *command, struct failure *failure)
{
    const struct action *action = language_command(&language, member_text(command, "command_type"));
    g_autofree char *folder =
        g_path_get_dirname(member_text_or(json_object_get(command, "source"), "file", "."));
    struct resolver resolver = resolver_for(step->stage, folder);
    json_auto_t *params = resolve_params(&resolver, action, json_object_get(command, "params"), failure);

    step->command = command;
    step->params = params;
    if (!params && member_text(failure->details, "reference"))
        variables_advise(step->stage->variables, member_text(failure->details, "reference"), failure);
    if (!params || !run_handler(step, action, failure))
        return false;
    /* A handler may have got over a failure on its way. */
    failure_clear(failure);
    return true;
}

/* What has gone wrong in a tab has now been told, and is not the next step's. */
static bool take_trouble(struct errand *errand)
{
    bool any = false;

    for (unsigned index = 0; index < errand->held->len; index++) {
        struct tab *tab = errand->held->pdata[index];

        any |= tab->trouble.reason.code != NULL;
        failure_clear(&tab->trouble.reason);
    }
    return any;
}

/* `optional` and `soft` go on from a step's own failure, not from a crash or what an earlier step led to. */
static enum ending ending_of(struct step *step)
{
    struct errand *errand = &step->errand;
    bool inherited = take_trouble(errand) && !errand->acted;

    if (inherited || is_cancelled(errand->deadline.cancellation, NULL))
        return STEP_FAILED;
    return member_flag(step->options, "optional") ? STEP_TOLERATED
           : member_flag(step->options, "soft")   ? STEP_FAILED_SOFTLY
                                                  : STEP_FAILED;
}

static bool try_once(struct step *step, json_t *commands, bool takes_no, struct failure *failure)
{
    struct step trial = *step;

    trial.result = NULL;
    trial.errand = errand_begin(step->stage->context, step->errand.follows ? NULL : step->errand.tab,
                                step_timeout_ms(step));
    trial.errand.once = true;
    trial.errand.takes_no = takes_no;
    bool holds = run_command(&trial, json_array_get(commands, 0), failure);
    errand_end(&trial.errand);
    return holds;
}

bool dispatch_check(struct step *step, json_t *commands, struct failure *failure)
{
    return try_once(step, commands, false, failure);
}

bool dispatch_condition(struct step *step, json_t *commands, bool *holds, struct failure *failure)
{
    static const char *const noes[] = {"check_failed", "target_not_found", "scope_not_found",
                                       "too_few_matches", NULL};

    *holds = try_once(step, commands, true, failure);
    if (!*holds && !g_strv_contains(noes, failure->code))
        return false;
    failure_clear(failure);
    return true;
}

static bool is_wanted(struct step *step, bool *wanted, struct failure *failure)
{
    json_t *when = json_object_get(step->options, "when"), *unless = json_object_get(step->options, "unless");
    bool holds = true, forbids = false;

    if ((when && !dispatch_condition(step, when, &holds, failure)) ||
        (holds && unless && !dispatch_condition(step, unless, &forbids, failure)))
        return false;
    *wanted = holds && !forbids;
    if (when || unless)
        errand_renew(&step->errand, step_timeout_ms(step));
    return true;
}

static enum ending carry_out(struct step *step, json_t *commands, size_t first, size_t end,
                             struct failure *failure)
{
    bool wanted = false, passed = step->options && is_wanted(step, &wanted, failure);

    for (size_t index = first; passed && wanted && index < end; index++)
        passed = run_command(step, json_array_get(commands, index), failure);
    return !passed ? ending_of(step) : wanted ? STEP_PASSED : STEP_NOT_WANTED;
}

static bool run_step(struct stage *stage, json_t *commands, size_t first, size_t end, json_t *records,
                     struct failure *failure)
{
    json_t *command = json_array_get(commands, first), *written = json_object_get(command, "step");
    struct resolver resolver = resolver_for(stage, NULL);
    json_auto_t *options =
        written ? resolve_options(&resolver, language.step_options, written, failure) : json_object();
    json_auto_t *record = record_begin(stage, command, options), *hidden = json_array();
    struct step step = {.stage = stage, .options = options, .record = record, .hidden = hidden};
    size_t soft_failures = json_array_size(stage->failures);
    int64_t start = clock_ms();

    step.errand = errand_begin(stage->context, lane_current(stage->lane), step_timeout_ms(&step));
    step.errand.once = member_flag(options, "optional");
    enum ending ending = carry_out(&step, commands, first, end, failure);
    if (ending != STEP_FAILED && member_flag(options, "optional"))
        record_forgive(&step, soft_failures);
    record_end(&step, command, ending, failure, clock_ms() - start);
    if (written && stage->traces && ending != STEP_NOT_WANTED)
        record_trace(&step);
    if (written)
        record_keep(stage, records, record);
    highlight_after_step(&step.errand);
    errand_end(&step.errand);
    if (ending != STEP_FAILED)
        failure_clear(failure);
    return ending != STEP_FAILED;
}

bool dispatch_steps(struct stage *stage, json_t *commands, json_t *records, struct failure *failure)
{
    for (size_t first = 0, end; first < json_array_size(commands); first = end) {
        for (end = first + 1;
             end < json_array_size(commands) && !json_object_get(json_array_get(commands, end), "step");)
            end++;
        if (!run_step(stage, commands, first, end, records, failure)) {
            record_skipped(stage, commands, end, records);
            return false;
        }
    }
    return true;
}

/* What went wrong while nobody was waiting is worth a note, but is not this command's failure. */
static void note_old_trouble(struct tab *tab)
{
    if (tab && tab->trouble.reason.code)
        context_note(tab->context, "%s", tab->trouble.reason.message);
    if (tab)
        failure_clear(&tab->trouble.reason);
}

json_t *dispatch_alone(struct stage *stage, const struct lone_command *lone, struct failure *failure)
{
    json_auto_t *result = json_object(), *record = json_object(), *hidden = json_array();
    json_t *notes = stage->context->notes;
    bool passed = true;

    note_old_trouble(lone->tab);
    stage->context->current = lone->tab;
    struct step step = {.stage = stage,
                        .options = lone->options,
                        .result = result,
                        .window_id = lone->window_id,
                        .record = record,
                        .hidden = hidden};
    step.errand = errand_begin(stage->context, lone->tab, step_timeout_ms(&step));
    for (size_t index = 0; passed && index < json_array_size(lone->commands); index++)
        passed = run_command(&step, json_array_get(lone->commands, index), failure);
    if (!json_object_size(result))
        json_object_set_new(result, "success", json_true());
    if (json_array_size(notes))
        json_object_set_new(result, "notes", json_copy(notes));
    json_array_clear(notes);
    /* There is no playbook to mend. */
    json_object_del(failure->details, "mend");
    json_object_del(failure->details, "entry");
    take_trouble(&step.errand);
    errand_end(&step.errand);
    g_clear_pointer(&stage->failure, json_decref);
    return passed ? json_incref(result) : NULL;
}

static bool no_tab_in_trouble(const struct context *context, struct failure *failure)
{
    for (unsigned index = 0; index < context->tabs->len; index++)
        if (is_cancelled(&((struct tab *)context->tabs->pdata[index])->trouble, failure))
            return false;
    return true;
}

bool dispatch_ending(struct stage *stage, json_t *commands, json_t *records, struct failure *failure)
{
    json_t *last_record = json_array_get(records, json_array_size(records) - 1), *last_command = NULL;
    json_auto_t *hidden = json_array();
    struct step step = {.stage = stage,
                        .errand = errand_begin(stage->context, lane_current(stage->lane), stage->timeout_ms),
                        .record = last_record,
                        .hidden = hidden};
    int64_t start = clock_ms() - member_integer(last_record, "milliseconds");
    bool passed = !step.errand.tab || settle(&step.errand, SETTLE_TO_ACT, failure) ||
                  failure_is(failure, "missing_target");

    passed = passed && (stage->lane || (no_tab_in_trouble(stage->context, failure) &&
                                        mocks_were_in_force(stage->context, failure)));
    for (size_t index = json_array_size(commands); index-- > 0 && !last_command;)
        if (json_object_get(json_array_get(commands, index), "step"))
            last_command = json_array_get(commands, index);
    if (!passed)
        record_end(&step, last_command, STEP_FAILED, failure, clock_ms() - start);
    take_trouble(&step.errand);
    errand_end(&step.errand);
    return passed;
}
