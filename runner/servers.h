/* The `server` of each project. */
#pragma once

#include "base/wait.h"
#include "runner/suite.h"

/*
 * Starts those that have no `server_url` yet, and returns once all answer. Releasing the list stops them.
 * NULL on failure.
 */
GPtrArray *servers_start(const struct suite *suite, const struct cancellation *run, struct failure *failure);

/* A server that has died explains many failures, so its last words are printed. The list may be NULL. */
void servers_tell_endings(const GPtrArray *servers);
