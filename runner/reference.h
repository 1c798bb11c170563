/* Help on verbs and commands, all of it from their descriptors. Everything goes to standard output. */
#pragma once

#include "schema/descriptor.h"

void reference_print_list(void);
void reference_print_action(const struct action *action);

/* docs/reference.md */
void reference_print_markdown(void);

/* docs/command-reference.md */
void reference_print_commands(void);
