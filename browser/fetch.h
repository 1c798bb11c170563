/* Requests of callsheet's own that share a tab's cookies, settings and policy. */
#pragma once

#include "browser/errand.h"
#include "transport/http.h"

/* Only the request's address, method, headers and body are read. Redirects are followed, and each is judged.
 */
bool fetch(struct errand *errand, const struct http_request *request, bool follows,
           struct http_answer *answer, struct failure *failure);

/* Of the errand's tab. Returns a list, or NULL on failure. */
json_t *cookies_get(struct errand *errand, struct failure *failure);
bool cookies_set(struct errand *errand, const json_t *cookies, struct failure *failure);
