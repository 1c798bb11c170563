/*
 * Hearing of files that are saved. It is folders that are watched, since many editors save by renaming a new
 * file over the old one. There is one such watch, for as long as the process lasts. Callers hold the model's
 * lock.
 */
#pragma once

#include "base/wait.h"

/* `on_save` is called from another thread, with the lock held and a path as saves_path() gives it. */
bool saves_begin(void (*on_save)(const char *path), struct failure *failure);

/* The one spelling of a file's path, to be freed. The file need not exist. */
char *saves_path(const char *file);

void saves_watch_file(const char *file);

/* With the folders in it, except hidden ones, node_modules and `excepted`. */
void saves_watch_tree(const char *folder, const char *excepted);
