#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

#define LARGEST_SEND 0x40000000

/* The bytes go from file to file inside the kernel. Returns 0 or an errno. */
static int copy_into(int copy, int original)
{
    ssize_t sent;

    while ((sent = sendfile(copy, original, NULL, LARGEST_SEND)) > 0)
        continue;
    return sent < 0 ? errno : 0;
}

int file_replace_from(int original, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path),
                    *draft = g_build_filename(folder, ".callsheet-XXXXXX", NULL);
    int copy = g_mkdir_with_parents(folder, 0777) ? -1 : g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);

    if (copy < 0)
        return errno;
    int error = copy_into(copy, original);
    /* Only an older file has something to lose by a power cut. */
    if (!error && access(path, F_OK) == 0 && fsync(copy))
        error = errno;
    if ((close(copy) || (!error && rename(draft, path))) && !error)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

int file_replace_with_copy(const char *original, const char *path)
{
    int descriptor = open(original, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0)
        return errno;
    int error = file_replace_from(descriptor, path);

    close(descriptor);
    return error;
}

int file_create(const char *path, const char *text)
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

GBytes *file_read_bytes(const char *path, GError **error)
{
    char *bytes;
    size_t length;

    return g_file_get_contents(path, &bytes, &length, error) ? g_bytes_new_take(bytes, length) : NULL;
}

const char *path_from_folder(const char *folder, const char *path)
{
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);

    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}
