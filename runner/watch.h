/* `run --watch`: running again what a saved file affects, with the browser and the servers kept. */
#pragma once

#include "runner/setup.h"
#include "runner/suite.h"

typedef int suite_runner(struct suite *suite, struct setup *setup, struct failure *failure);

/* Returns the exit status, which it does only after a signal, or if there can be no browser or no watch. */
int watch_and_run(const struct selection *selection, suite_runner *run);
