#include "tests/unit/view.h"

char *view_of(report_writer *writer, const json_t *results)
{
    auto_failure failure = {0};
    struct output *output = output_open_to_keep(g_get_tmp_dir(), &failure);
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);

    writer(file, results, output);
    fclose(file);
    output_free(output);
    return text;
}
