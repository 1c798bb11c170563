/* A playbook and the files beside it, in this order, with a line of `%%%` after each. */
#include "tests/fuzz/fuzz.h"

#define SEPARATOR "%%%\n"

static const char *const names[] = {"test.yaml", "callsheet.yaml", "_part.yaml", "rows.csv", "rows.json"};

void fuzz(char *input, size_t length)
{
    char *start = input, *end = input + length;

    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        char *stop = memmem(start, end - start, SEPARATOR, strlen(SEPARATOR)) ?: end;

        /* An empty project file is a mistake, at which every short input would stop. */
        g_free(stop > start || index == 0 ? fuzz_file(names[index], start, stop - start)
                                          : fuzz_file(names[index], "{}", strlen("{}")));
        start = stop < end ? stop + strlen(SEPARATOR) : end;
    }
    g_autofree char *path = g_build_filename(fuzz_folder(), names[0], NULL);

    passes_check(path);
}
