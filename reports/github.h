/* The views for GitHub Actions: annotations and a job summary. Anywhere else they write nothing. */
#pragma once

#include <jansson.h>

void github_report(const json_t *results);

/* Prints whole lines to standard output, such that the runner takes none of them for a workflow command. */
void github_print_as_text(const char *lines);
