/*
 * Holding a context and its tabs to their policies; docs/policies.md has the promise.
 *
 * The gate sees every connection, but not which tab it is for. Interception sees the tab, but only of HTTP
 * requests. So a host that some tabs may reach and others may not is let through the gate only just after one
 * that may has asked for it.
 */
#pragma once

#include "browser/model.h"

/* Opens the gate, or for a browser that cannot reach one puts up the fence, if the options have one. */
bool enforcement_begin(struct context *context, struct failure *failure);

/* Says what cannot be done without the gate. Returns false. */
bool enforcement_lacks_gate(const struct context *context, struct failure *failure);

/* Whether the browser itself holds each tab to its policies, in place of a gate. */
bool enforcement_confines(const struct context *context);

/* Tell such a browser those of a tab that is new, or of every tab after policy_replace(). */
struct reply *enforcement_confine(const struct tab *tab);
bool enforcement_spread(struct context *context, const struct deadline *deadline, struct failure *failure);

/* For a gated context that has gone offline, whose gate then admits nothing. */
void enforcement_cut_connections(struct context *context);

/* Puts a policy, which it takes and which may be NULL, in one of the model's places for one. */
void policy_replace(struct context *context, json_t **place, json_t *policy);

/*
 * Judges a request, and tells the journal or the gate. With a NULL tab, as for a shared worker, every tab of
 * the context has to allow it.
 */
bool policy_lets_request(struct context *context, const struct tab *tab, const char *url);

/* Fails with `blocked_by_policy`. A NULL tab is one that is about to be opened. */
bool policy_lets_open(struct context *context, const struct tab *tab, const char *url,
                      struct failure *failure);

/* The true cause of a request's error, to be freed. Behind the gate or the fence, the browser can only blame
 * its proxy. What the fence has blocked is journalled here. */
char *policy_explain_error(const struct tab *tab, const char *url, const char *error);
bool policy_is_cause(const char *cause);

/* Journals a request that such a browser is about to block. */
void policy_note_request(const struct tab *tab, const char *url);

void on_unheld_worker_started(void *browser, const char *context_handle);
void on_socket_opening(void *browser, const char *tab_handle, const char *url);
