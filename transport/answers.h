/* Answers that drivers make up or alter themselves. */
#pragma once

#include "transport/driver.h"

/* An empty page, for visit_origin. */
const struct made_answer *blank_answer(void);

/*
 * Changes an answer's list of {"name", "value"} so that it is downloaded, under the server's own file name if
 * it gives one. Fails with `navigation_failed` if the answer is no whole file.
 */
bool attachment_make(int status, json_t *headers, struct failure *failure);
