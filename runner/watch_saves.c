#include "runner/watch_saves.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "runner/complaints.h"

#define CHANGES (IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE | IN_ONLYDIR)

static int descriptor;
static GHashTable *folders; /* by the number of their watch */
static void (*tell)(const char *path);

static void take_event(const struct inotify_event *event)
{
    const char *folder = g_hash_table_lookup(folders, GINT_TO_POINTER(event->wd));

    /* A file that has just been made is still empty, and its closing follows. */
    if (!folder || !event->len || event->mask == IN_CREATE)
        return;
    g_autofree char *path = g_build_filename(folder, event->name, NULL);

    tell(path);
}

static void *read_events(void *unused G_GNUC_UNUSED)
{
    char events[4096] __attribute__((aligned(__alignof__(struct inotify_event))));

    for (ssize_t size; (size = read(descriptor, events, sizeof events)) > 0;) {
        model_lock();
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;

            take_event(event);
            at += sizeof *event + event->len;
        }
        model_unlock();
    }
    return NULL;
}

bool saves_begin(void (*on_save)(const char *path), struct failure *failure)
{
    tell = on_save;
    folders = g_hash_table_new_full(NULL, NULL, NULL, free);
    descriptor = inotify_init1(IN_CLOEXEC);
    int error = descriptor < 0 ? errno : thread_start(read_events, NULL);

    return !error || fail(failure, "cannot_watch", "cannot watch files: %s", g_strerror(error));
}

char *saves_path(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file), *name = g_path_get_basename(file);
    g_autofree char *real_folder = realpath(folder, NULL);

    return realpath(file, NULL) ?: g_build_filename(real_folder ?: folder, name, NULL);
}

static void watch_folder(const char *folder)
{
    static bool has_warned;
    int number = inotify_add_watch(descriptor, folder, CHANGES);

    if (number >= 0) {
        g_hash_table_insert(folders, GINT_TO_POINTER(number), realpath(folder, NULL));
    } else if (errno == ENOSPC && !has_warned) {
        has_warned = true;
        tell_warning("not every folder can be watched; raise fs.inotify.max_user_watches");
    }
}

void saves_watch_file(const char *file)
{
    g_autofree char *path = saves_path(file), *folder = g_path_get_dirname(path);

    watch_folder(folder);
}

void saves_watch_tree(const char *folder, const char *excepted)
{
    g_autofree char *real = saves_path(folder);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

    if (entries)
        watch_folder(folder);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(real, name, NULL);

        if (*name != '.' && !g_str_equal(name, "node_modules") && !g_str_equal(path, excepted) &&
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            saves_watch_tree(path, excepted);
    }
}
