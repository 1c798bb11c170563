/* Finding playbooks, and the callsheet.yaml above one. */
#pragma once

#include "schema/diagnostics.h"

/* The files that the paths name or hold, each once, for the caller to release. Folders give theirs sorted. */
GPtrArray *discover_playbooks(char *const *paths, struct diagnostics *diagnostics);

/* To be freed, or NULL. A file always gets the same name. It may be a misnamed callsheet.yml. */
char *discover_project_file(const char *playbook_file);
