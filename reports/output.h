/* The output folder, which may hold other people's files. Callers hold the model's lock. */
#pragma once

#include <stdio.h>

#include "base/failure.h"

#define DEFAULT_OUTPUT_FOLDER "callsheet-report"

struct output;

/* Makes the folder if need be, and removes what an earlier run wrote there and nothing else. */
struct output *output_open(const char *path, struct failure *failure);

/* Opens the folder and removes nothing; what is written through it stays when a later run starts. */
struct output *output_open_to_keep(const char *path, struct failure *failure);
void output_free(struct output *output);

/* Absolute. */
const char *output_path(const struct output *output);

/* Makes a new, empty folder named after any text. Returns its absolute path, to be freed, or NULL. */
char *output_claim_folder(struct output *output, const char *name, struct failure *failure);

/*
 * Reserves an unused name in a folder under the output folder, as close to `name` as is safe: no other
 * folder, no secret, the extension kept, "report (2).csv" for a repeat. Returns the absolute path, to be
 * freed. Nothing is made yet; the next run removes a file that is put there.
 */
char *output_claim_file(struct output *output, const char *folder, const char *name);

/* A path as results have it: from the output folder if it is in there. Borrowed from `path`. */
const char *output_relative(const struct output *output, const char *path);

/* The absolute form of a path in the results, to be freed. */
char *output_resolve(const struct output *output, const char *path);

typedef void report_writer(FILE *file, const json_t *results, const struct output *output);

/* Puts one of the three reports in place, whole or not at all, and never over someone else's file. */
bool output_write_report(struct output *output, const char *name, report_writer *write, const json_t *results,
                         struct failure *failure);
