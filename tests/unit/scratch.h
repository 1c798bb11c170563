/* Temporary folders for tests that work with files. */
#pragma once

/* Removes a folder and all that is in it. Returns 0 on success, as a cmocka teardown does. */
int remove_tree(const char *folder);

/* A cmocka setup, which makes a new folder the current one, and its teardown. */
int enter_new_folder(void **folder);
int remove_folder(void **state);

/* Writes a file, and the folders that lead to it. */
void put(const char *path, const char *text);
