#include "runner/watch_inputs.h"

#include "base/json.h"
#include "runner/playbook.h"
#include "runner/watch_saves.h"

char *plan_digest(const struct plan *plan)
{
    const struct playbook *playbook = plan->playbook;
    json_auto_t *parts =
        json_pack("[o O? O? O? O? O? O? O? O? O?]", json_text(plan->name), plan->commands, plan->after,
                  plan->login, plan->login_check, plan->row, playbook->literals, playbook->vars,
                  playbook->settings, plan->project ? plan->project->server : NULL);
    g_autofree char *text = json_dumps(parts, JSON_COMPACT);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static void add_file(json_t *set, const char *file)
{
    g_autofree char *path = saves_path(file);

    json_object_set_new_nocheck(set, path, json_true());
}

/* Any text that names a file is taken for one, so that no verb has to be known here. */
static void list_named(json_t *value, const char *folder, json_t *files, json_t *written)
{
    const char *source = member_text(json_object_get(value, "source"), "file"), *name;
    g_autofree char *own_folder = source ? g_path_get_dirname(source) : NULL;
    json_t *part;
    size_t index;

    if (source)
        add_file(files, source);
    json_array_foreach(value, index, part)
        list_named(part, folder, files, written);
    json_object_foreach(value, name, part)
        if (!g_str_equal(name, "source"))
            list_named(part, own_folder ?: folder, g_str_equal(name, "save_as") ? written : files, written);
    const char *text = json_string_value(value);

    if (!text)
        return;
    g_autofree char *path = g_path_is_absolute(text) ? g_strdup(text) : g_build_filename(folder, text, NULL);

    if (files == written || g_file_test(path, G_FILE_TEST_IS_REGULAR))
        add_file(files, path);
}

void plan_list_files(const struct plan *plan, json_t *read, json_t *written)
{
    json_t *lists[] = {plan->commands, plan->after, plan->login, plan->login_check};

    add_file(read, plan->file);
    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++)
        list_named(lists[index], plan->playbook->folder, read, written);
}
