/* The views that are files. Each is a report_writer, and is given redacted results. */
#pragma once

#include "reports/output.h"

void write_junit(FILE *file, const json_t *results, const struct output *output);
void write_html(FILE *file, const json_t *results, const struct output *output);
