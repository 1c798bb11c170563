#include "actions/dialog.h"

const struct option dialog_options[] = {
    {"dialog", TYPE_CHOICE, "What to do with the confirm or prompt that this raises.",
     .choices = (const char *const[]){"accept", "dismiss", NULL}},
    {"answer", TYPE_TEXT, "What to enter in the prompt.", OPTION_MAY_BE_EMPTY},
    {"dialog_says", TYPE_TEXT, "A text that the dialog must contain."},
    {0},
};

bool with_dialog(struct step *step, bool (*act)(struct step *step, struct failure *failure),
                 struct failure *failure)
{
    struct dialog_plan plan = {!member_is(step->params, "dialog", "dismiss"),
                               member_text(step->params, "answer"), member_text(step->params, "dialog_says")};
    struct errand *errand = &step->errand;

    if (!member_text(step->params, "dialog") && !plan.answer && !plan.says)
        return act(step, failure);
    errand->dialog = &plan;
    bool done = act(step, failure);
    while (done && !plan.met)
        done = errand_wait(errand, INT64_MAX, "the dialog that this step announces", failure);
    errand->dialog = NULL;
    for (unsigned index = 0; index < errand->held->len; index++)
        ((struct tab *)errand->held->pdata[index])->dialog = NULL;
    return done;
}
