/* Clicking away what the playbook's `dismiss` names, whenever a look at the page comes upon it. Once a step,
 * each. */
#pragma once

#include "browser/survey.h"

#define NOTHING_TO_DISMISS (-1)

/* For a question: the targets to watch for, with null for those that are dealt with. NULL if there are none.
 */
json_t *dismiss_wanted(const struct errand *errand);

/* What a step itself is about is left to it. */
void dismiss_spare(struct errand *errand, const json_t *own);

/* The number of one that is on the page. */
int dismiss_seen(const struct answers *answers);

/* One that cannot be clicked is left, for the step to fail on if it is in the way. */
void dismiss(struct errand *errand, int number);

/* For steps that ask the page no question of their own. */
bool dismiss_all(struct errand *errand, struct failure *failure);
