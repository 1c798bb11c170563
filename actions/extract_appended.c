#include "actions/extract_appended.h"

struct appended appended_new(void)
{
    return (struct appended){g_array_new(FALSE, FALSE, sizeof(void *)), g_hash_table_new(NULL, NULL)};
}

void appended_clear(struct appended *appended)
{
    g_array_unref(appended->marks);
    g_hash_table_unref(appended->abandoned);
}

static void *mark_of(const char *place, const char *row)
{
    g_autofree char *digest =
        g_compute_hmac_for_string(G_CHECKSUM_SHA1, (const guchar *)place, strlen(place), row, -1);

    digest[2 * sizeof(void *)] = '\0';
    return GSIZE_TO_POINTER(g_ascii_strtoull(digest, NULL, 16));
}

static int count_of(GHashTable *counts, const void *mark)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, mark));
}

static void add_to_count(GHashTable *counts, void *mark, int more)
{
    g_hash_table_insert(counts, mark, GINT_TO_POINTER(count_of(counts, mark) + more));
}

GPtrArray *appended_lacking(const struct appended *appended, const char *place, const GPtrArray *rows)
{
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    GPtrArray *lacking = g_ptr_array_new();

    for (unsigned index = 0; index < rows->len; index++) {
        void *mark = g_hash_table_size(appended->abandoned) ? mark_of(place, rows->pdata[index]) : NULL;

        if (count_of(met, mark) < count_of(appended->abandoned, mark))
            add_to_count(met, mark, 1);
        else
            g_ptr_array_add(lacking, rows->pdata[index]);
    }
    return lacking;
}

void appended_note(struct appended *appended, const char *place, const GPtrArray *rows)
{
    for (unsigned index = 0; index < rows->len; index++) {
        void *mark = mark_of(place, rows->pdata[index]);

        g_array_append_val(appended->marks, mark);
        if (count_of(appended->abandoned, mark))
            add_to_count(appended->abandoned, mark, -1);
    }
}

void appended_abandon(struct appended *appended, unsigned since)
{
    for (unsigned index = since; index < appended->marks->len; index++)
        add_to_count(appended->abandoned, g_array_index(appended->marks, void *, index), 1);
    g_array_set_size(appended->marks, MIN(since, appended->marks->len));
}
