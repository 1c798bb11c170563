/* Data files, read as people save them. Nothing here touches the model. */
#pragma once

#include "base/failure.h"

#define DATA_LIMIT_MB 256

/* By its extension: .csv, .tsv, .json, .jsonl, .yaml or .yml. */
bool is_data_file(const char *name);

/* The extension that a name has mistyped, or that a spreadsheet has to be saved with; else NULL. */
const char *data_extension_meant(const char *name);

/*
 * The file's items, as a new list; those of a CSV are objects of texts, by column. Returns NULL on failure,
 * with a message that begins with the file's name and, where there is one, the line. Numbers become the text
 * that was typed; only JSON gives booleans and null. There is at least one item. Items may share values.
 */
json_t *data_read(const char *path, struct failure *failure);
