/* Reports as text, for the tests of their writers. */
#pragma once

#include "reports/output.h"

/* What `writer` makes of the results, to be freed. */
char *view_of(report_writer *writer, const json_t *results);
