/* What the verbs that take pictures share. */
#pragma once

#include "actions/step.h"
#include "browser/capture.h"

/* `of`, `full_page` and `mask`. */
extern const struct option framing_options[];
char *framing_complaint(const json_t *params);

/* A PNG of what those options say. It borrows from the step. */
struct picture_request framing_of(const struct step *step);
