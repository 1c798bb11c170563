/* Answers that drivers make up or alter themselves. */
#pragma once

#include "transport/driver.h"

/* An empty page, for visit_origin. */
const struct made_answer *blank_answer(void);

/* From an object of headers to the protocols' list of {"name", "value"}. */
json_t *header_list(const json_t *headers);
/* The entry of such a list, whatever the case of its name, or NULL. */
json_t *header_named(const json_t *headers, const char *name);

/*
 * Changes an answer's list of headers so that it is downloaded, under the server's own file name if
 * it gives one. Fails with `navigation_failed` if the answer is no whole file.
 */
bool attachment_make(int status, json_t *headers, struct failure *failure);
