/* YAML to a tree: aliases and `<<` are followed, and every scalar stays the text that was typed. */
#pragma once

#include "schema/diagnostics.h"
#include "schema/tree.h"

/*
 * Both report what is wrong, and still give a tree, as it was most likely meant, wherever checking can go on.
 * Else they return NULL.
 */
struct tree *tree_read_file(const char *file, struct diagnostics *diagnostics);
struct tree *tree_read(struct source *source, struct diagnostics *diagnostics);

/* For a look into a file whose mistakes are not ours to tell. */
struct tree *tree_read_quietly(const char *file);
