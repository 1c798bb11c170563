/* Steps that hold steps. */
#include "actions/dispatch.h"

/* A block's `timeout` is that of each step inside it. */
static bool run_inner_steps(struct step *step, struct failure *failure)
{
    struct stage *stage = step->stage;
    int64_t outer_timeout = stage->timeout_ms;

    stage->timeout_ms = member_integer_or(step->options, "timeout_ms", outer_timeout);
    bool passed = dispatch_steps(stage, json_object_get(step->params, "steps"),
                                 member_list(step->record, "steps"), failure);
    stage->timeout_ms = outer_timeout;
    return passed;
}

static bool for_each(struct step *step, struct failure *failure)
{
    struct stage *stage = step->stage;
    struct variables *outer = stage->variables;
    json_t *items = json_object_get(step->params, "items");
    bool passed = true;

    stage->variables = variables_new(outer);
    for (size_t index = 0; passed && index < json_array_size(items); index++) {
        variables_bind(stage->variables, member_text(step->params, "as"),
                       json_incref(json_array_get(items, index)));
        passed = run_inner_steps(step, failure);
    }
    variables_free(stage->variables);
    stage->variables = outer;
    return passed;
}

static const struct option steps_options[] = {
    {"steps", TYPE_STEPS, "The steps.", OPTION_REQUIRED},
    {0},
};

const struct action action_for_each = {
    .verb = "for_each",
    .family = "Structure",
    .summary = "Run steps once for each item of a list.",
    .example = "- for_each: [Fern, Moss]\n  as: plant\n  steps:\n    - see: ${plant}",
    .value = {"items", TYPE_DATA, "The list.", OPTION_REQUIRED | OPTION_LIST},
    .options = {(const struct option[]){
                    {"as", TYPE_VARIABLE, "The variable that holds the item.", .fallback = "item"}, {0}},
                steps_options},
    .without_tab = true,
    .run = for_each,
};
