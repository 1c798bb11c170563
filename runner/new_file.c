#include "runner/new_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

int write_new_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    FILE *file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "wxe") : NULL;

    if (!file)
        return errno;
    int error = fputs(text, file) == EOF ? errno : 0;

    if (fclose(file) != 0)
        error = errno;
    /* Half a file would be kept by the next try. */
    if (error)
        unlink(path);
    return error;
}
