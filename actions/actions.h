/* The list of every verb and command. */
#pragma once

#include "schema/descriptor.h"

extern const struct language language;

/* For descriptors outside this folder: what is wrong with a text, for the caller to free, or NULL. */
char *address_complaint(const char *text); /* a whole http or https address */

/* `allow` and `block`. */
extern const struct option policy_options[];
