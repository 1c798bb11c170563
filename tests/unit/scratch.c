#include "tests/unit/scratch.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/unit/unit.h"

static int remove_one(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

int remove_tree(const char *folder)
{
    return nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

int enter_new_folder(void **folder)
{
    *folder = g_dir_make_tmp("callsheet-test-XXXXXX", NULL);
    return chdir(*folder);
}

int remove_folder(void **state)
{
    g_autofree char *folder = *state;

    return chdir("/") || remove_tree(folder);
}

void put(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}
