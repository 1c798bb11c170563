/* What a context's pages did that a report should show, kept within bounds however much there is. */
#pragma once

#include "browser/model.h"

/* With no `error`, the request's status is what was wrong. */
void journal_failed_request(struct context *context, const struct request *request, const char *error);
/*
 * Adds {"url", "method", "body", "partial", "relayed"} to "requests" in the context's request log, and
 * returns it for "status" to be added. Once the log is full it returns NULL, and sets "overflowed".
 */
json_t *journal_request(struct context *context, const struct request_start *start);

void journal_blocked(struct context *context, const char *host);

void on_worker_asked(void *browser, const char *context_handle, const struct request_start *start);
void on_worker_answered(void *browser, const char *context_handle, const char *request, int status);
void on_error_logged(void *browser, const char *tab_handle, const char *text, const char *url);
