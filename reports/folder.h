/* Reading from the output folder of another run, which may have come from anywhere. */
#pragma once

#include <stdio.h>

/*
 * Opens a regular file by its path from the folder. Returns NULL with errno set, which is ELOOP if the path
 * has a link in it, EXDEV if it is absolute or has "..", and EINVAL if it names something other than a file.
 */
FILE *folder_open_file(const char *folder, const char *path);

/* Those errors, and any other, in words. */
const char *folder_error_text(int error);
