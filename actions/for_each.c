/* Steps for each item of a list. */
#include "actions/blocks.h"
#include "browser/context.h"
#include "schema/data.h"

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

static bool run_in_turn(struct step *step, const json_t *items, struct failure *failure)
{
    struct stage *stage = step->stage;
    struct variables *outer = stage->variables;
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

static bool for_each(struct step *step, struct failure *failure)
{
    json_auto_t *items = items_of(step, failure);

    if (items && !json_array_size(items))
        context_note(step->stage->context, "the list is empty, so its steps were not run");
    return items && run_in_turn(step, items, failure);
}

const struct action action_for_each = {
    .verb = "for_each",
    .family = BLOCKS_FAMILY,
    .summary = "Run steps once for each item of a list, or each row of a data file.",
    .example = "- for_each: [Fern, Moss]\n  as: plant\n  steps:\n    - see: ${plant}",
    .value = {"items", TYPE_ROWS, "The list, or the file.", OPTION_REQUIRED},
    .options = {(const struct option[]){
                    {"as", TYPE_VARIABLE, "The variable that holds the item.", .fallback = "item"}, {0}},
                steps_options},
    .without_tab = true,
    .run = for_each,
};
