/* The files that steps read and write, gathered over a whole suite: one test may read what another saves. */
#pragma once

#include "schema/checker.h"

struct named_files *named_files_new(void);
void named_files_free(struct named_files *files);

/* Notes the text of a TYPE_PATH option, if the checker gathers files. */
void note_path(const struct checker *checker, const struct option *option, const struct node *node);

/* Notes a lone text of TYPE_ROWS if it names a data file, and reports one that was only meant to. */
void check_rows_name(struct checker *checker, const struct node *node);

/* Reports each file that is read, is not there, and is saved by no step. */
void named_files_report_missing(const struct named_files *files, struct diagnostics *diagnostics);
