/* --pause-on-failure: leaving a failed test's page open for a person to look into. */
#pragma once

#include "actions/step.h"

/* Tells the stage's first failure, and waits for Enter, pause_end(), the tab's closing or a signal. */
void pause_at_failure(const struct stage *stage);

/* Lets a test that is paused go on. The caller holds the model's lock. */
void pause_end(void);
