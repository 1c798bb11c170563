#include "runner/discovery.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/file.h"
#include "runner/keys.h"
#include "schema/reader.h"

struct search {
    GPtrArray *files;
    GHashTable *seen; /* by device and inode, which also ends loops of links */
    struct diagnostics *diagnostics;
};

static void visit(struct search *search, const char *path, bool is_named);

static bool has_playbook_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strrchr(name, '.') ?: "";

    return !g_str_equal(name, PROJECT_FILE) &&
           (g_ascii_strcasecmp(extension, ".yaml") == 0 || g_ascii_strcasecmp(extension, ".yml") == 0);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_name[0] != '_';
}

/* Not by the locale, so that the order is the same on every machine. */
static int by_name(const struct dirent **first, const struct dirent **second)
{
    return strcmp((*first)->d_name, (*second)->d_name);
}

static void visit_folder(struct search *search, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);

    if (count < 0)
        diagnose_whole(search->diagnostics, folder, "cannot read this folder: %s", g_strerror(errno));
    for (int index = 0; index < count; index++) {
        const char *name = entries[index]->d_name;
        g_autofree char *path =
            g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);

        visit(search, path, false);
        free(entries[index]);
    }
    free(entries);
}

static void visit(struct search *search, const char *path, bool is_named)
{
    bool is_wanted = is_named || has_playbook_name(path);
    struct stat status;

    if (stat(path, &status) != 0) {
        if (is_wanted)
            diagnose_whole(search->diagnostics, path, "cannot read this: %s", g_strerror(errno));
        return;
    }
    if (!S_ISDIR(status.st_mode) && !is_named && !(is_wanted && S_ISREG(status.st_mode)))
        return;
    if (!g_hash_table_add(search->seen,
                          g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)))
        return;
    if (S_ISDIR(status.st_mode))
        visit_folder(search, path);
    else
        g_ptr_array_add(search->files, g_strdup(path));
}

GPtrArray *discover_playbooks(char *const *paths, struct diagnostics *diagnostics)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct search search = {g_ptr_array_new_with_free_func(g_free), seen, diagnostics};

    for (; *paths; paths++)
        visit(&search, *paths, true);
    return search.files;
}

static char *shortened_path(const char *absolute)
{
    g_autofree char *here = g_get_current_dir();

    return g_strdup(path_from_folder(here, absolute));
}

/* A playbook may have any name, so only a file without steps is taken for settings. */
static bool holds_settings(const char *file)
{
    struct tree *tree = tree_read_quietly(file);
    bool holds = tree && !node_member(tree->root, "steps") && !node_member(tree->root, "tests");

    tree_free(tree);
    return holds;
}

char *discover_project_file(const char *playbook_file)
{
    g_autofree char *folder = g_canonicalize_filename(playbook_file, NULL);

    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        g_autofree char *file = g_strconcat(folder, "/" PROJECT_FILE, NULL);

        if (g_file_test(file, G_FILE_TEST_EXISTS))
            return shortened_path(file);
        g_autofree char *misnamed = g_strconcat(folder, "/callsheet.yml", NULL);

        if (holds_settings(misnamed))
            return shortened_path(misnamed);
    }
    return NULL;
}
