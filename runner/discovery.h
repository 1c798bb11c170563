/* Finding playbooks, and the callsheet.yaml above one. */
#pragma once

#include "schema/diagnostics.h"

/* The files that the paths name or hold, each once, for the caller to release. Folders give theirs sorted. */
GPtrArray *discover_playbooks(char *const *paths, struct diagnostics *diagnostics);

/* For the caller to free, or NULL. The same file always gets the same name. */
char *discover_project_file(const char *playbook_file);
