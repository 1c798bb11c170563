/* What a test is made from, by which --watch tells whether a saved file affects it. */
#pragma once

#include "runner/suite.h"

/* To be freed. It changes with the test's steps, login, row, variables, secrets and settings. */
char *plan_digest(const struct plan *plan);

/*
 * Adds to two sets, spelt by saves_path(): the playbooks that its steps stand in and the files that they
 * read, and the files that they write.
 */
void plan_list_files(const struct plan *plan, json_t *read, json_t *written);
