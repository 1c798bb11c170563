/* The confirm or prompt that a step announces. */
#pragma once

#include "actions/step.h"

/* `dialog`, `answer` and `dialog_says`, for whatever can raise a confirm or a prompt. */
extern const struct option dialog_options[];

/* Runs `act` with the tab ready to answer the dialog that the step announces, and waits for that dialog. */
bool with_dialog(struct step *step, bool (*act)(struct step *step, struct failure *failure),
                 struct failure *failure);
