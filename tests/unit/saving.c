#include "tests/unit/saving.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

#include "tests/unit/unit.h"

const char *const store_files[] = {"a.csv", "a.JSON", "a.jsonl", "a.sqlite"};
struct failure save_failure;

static json_t *parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');

    return json_loads(quoted, JSON_DECODE_ANY, NULL);
}

json_t *save_rows(struct trial trial, const json_t *rows)
{
    g_autofree char *path = g_canonicalize_filename(trial.file, NULL);
    json_auto_t *columns = parse(trial.columns ?: "['name','price']"), *key = parse(trial.key ?: "['name']");
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free);
    struct deadline deadline = deadline_after(trial.is_impatient ? 30 : 60000, NULL);

    for (size_t index = 0; index < json_array_size(rows); index++)
        g_ptr_array_add(texts, json_dumps(json_array_get(rows, index), JSON_COMPACT));
    failure_clear(&save_failure);
    return store_save(&(struct saving_rows){path, "my \"plants\"", trial.mode, columns, texts, key,
                                            trial.min_percent, deadline},
                      &save_failure);
}

json_t *save(struct trial trial)
{
    json_auto_t *rows = parse(trial.rows);

    return save_rows(trial, rows);
}

void assert_saves(struct trial trial, const char *expected)
{
    json_auto_t *summary = save(trial), *members = parse(expected);
    const char *name;
    json_t *value;

    assert_string_equal(save_failure.message ?: "", "");
    assert_non_null(members);
    json_object_foreach(members, name, value)
        if (!json_equal(json_object_get(summary, name) ?: json_null(), value))
            assert_string_equal(json_dumps(summary, 0), expected);
}

static int append_result(void *text, int count, char **cells, char **names G_GNUC_UNUSED)
{
    for (int index = 0; index < count; index++)
        g_string_append_printf(text, "%s%c", cells[index] ?: "NULL", index + 1 < count ? '|' : '\n');
    return 0;
}

void assert_query(const char *query, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL), full = g_string_new(query);
    sqlite3 *database;

    g_string_replace(full, "PLANTS", "[my \"plants\"]", 0);
    sqlite3_open("a.sqlite", &database);
    assert_int_equal(sqlite3_exec(database, full->str, append_result, text, NULL), SQLITE_OK);
    sqlite3_close(database);
    assert_string_equal(text->str, expected);
}

void assert_file(const char *name, const char *expected)
{
    g_autofree char *text = NULL;

    if (g_str_has_suffix(name, ".sqlite")) {
        assert_query("SELECT * FROM PLANTS", expected);
        return;
    }
    assert_true(g_file_get_contents(name, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

int empty_folder(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    const char *name;
    int count = 0;

    while ((name = g_dir_read_name(listing)))
        count += g_remove(name) == 0;
    return count;
}
