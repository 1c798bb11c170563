/* Which hosts may be reached. A policy is {"allow": [...], "block": [...]}, of domains in ASCII. */
#pragma once

#include "base/failure.h"

/* What is wrong with a domain as a person has written it, for the caller to free, or NULL. */
char *domain_complaint(const char *text);

/* Either list may be NULL. */
json_t *policy_new(const json_t *allow, const json_t *block);

/* A NULL policy admits all. */
bool policy_admits(const json_t *policy, const char *host);
