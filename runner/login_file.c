#include "runner/login_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"

#define FORMAT 1

char *login_file_path(const char *playbook, const char *identity)
{
    g_autofree char *folder = g_path_get_dirname(playbook);

    return g_strdup_printf("%s/.callsheet/login-%.16s.json", folder, identity);
}

static void move_origin(json_t *origins, const char *from, const char *to)
{
    json_t *items = from && to ? json_incref(json_object_get(origins, from)) : NULL;

    if (!items)
        return;
    json_object_del(origins, from);
    json_object_set_new(origins, to, items);
}

static double age_ms_of(const json_t *kept)
{
    return (double)g_get_real_time() / 1000 - 1000 * member_number(kept, "made");
}

void login_files_prune(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        json_auto_t *kept =
            g_pattern_match_simple("login-*.json", name) ? json_load_file(file, 0, NULL) : NULL;

        /* One that does not say how long it lasts may still be in use. */
        if (member_integer(kept, "format") == FORMAT &&
            age_ms_of(kept) >= (double)member_integer_or(kept, "lasts_ms", INT64_MAX))
            unlink(file);
    }
}

json_t *login_file_read(const char *path, int64_t lasts_ms, const char *served)
{
    struct stat status;

    if (stat(path, &status) != 0 || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)))
        return NULL;
    json_auto_t *kept = json_load_file(path, 0, NULL);
    double age_ms = age_ms_of(kept);
    bool is_whole = member_integer(kept, "format") == FORMAT &&
                    json_is_array(json_object_get(kept, "cookies")) &&
                    json_is_object(json_object_get(kept, "origins"));
    move_origin(json_object_get(kept, "origins"), member_text(kept, "served"), served);
    return is_whole && age_ms >= 0 && age_ms < (double)lasts_ms ? json_incref(kept) : NULL;
}

bool login_file_write(const char *path, json_t *state, int64_t lasts_ms, const char *served,
                      struct failure *failure)
{
    g_autofree char *folder = g_path_get_dirname(path),
                    *ignore = g_build_filename(folder, ".gitignore", NULL);
    json_auto_t *kept =
        json_pack("{si sf sI ss*}", "format", FORMAT, "made", (double)g_get_real_time() / G_USEC_PER_SEC,
                  "lasts_ms", lasts_ms, "served", served);
    g_autoptr(GError) error = NULL;

    json_object_update_missing(kept, state);
    g_autofree char *text = json_dumps(kept, JSON_INDENT(2));
    g_mkdir_with_parents(folder, 0700);
    /* GLib would keep the permissions of a file that is there. */
    unlink(path);
    if (g_file_set_contents(ignore, "*\n", -1, &error) &&
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
        return true;
    return fail(failure, "output_error",
                "the login cannot be kept: %s\nmake that folder writable, or leave login_lasts out",
                error->message);
}
