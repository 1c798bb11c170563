/* Telling before a test's first step what it cannot have of its browser, such as one on another machine. */
#pragma once

#include "actions/step.h"
#include "runner/suite.h"

/* Fails if some test's site is a `server` on a loopback that the browser does not share. */
bool suite_is_in_reach(const struct suite *suite, const struct driver *driver, struct failure *failure);

/* The same for the test on the stage, whose context is open, and for what the browser cannot do. */
bool plan_is_in_reach(const struct plan *plan, const struct stage *stage, struct failure *failure);
