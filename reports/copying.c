#include "reports/copying.h"

#include <errno.h>

#include "base/file.h"
#include "base/json.h"
#include "reports/folder.h"
#include "reports/paths.h"

/* Of one test. */
struct copying {
    const char *source, *name;
    struct output *output;
    char *folder;   /* made when the first file needs it */
    json_t *copies; /* from old paths to new */
    json_t *warnings;
    struct failure *failure;
};

static void keep_copy(struct copying *copying, FILE *original, const char *path)
{
    if (!copying->folder)
        copying->folder = output_claim_folder(copying->output, copying->name, copying->failure);
    if (!copying->folder)
        return;

    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *copy = output_claim_file(copying->output, copying->folder, name);
    int error = file_replace_from(fileno(original), copy);

    if (!error)
        json_object_set_new(copying->copies, path, json_string(output_relative(copying->output, copy)));
    else
        fail(copying->failure, "output_error", "cannot write %s: %s", copy, g_strerror(error));
}

static void copy_file(struct copying *copying, const char *path)
{
    FILE *original = folder_open_file(copying->source, path);

    if (original) {
        keep_copy(copying, original, path);
        fclose(original);
        return;
    }

    g_autofree char *warning =
        g_strdup_printf("%s: %s was left out: %s", copying->source, path, folder_error_text(errno));

    json_array_append_new(copying->warnings, json_text(warning));
}

/* A path that was not copied has to go, or report.html would embed whatever it names on this machine. */
static void move_path(json_t *holder, const char *key, G_GNUC_UNUSED bool is_picture, void *data)
{
    struct copying *copying = data;
    const char *path = member_text(holder, key);

    if (!copying->failure->code && !json_object_get(copying->copies, path))
        copy_file(copying, path);
    if (json_object_get(copying->copies, path))
        json_object_set(holder, key, json_object_get(copying->copies, path));
    else
        json_object_del(holder, key);
}

bool copy_test_files(json_t *tests, const char *folder, struct output *output, json_t *warnings,
                     struct failure *failure)
{
    for (size_t index = 0; index < json_array_size(tests) && !failure->code; index++) {
        json_t *test = json_array_get(tests, index);
        json_auto_t *copies = json_object();
        struct copying copying = {folder, member_text(test, "name"), output, NULL, copies, warnings, failure};

        each_path(test, move_path, &copying);
        each_frame(test, move_path, &copying);
        g_free(copying.folder);
    }
    return !failure->code;
}
