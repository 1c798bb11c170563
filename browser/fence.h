/*
 * A policy for a browser that cannot reach the gate. Its context sends every connection to a proxy that is
 * not there, except those to hosts that match a list of patterns, in which * stands for any text.
 */
#pragma once

#include "base/failure.h"

/* The patterns of just the hosts that the policy admits. Fails with `unsupported` if there are too many. */
json_t *fence_patterns(const json_t *policy, struct failure *failure);
