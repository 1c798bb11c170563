/* Which program a choice of browser means. */
#pragma once

#include "transport/driver.h"

struct process;

/* Whether it names Firefox or Zen, or a program whose file is called after one. */
bool choice_is_firefox(const struct browser_choice *choice);

/* Returns its path, to be freed, or NULL. Fails too if it is to show a window and cannot. */
char *program_find(const struct browser_choice *choice, struct failure *failure);

/* Rewords the failure of a browser that has not come up, with what it printed. Returns false. */
bool program_blame(const char *program, const struct process *process, struct failure *failure);

/* Adds each name by which a browser can be chosen, after a space. */
void program_list_names(GString *names);
