#include "actions/saving.h"

#include "base/file.h"

bool save_bytes(const char *path, GBytes *content, struct failure *failure)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    size_t length;
    const char *bytes = g_bytes_get_data(content, &length);

    model_unlock();
    g_mkdir_with_parents(folder, 0777);
    bool written = g_file_set_contents_full(
        path, bytes ?: "", (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
        0666, &error);
    model_lock();
    return written || fail(failure, "output_error", "%s could not be saved: %s", path, error->message);
}

char *stage_keep(struct stage *stage, const char *name, GBytes *content, struct failure *failure)
{
    g_autofree char *path =
        stage_folder(stage, failure) ? output_claim_file(stage->output, stage->folder, name) : NULL;

    return path && save_bytes(path, content, failure) ? g_steal_pointer(&path) : NULL;
}

static GHashTable *savers; /* by path */

void claimed_paths_forget(void)
{
    g_clear_pointer(&savers, g_hash_table_unref);
}

bool stage_claim_path(const struct stage *stage, const char *path, struct failure *failure)
{
    if (!savers)
        savers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *saver = g_hash_table_lookup(savers, path);
    if (saver && strcmp(saver, stage->saver ?: stage->name) != 0)
        return fail(failure, "output_error",
                    "the test \"%s\" saves to %s too, and one would replace the other's file\ngive each its "
                    "own \"save_as\"",
                    saver, path);
    g_hash_table_insert(savers, g_strdup(path), g_strdup(stage->saver ?: stage->name));
    return true;
}

bool save_copy(struct step *step, const char *original, const char *copy, struct failure *failure)
{
    if (!stage_claim_path(step->stage, copy, failure))
        return false;
    model_unlock();
    int error = file_replace_with_copy(original, copy);
    model_lock();
    return !error || fail(failure, "output_error", "%s could not be saved: %s", copy, g_strerror(error));
}
