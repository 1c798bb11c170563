/* Bringing the pictures and files of another run's tests into the output folder. */
#pragma once

#include "reports/output.h"

/*
 * Copies what the tests name from `folder`, and puts the new paths in their place. A file that is missing, or
 * outside the folder, loses its path and adds a text to `warnings`. Fails only if a copy cannot be written.
 */
bool copy_test_files(json_t *tests, const char *folder, struct output *output, json_t *warnings,
                     struct failure *failure);
