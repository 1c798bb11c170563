/* Picking something up with the pointer, and dropping it on something else. */
#pragma once

#include "browser/errand.h"

bool drag_target(struct errand *errand, json_t *source, json_t *destination, struct failure *failure);
