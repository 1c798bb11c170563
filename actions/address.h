/* Addresses as playbooks write them. */
#pragma once

#include "actions/step.h"

/* The whole http or https address that `text` means, to be freed, or NULL on failure. */
char *address_resolve(const struct stage *stage, const char *text, struct failure *failure);

/* The same, as a link on that page would mean it. */
char *address_from(const char *page, const char *text, struct failure *failure);

/* For an address that may be relative. */
char *relative_address_complaint(const char *text);
