/* Which hosts a context may reach. A policy is {"allow": [...], "block": [...]}, of domains in ASCII. */
#pragma once

#include "browser/model.h"

/* What is wrong with a domain as a person has written it, for the caller to free, or NULL. */
char *domain_complaint(const char *text);

/* Either list may be NULL. */
json_t *policy_new(const json_t *allow, const json_t *block);

/* A NULL policy admits all. */
bool policy_admits(const json_t *policy, const char *host);

bool policy_open_gate(struct context *context, struct failure *failure);

/* Takes the policy. */
void policy_bind_context(struct context *context, json_t *policy);

/* Fails with `blocked_by_policy`, and tells the journal. */
bool policy_lets_open(struct tab *tab, const char *url, struct failure *failure);

/* The true cause of a request's error, to be freed. Behind the gate, the browser can only blame its proxy. */
char *policy_explain_error(const struct tab *tab, const char *url, const char *error);
bool policy_is_cause(const char *cause);
