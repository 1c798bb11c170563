/* A browser has one clipboard for all of its contexts, so a test that reads it cannot share a browser. */
#pragma once

#include "actions/step.h"
#include "runner/suite.h"

/* Whether it may paste, or lets pages read the clipboard. Any click may write to it. */
bool plan_reads_clipboard(const struct plan *plan, const struct stage *stage);
