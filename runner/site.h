/* The site that a new playbook is for. */
#pragma once

#include <jansson.h>

/* What was typed as a whole web address, to be freed. NULL once it has said what `command` takes. */
char *site_address(const char *typed, const char *command);

/* The `base_url` that a playbook at that path would have from its callsheet.yaml, to be freed, or NULL. */
char *site_of_project(const char *path);

/* Leaves out a `base_url` that only repeats the project's, which may be NULL. */
void site_leave_to_project(json_t *playbook, const char *project_site);
