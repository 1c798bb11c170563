/* The views for GitHub Actions: annotations and a job summary. Anywhere else they write nothing. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void github_report(const json_t *results);

/* Each has a "file", "line", "column" and "message". */
void github_report_mistakes(const json_t *mistakes);

/* Prints whole lines so that the runner, which reads both streams, takes none for a workflow command. */
void github_print_as_text(FILE *stream, const char *lines);
