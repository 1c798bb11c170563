#include "reports/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

/* Looks before it opens, since opening a pipe or a device can hang or have effects. Closes `parent`. */
static int descend(int parent, const char *name, mode_t kind)
{
    struct stat status;
    int child = -1;

    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        errno = S_ISLNK(status.st_mode) ? ELOOP : EINVAL;
        if ((status.st_mode & S_IFMT) == kind)
            child = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    }

    int error = errno;

    close(parent);
    errno = error;
    return child;
}

FILE *folder_open_file(const char *folder, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);

    if (!*path || g_path_is_absolute(path) || g_strv_contains((const char *const *)names, "..")) {
        errno = *path ? EXDEV : EINVAL;
        return NULL;
    }

    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    for (char **name = names; *name && descriptor >= 0; name++)
        descriptor = descend(descriptor, *name, name[1] ? S_IFDIR : S_IFREG);
    return descriptor < 0 ? NULL : fdopen(descriptor, "r");
}

const char *folder_error_text(int error)
{
    return error == ELOOP    ? "it is behind a link, which is not followed"
           : error == EXDEV  ? "it is outside the folder"
           : error == EINVAL ? "it is not a file"
                             : g_strerror(error);
}
