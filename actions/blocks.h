/* What the steps that hold steps share. */
#pragma once

#include "actions/step.h"

extern const struct option steps_options[];

/* A block's `timeout` is that of each step inside it. */
bool run_inner_steps(struct step *step, struct failure *failure);
