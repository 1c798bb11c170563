/* Steps that hold steps. */
#include "actions/blocks.h"

#include <inttypes.h>

#include "actions/dispatch.h"
#include "actions/record.h"
#include "browser/context.h"
#include "schema/resolve.h"

const struct option steps_options[] = {
    {"steps", TYPE_STEPS, "The steps.", OPTION_REQUIRED},
    {0},
};

bool run_inner_steps(struct step *step, struct failure *failure)
{
    struct stage *stage = step->stage;
    int64_t outer_timeout = stage->timeout_ms;

    stage->timeout_ms = step_timeout_ms(step);
    bool passed = dispatch_steps(stage, json_object_get(step->params, "steps"),
                                 member_list(step->record, "steps"), failure);
    stage->timeout_ms = outer_timeout;
    /* Its own tab may have closed meanwhile, which is nothing to it. */
    step->errand.deadline.cancellation = &stage->context->life;
    step->errand.acted = true;
    return passed;
}

const struct action action_group = {
    .verb = "group",
    .family = BLOCKS_FAMILY,
    .summary = "Give some steps one name in the report, and one condition or timeout.",
    .example = "- group: Pay\n  when: {see: Unpaid}\n  steps:\n    - click: Pay now\n    - see: Thank you",
    .value = {"title", TYPE_TEXT, "The name.", OPTION_REQUIRED},
    .options = {steps_options},
    .without_tab = true,
    .run = run_inner_steps,
};

/* Only what the user wrote may lead a path to another folder. Takes `filled`. */
static void give(struct variables *variables, const char *name, json_t *filled, const json_t *written)
{
    if (json_is_string(written) && !strstr(json_string_value(written), "${"))
        variables_define(variables, name, filled);
    else
        variables_bind(variables, name, filled);
}

static bool give_variables(struct step *step, struct variables *variables, struct failure *failure)
{
    const json_t *written = json_object_get(json_object_get(step->command, "params"), "vars");
    const char *name;
    json_t *value;

    json_object_foreach(json_object_get(step->params, "vars"), name, value)
        give(variables, name, json_incref(value), json_object_get(written, name));
    json_object_foreach(json_object_get(step->params, "defaults"), name, value) {
        json_t *filled = resolve_data(variables, value, failure);

        if (!filled)
            return false;
        give(variables, name, filled, value);
    }
    return true;
}

static bool run(struct step *step, struct failure *failure)
{
    struct stage *stage = step->stage;
    struct variables *outer = stage->variables;

    stage->variables = variables_new(outer);
    bool passed = give_variables(step, stage->variables, failure) && run_inner_steps(step, failure);
    variables_free(stage->variables);
    stage->variables = outer;
    return passed;
}

static const struct option run_options[] = {
    {"vars", TYPE_DICTIONARY, "Values for it, over its own `vars`.", OPTION_CREDENTIALS,
     .each = &(const struct option){.type = TYPE_DATA, .flags = OPTION_MAY_BE_EMPTY}},
    {"steps", TYPE_STEPS, "Its commands.", OPTION_REQUIRED | OPTION_COMMAND_ONLY},
    {0},
};

const struct action action_run = {
    .verb = "run",
    .family = BLOCKS_FAMILY,
    .summary = "Take the steps of another playbook here.",
    .example = "- run: _add-to-basket.yaml\n  vars: {plant: Fern}",
    .value = {"file", TYPE_SCRIPT, "The playbook, from this one's folder.", OPTION_REQUIRED},
    .options = {run_options},
    .includes = true,
    .without_tab = true,
    .run = run,
};

static bool repeat(struct step *step, struct failure *failure)
{
    json_t *until = json_object_get(step->params, "until");
    int64_t times = member_integer(step->params, "times");
    bool holds = false;

    for (int64_t done = 0; done < times; done++) {
        if (until && !dispatch_condition(step, until, &holds, failure))
            return false;
        if (holds)
            return true;
        if (!run_inner_steps(step, failure))
            return false;
    }
    return !until || dispatch_check(step, until, failure) ||
           fail(failure, failure->code,
                "what \"until\" waits for is still not so after %" PRId64 " times\n%s", times,
                failure->message);
}

const struct action action_repeat = {
    .verb = "repeat",
    .family = BLOCKS_FAMILY,
    .summary = "Run steps a number of times, or until something is so.",
    .example = "- repeat: 10\n  until: {not_see: Show more}\n  steps:\n    - click: Show more",
    .value = {"times", TYPE_INTEGER, "How many times; with \"until\", at most.", OPTION_REQUIRED},
    .options = {(const struct option[]){
                    {"until", TYPE_CONDITION, "Judged before each time. The step fails if it never holds."},
                    {0}},
                steps_options},
    .without_tab = true,
    .run = repeat,
};

static bool retry(struct step *step, struct failure *failure)
{
    struct stage *stage = step->stage;
    size_t soft_failures = json_array_size(stage->failures);

    for (int64_t left = member_integer(step->params, "times");; left--) {
        unsigned appended = stage->appended ? stage->appended->marks->len : 0;
        bool passed = run_inner_steps(step, failure);

        if ((passed && json_array_size(stage->failures) == soft_failures) || !left ||
            is_cancelled(&stage->context->life, NULL))
            return passed;
        g_clear_pointer(&stage->failure, json_decref);
        failure_clear(failure);
        record_forgive(step, soft_failures);
        if (stage->appended)
            appended_abandon(stage->appended, appended);
    }
}

const struct action action_retry = {
    .verb = "retry",
    .family = BLOCKS_FAMILY,
    .summary = "Run steps again from the first, if one of them fails.",
    .example = "- retry: 3\n  steps:\n    - reload\n    - see: Shipped",
    .value = {"times", TYPE_INTEGER, "How many more tries there are.", OPTION_REQUIRED},
    .options = {steps_options},
    .without_tab = true,
    .run = retry,
};
