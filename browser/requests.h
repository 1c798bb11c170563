/* The requests that a tab has in flight. */
#pragma once

#include "browser/model.h"

void request_free(void *data);

/* Forgets a frame's requests, but for the one named. Those of a document that has gone may never end. */
void requests_forget(const struct frame *frame, const char *except);

/* Whether settling waits for it here. The page itself knows which of its fetches are work. */
bool request_builds_page(const struct request *request);

void on_request_started(void *browser, const char *tab_handle, const struct request_start *start);
void on_request_answered(void *browser, const char *tab_handle, const char *handle, int status,
                         const json_t *headers);
void on_request_ended(void *browser, const char *tab_handle, const char *handle, const char *error);

void setback_clear(struct setback *setback);
