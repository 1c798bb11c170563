#include "reports/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define MANIFEST_NAME ".callsheet-files"
#define HEADING "# callsheet wrote these, and its next run here removes them.\n"

struct manifest {
    char *prefix; /* the folder, ending in "/" */
    FILE *file;
};

/* A last line without its end was cut by a kill or a full disk, and could name another file. */
static GPtrArray *read_entries(struct manifest *manifest)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *line = NULL;
    size_t room = 0;
    ssize_t length;

    rewind(manifest->file);
    while ((length = getline(&line, &room, manifest->file)) > 0)
        if (length > 1 && line[length - 1] == '\n' && !g_str_equal(line, HEADING))
            g_ptr_array_add(entries, g_strndup(line, length - 1));
    return entries;
}

static bool start_afresh(struct manifest *manifest)
{
    rewind(manifest->file);
    return ftruncate(fileno(manifest->file), 0) == 0 && fputs(HEADING, manifest->file) != EOF &&
           fflush(manifest->file) == 0;
}

static void remove_entry(const struct manifest *manifest, const char *entry)
{
    g_autofree char *path = g_strconcat(manifest->prefix, entry, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);

    /* The two differ where ".." or a symbolic link leads elsewhere. */
    if (g_strcmp0(parent, real_parent) != 0)
        return;
    if (g_str_has_suffix(entry, "/"))
        rmdir(parent);
    else
        unlink(path);
}

static void remove_entries(struct manifest *manifest)
{
    g_autoptr(GPtrArray) entries = read_entries(manifest);

    for (unsigned index = entries->len; index-- > 0;)
        remove_entry(manifest, entries->pdata[index]);
}

static void manifest_free(struct manifest *manifest)
{
    if (manifest->file)
        fclose(manifest->file);
    g_free(manifest->prefix);
    g_free(manifest);
}

static bool take_over(struct manifest *manifest, const char *folder, struct failure *failure)
{
    g_autofree char *path = g_strconcat(manifest->prefix, MANIFEST_NAME, NULL);
    int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);

    manifest->file = descriptor < 0 ? NULL : fdopen(descriptor, "a+");
    if (!manifest->file)
        return fail(failure, "output_error", "cannot write %s: %s", path, g_strerror(errno));
    /* Any other error is a file system without locks, which is no reason to refuse. */
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(failure, "output_error", "another run of callsheet is using %s", folder);
    remove_entries(manifest);
    return start_afresh(manifest) ||
           fail(failure, "output_error", "cannot write %s: %s", path, g_strerror(errno));
}

struct manifest *manifest_open(const char *folder, struct failure *failure)
{
    struct manifest *manifest = g_new0(struct manifest, 1);

    manifest->prefix = g_build_filename(folder, "/", NULL);
    if (take_over(manifest, folder, failure))
        return manifest;
    manifest_free(manifest);
    return NULL;
}

void manifest_add(struct manifest *manifest, const char *path, bool is_folder)
{
    if (!g_str_has_prefix(path, manifest->prefix) || strchr(path, '\n'))
        return;
    fprintf(manifest->file, "%s%s\n", path + strlen(manifest->prefix), is_folder ? "/" : "");
    fflush(manifest->file);
}

/* Forgets names that were claimed and never used, so that someone else's later file is safe there. */
void manifest_close(struct manifest *manifest)
{
    g_autoptr(GPtrArray) entries = read_entries(manifest);

    start_afresh(manifest);
    for (unsigned index = 0; index < entries->len; index++) {
        g_autofree char *path = g_strconcat(manifest->prefix, entries->pdata[index], NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            fprintf(manifest->file, "%s\n", (char *)entries->pdata[index]);
    }
    manifest_free(manifest);
}
