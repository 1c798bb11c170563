#include <stdio.h>

#include "tests/fuzz/fuzz.h"
#include "tests/unit/scratch.h"

static char *folder;

static void remove_fuzz_folder(void)
{
    remove_tree(folder);
}

const char *fuzz_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("callsheet-fuzz-XXXXXX", NULL);
        g_assert_true(folder && atexit(remove_fuzz_folder) == 0);
    }
    return folder;
}

char *fuzz_file(const char *name, const char *bytes, size_t length)
{
    char *path = g_build_filename(fuzz_folder(), name, NULL);

    /* A file that is cut short and written again is flushed to the disk, where a new one is not. */
    remove(path);
    g_assert_true(
        g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
