#include "store/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define MOST_LINKS 40
#define LOCK_RETRY_MS 20

/* Under the folder's lock one name is enough, and so the next run clears away what a killed one left. */
#define DRAFT_NAME ".callsheet-saving"

bool destination_fail(const struct destination *destination, int error, struct failure *failure)
{
    bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;

    return fail(failure, "output_error", "cannot save %s: %s\n%s", destination->saving->path,
                g_strerror(error),
                is_full ? "make room on the disk, and run again; the file is as it was"
                        : "see that the file and its folder can be read and written, or change `save_as`");
}

/* realpath() would refuse a link whose target is yet to be made. */
static char *follow_links(const char *start)
{
    char *path = g_strdup(start);

    for (int index = 0; index < MOST_LINKS; index++) {
        g_autofree char *target = g_file_read_link(path, NULL);
        g_autofree char *folder = g_path_get_dirname(path);

        if (!target)
            break;
        g_free(path);
        path = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return path;
}

bool destination_wait(const struct destination *destination, struct failure *failure)
{
    const struct deadline *deadline = &destination->saving->deadline;
    int64_t left = deadline_left_ms(deadline);

    if (!left)
        return fail(failure, "timeout",
                    "timed out waiting for another program to let go of %s or its folder\n"
                    "let it finish, or give this step a longer `timeout`",
                    destination->saving->path);
    model_lock();
    bool waited = wait_out(MIN(left, LOCK_RETRY_MS), deadline, failure);

    model_unlock();
    return waited;
}

/* The file cannot carry the lock, since it is replaced, and a lock file would be left lying beside it. */
static bool lock_folder(struct destination *destination, struct failure *failure)
{
    g_autofree char *folder = g_path_get_dirname(destination->path);

    destination->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (destination->folder < 0)
        return destination_fail(destination, errno, failure);
    while (flock(destination->folder, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            return destination_fail(destination, errno, failure);
        if (!destination_wait(destination, failure))
            return false;
    }
    return true;
}

static bool inspect_file(struct destination *destination, struct failure *failure)
{
    destination->exists = stat(destination->path, &destination->status) == 0;
    if (!destination->exists)
        return errno == ENOENT || destination_fail(destination, errno, failure);
    if (!S_ISREG(destination->status.st_mode))
        return fail(failure, "output_error",
                    "cannot save %s: it is a folder or a device\ngive `save_as` another name",
                    destination->saving->path);
    /* Renaming over a file that was made read-only would succeed. */
    return access(destination->path, R_OK | W_OK) == 0 || destination_fail(destination, errno, failure);
}

bool destination_open(struct destination *destination, const struct saving_rows *saving,
                      struct failure *failure)
{
    *destination = (struct destination){.saving = saving, .path = follow_links(saving->path), .folder = -1};
    return lock_folder(destination, failure) && inspect_file(destination, failure);
}

void destination_close(struct destination *destination)
{
    if (destination->folder >= 0) {
        /* Closing is not enough while a child that another thread has forked shares the descriptor. */
        flock(destination->folder, LOCK_UN);
        close(destination->folder);
    }
    g_free(destination->path);
}

/* A draft without a name vanishes if the process is killed, but not every file system has them. */
static int open_draft(const struct destination *destination, bool *is_named)
{
    mode_t mode = destination->exists ? 0600 : 0666;
    int draft = -1;

    unlinkat(destination->folder, DRAFT_NAME, 0);
    if (access("/proc/self/fd", X_OK) == 0)
        draft = openat(destination->folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    *is_named = draft < 0;
    return *is_named ? openat(destination->folder, DRAFT_NAME, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode)
                     : draft;
}

/* As far as it can: only root may give a file away, and some file systems have no permissions. */
static void copy_permissions(const struct stat *status, int draft)
{
    if (fchown(draft, status->st_uid, status->st_gid) != 0)
        (void)!fchown(draft, -1, status->st_gid);
    fchmod(draft, status->st_mode & ACCESSPERMS);
}

/* Leaves the reason for a failure in errno. */
static bool publish_draft(const struct destination *destination, FILE *draft, bool is_named)
{
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", fileno(draft));

    if (destination->exists)
        copy_permissions(&destination->status, fileno(draft));
    if (fflush(draft) != 0 || ferror(draft) || fsync(fileno(draft)) != 0)
        return false;
    if (!is_named && linkat(AT_FDCWD, handle, destination->folder, DRAFT_NAME, AT_SYMLINK_FOLLOW) != 0)
        return false;
    if (renameat(destination->folder, DRAFT_NAME, AT_FDCWD, destination->path) != 0)
        return false;
    /* The file has changed by now, so an error here must not say that it has not. */
    fsync(destination->folder);
    return true;
}

bool destination_replace(const struct destination *destination, content_writer *write_content, void *context,
                         struct failure *failure)
{
    bool is_named;
    int descriptor = open_draft(destination, &is_named);

    if (descriptor < 0)
        return destination_fail(destination, errno, failure);

    FILE *draft = fdopen(descriptor, "w");
    bool replaced = write_content(draft, context, failure) && (publish_draft(destination, draft, is_named) ||
                                                               destination_fail(destination, errno, failure));

    fclose(draft);
    if (!replaced)
        unlinkat(destination->folder, DRAFT_NAME, 0);
    return replaced;
}
