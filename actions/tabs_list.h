/* Tabs as commands tell of them. */
#pragma once

#include "actions/step.h"

/* As `list_tabs` has it. Returns NULL on failure, as for a tab that has closed. */
json_t *tab_entry(struct tab *tab, const struct deadline *deadline, struct failure *failure);

/* The tab that the param "tab" names, else the step's own. It is held. Returns NULL on failure. */
struct tab *step_named_tab(struct step *step, struct failure *failure);
