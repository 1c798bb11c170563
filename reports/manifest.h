/*
 * The hidden list of what a run has put in its output folder, one path a line, a folder's ending in "/".
 * It is also the lock that keeps a second run out.
 */
#pragma once

#include "base/failure.h"

struct manifest;

/* Removes what the list left by an earlier run names, and begins a new one. `folder` is a real path. */
struct manifest *manifest_open(const char *folder, struct failure *failure);

/* Passes over a path that is outside the folder. */
void manifest_add(struct manifest *manifest, const char *path, bool is_folder);
void manifest_close(struct manifest *manifest);
