/* Deciding on the requests that the browser holds. */
#pragma once

#include "browser/model.h"

bool on_request_held(void *browser, const struct held_request *request);
void on_answer_overruled(void *browser, const char *tab_handle, const char *url);
