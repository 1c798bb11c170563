/* Regular expressions as playbooks write them: PCRE2, in UTF mode. */
#pragma once

#include "base/failure.h"

/* What is wrong with the pattern, for the caller to free, or NULL. */
char *pattern_complaint(const char *pattern);

/*
 * Sets `*found` to the first group of the first match (the whole match if the pattern has no group), for
 * the caller to free, or to NULL. Fails only where the pattern is wrong or too costly to decide.
 */
bool pattern_search(const char *pattern, const char *text, size_t length, char **found,
                    struct failure *failure);
