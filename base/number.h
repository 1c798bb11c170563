/* Numbers as people write them, in any country. */
#pragma once

#include "base/failure.h"

/*
 * The first number in the text, without its currency or grouping. `decimal` is '.', ',', or 0 where that is
 * not known. Returns NULL with `no_number` if there is none, and with `invalid_number` where it would have to
 * guess.
 */
json_t *number_in(const char *text, char decimal, struct failure *failure);
