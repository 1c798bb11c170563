#include "schema/named_files.h"

#include "schema/data.h"

struct read_file {
    char *path;
    struct source *source;
    struct span span;
};

struct named_files {
    GHashTable *read;    /* a set of paths */
    GHashTable *written; /* a set of globs */
    GPtrArray *order;    /* of those that are read */
};

static void read_file_free(void *data)
{
    g_free(((struct read_file *)data)->path);
    g_free(data);
}

struct named_files *named_files_new(void)
{
    struct named_files *files = g_new(struct named_files, 1);

    *files = (struct named_files){g_hash_table_new(g_str_hash, g_str_equal),
                                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                  g_ptr_array_new_with_free_func(read_file_free)};
    return files;
}

void named_files_free(struct named_files *files)
{
    g_hash_table_unref(files->read);
    g_hash_table_unref(files->written);
    g_ptr_array_unref(files->order);
    g_free(files);
}

static char *path_from(const struct source *source, const char *name)
{
    g_autofree char *file = g_canonicalize_filename(source->file, NULL), *folder = g_path_get_dirname(file);

    return g_canonicalize_filename(name, folder);
}

static void note_read(const struct checker *checker, const struct node *node)
{
    if (!checker->files || strstr(node->text, "${"))
        return;
    g_autofree char *path = path_from(checker->source, node->text);

    if (g_hash_table_contains(checker->files->read, path))
        return;
    struct read_file *file = g_new(struct read_file, 1);

    *file = (struct read_file){g_steal_pointer(&path), checker->source, node->span};
    g_hash_table_add(checker->files->read, file->path);
    g_ptr_array_add(checker->files->order, file);
}

/* The path may be a folder's, and a variable in it may come to anything. */
static void note_written(const struct checker *checker, const struct node *node)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\$\\{[^}]*}", node->text, 0, 0);
    g_autofree char *name = g_strjoinv("*", parts), *glob = path_from(checker->source, name);

    g_hash_table_add(checker->files->written, g_strconcat(glob, "/*", NULL));
    g_hash_table_add(checker->files->written, g_steal_pointer(&glob));
}

void note_path(const struct checker *checker, const struct option *option, const struct node *node)
{
    if (option->flags & OPTION_READ)
        note_read(checker, node);
    else if (checker->files && checker->test_scope)
        note_written(checker, node);
}

/* A lone item with a dot, such as `shop.example`, is left alone. */
void check_rows_name(struct checker *checker, const struct node *node)
{
    const char *meant = data_extension_meant(node->text);

    if (is_data_file(node->text))
        note_read(checker, node);
    else if (meant && !strstr(node->text, "://"))
        diagnostic_hint(
            checker_report(checker, node->span, "this looks like a file, but no data file's name ends so"),
            "did you mean a %s file? If it is the only item of a list, put it in [brackets]", meant);
}

static bool is_written(const struct named_files *files, const char *path)
{
    GHashTableIter globs;
    const char *glob;

    g_hash_table_iter_init(&globs, files->written);
    while (g_hash_table_iter_next(&globs, (void **)&glob, NULL))
        if (g_pattern_match_simple(glob, path))
            return true;
    return false;
}

void named_files_report_missing(const struct named_files *files, struct diagnostics *diagnostics)
{
    for (unsigned index = 0; index < files->order->len; index++) {
        const struct read_file *file = files->order->pdata[index];

        if (!g_file_test(file->path, G_FILE_TEST_EXISTS) && !is_written(files, file->path))
            diagnostic_hint(diagnose(diagnostics, file->source, file->span, "there is no such file"),
                            "it was looked for at %s, and no step that was checked saves it", file->path);
    }
}
