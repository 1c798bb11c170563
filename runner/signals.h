/* Ending promptly, but in good order, on SIGINT, SIGTERM and SIGHUP. */
#pragma once

#include "base/wait.h"

/* Call it before any thread starts. The first signal cancels what it returns; a second ends the process. */
const struct cancellation *signals_watch(void);

/* The first signal's number, or 0. The caller holds the model's lock. */
int signal_received(void);
