/* Steps for each item of a list. */
#include "actions/blocks.h"
#include "actions/dispatch.h"
#include "actions/lanes.h"
#include "browser/context.h"
#include "schema/data.h"

struct loop {
    const json_t *items;
    json_t *outcomes; /* of each item: its "steps", "failures" and "failure" */
};

static json_t *items_of(const struct step *step, struct failure *failure)
{
    json_t *items = json_object_get(step->params, "items");

    if (json_is_array(items))
        return json_incref(items);
    model_unlock();
    items = data_read(member_text(items, "file"), failure);
    model_lock();
    return items;
}

static int64_t new_turn(void)
{
    static int64_t turns;

    return ++turns;
}

static bool run_in_turn(struct step *step, const json_t *items, struct failure *failure)
{
    struct stage *stage = step->stage;
    struct variables *outer = stage->variables;
    int64_t outer_turn = stage->turn;
    bool passed = true;

    stage->variables = variables_new(outer);
    for (size_t index = 0; passed && index < json_array_size(items); index++) {
        variables_bind(stage->variables, member_text(step->params, "as"),
                       json_incref(json_array_get(items, index)));
        stage->turn = new_turn();
        passed = run_inner_steps(step, failure);
    }
    variables_free(stage->variables);
    stage->variables = outer;
    stage->turn = outer_turn;
    return passed;
}

/* The item gets a stage of its own, which borrows all but its variables and failures. */
static bool run_item(struct lanes *lanes, struct tab *tab, size_t item, struct failure *failure)
{
    const struct step *step = lanes->step;
    struct loop *loop = lanes->data;
    struct stage stage = *step->stage;
    json_t *outcome = json_array_get(loop->outcomes, item);
    struct variables *apart = variables_apart(stage.variables);
    size_t steps_before = stage.steps_run;

    stage.variables = variables_new(apart);
    stage.lane = tab;
    stage.lanes = lanes;
    stage.item = item;
    stage.turn = new_turn();
    stage.timeout_ms = step_timeout_ms(step);
    stage.failures = member_list(outcome, "failures");
    stage.steps_left_out = 0;
    variables_bind(stage.variables, member_text(step->params, "as"),
                   json_incref(json_array_get(loop->items, item)));
    json_t *steps = json_object_get(step->params, "steps"), *records = member_list(outcome, "steps");
    bool passed =
        dispatch_steps(&stage, steps, records, failure) && dispatch_ending(&stage, steps, records, failure);
    json_object_set_new(outcome, "failure", stage.failure);
    step->stage->steps_run += stage.steps_run - steps_before;
    step->stage->steps_left_out += stage.steps_left_out;
    if (item + 1 == lanes->items && passed && lanes_await_turn(lanes, item, failure))
        variables_hand_over(apart);
    variables_free(stage.variables);
    variables_free(apart);
    return passed;
}

static bool run_side_by_side(struct step *step, const json_t *items, struct failure *failure)
{
    struct stage *stage = step->stage;
    json_auto_t *outcomes = json_array();
    struct lanes lanes = {json_array_size(items), member_integer(step->params, "parallel"), run_item,
                          &(struct loop){items, outcomes}};

    while (json_array_size(outcomes) < lanes.items)
        json_array_append_new(outcomes, json_object());
    bool passed = stage_folder(stage, failure) && lanes_run(step, &lanes, failure);
    for (size_t item = 0; item < lanes.items; item++) {
        json_t *outcome = json_array_get(outcomes, item);

        json_array_extend(member_list(step->record, "steps"), json_object_get(outcome, "steps"));
        json_array_extend(stage->failures, json_object_get(outcome, "failures"));
        stage->failure = stage->failure ?: json_incref(json_object_get(outcome, "failure"));
    }
    step->errand.acted = true;
    return passed;
}

static bool for_each(struct step *step, struct failure *failure)
{
    json_auto_t *items = items_of(step, failure);
    bool is_parallel = member_integer(step->params, "parallel") > 1;

    if (items && !json_array_size(items))
        context_note(step->stage->context, "the list is empty, so its steps were not run");
    if (is_parallel && step->stage->lane)
        return fail(failure, "invalid_value",
                    "this loop is inside another that has \"parallel\"\nleave it out of one");
    return items && (is_parallel ? run_side_by_side : run_in_turn)(step, items, failure);
}

static const struct option for_each_options[] = {
    {"as", TYPE_VARIABLE, "The variable that holds the item.", .fallback = "item"},
    {"parallel", TYPE_INTEGER, "How many items to take at once, each in a tab of its own. Begin with `open`.",
     .minimum = 1, .maximum = MOST_LANES},
    {0},
};

const struct action action_for_each = {
    .verb = "for_each",
    .family = BLOCKS_FAMILY,
    .summary = "Run steps once for each item of a list, or each row of a data file.",
    .example = "- for_each: [Fern, Moss]\n  as: plant\n  steps:\n    - see: ${plant}",
    .value = {"items", TYPE_ROWS, "The list, or the file.", OPTION_REQUIRED},
    .options = {for_each_options, steps_options},
    .without_tab = true,
    .run = for_each,
};
