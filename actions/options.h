/* Options that several families of actions share. */
#pragma once

#include "actions/step.h"

#define VALUES_FAMILY "Values"

#define MAIN_TARGET(what)                                                                                    \
    {                                                                                                        \
        "target", TYPE_TARGET, what, OPTION_REQUIRED | OPTION_MAIN_TARGET                                    \
    }

/* `dialog`, `answer` and `dialog_says`, for whatever can raise a confirm or a prompt. */
extern const struct option dialog_options[];

/* Runs `act` with the tab ready to answer the dialog that the step announces, and waits for that dialog. */
bool with_dialog(struct step *step, bool (*act)(struct step *step, struct failure *failure),
                 struct failure *failure);
