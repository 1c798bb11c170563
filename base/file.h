/* Whole files and their paths. */
#pragma once

#include <glib.h>

/* Whole or not at all, and with its folder made. Returns 0 or an errno. */
int file_replace_with_copy(const char *original, const char *path);
int file_replace_from(int original, const char *path);

/* The same for a new file. The errno is EEXIST if anything has the name, even a dead link. */
int file_create(const char *path, const char *text);

/* NULL if it cannot be read. `error` may be NULL. */
GBytes *file_read_bytes(const char *path, GError **error);

/* The part of an absolute path below the folder, or all of it if it is elsewhere. Borrowed. */
const char *path_from_folder(const char *folder, const char *path);
