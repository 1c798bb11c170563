#include "store/changes.h"

#include <string.h>

#include "base/json.h"
#include "store/values.h"

#define MOST_KEYS_LISTED 1000

/* UTF-8 never has this byte, so ("a / b", "c") and ("a", "b / c") stay two keys. */
#define SEPARATOR "\xff"

enum fate {
    ROW_ADDED,
    ROW_SAME,
    ROW_CHANGED,
    ROW_REPEATED
};

struct match {
    const char *key;
    enum fate fate;
    int64_t position; /* of the latest saved row with the key */
};

struct changes {
    const struct saving_rows *saving;
    bool had_file;
    size_t rows_before;
    struct match *matches; /* one for each of the step's rows; NULL without a key */
    GStringChunk *key_texts;
    GHashTable *keys; /* every key met, to its match, or to NULL if it is gone */
    GPtrArray *gone;
};

static char *joined_cells(const json_t *values, const json_t *names)
{
    GString *text = g_string_new(NULL);

    for (size_t index = 0; index < json_array_size(names); index++) {
        g_string_append(text, index ? SEPARATOR : "");
        append_cell_text(text, json_object_get(values, item_text(names, index)));
    }
    return g_string_free(text, false);
}

static char *remember_key(struct changes *changes, const char *key, struct match *match)
{
    char *kept = g_string_chunk_insert(changes->key_texts, key);

    g_hash_table_insert(changes->keys, kept, match);
    return kept;
}

static void index_rows(struct changes *changes)
{
    const struct saving_rows *saving = changes->saving;

    changes->matches = g_new0(struct match, saving->rows->len + 1);
    for (size_t index = 0; index < saving->rows->len; index++) {
        json_auto_t *values = row_values(saving, index);
        g_autofree char *key = joined_cells(values, saving->key);

        if (g_hash_table_contains(changes->keys, key))
            changes->matches[index].fate = ROW_REPEATED;
        else
            changes->matches[index].key = remember_key(changes, key, &changes->matches[index]);
    }
}

struct changes *changes_new(const struct saving_rows *saving)
{
    struct changes *changes = g_new0(struct changes, 1);

    changes->saving = saving;
    changes->key_texts = g_string_chunk_new(1 << 16);
    changes->keys = g_hash_table_new(g_str_hash, g_str_equal);
    changes->gone = g_ptr_array_new();
    if (json_array_size(saving->key))
        index_rows(changes);
    return changes;
}

void changes_clear(struct changes **changes)
{
    g_free((*changes)->matches);
    g_string_chunk_free((*changes)->key_texts);
    g_hash_table_unref((*changes)->keys);
    g_ptr_array_unref((*changes)->gone);
    g_clear_pointer(changes, g_free);
}

void changes_note_file(struct changes *changes)
{
    changes->had_file = true;
}

static const char *missing_name(const json_t *values, const json_t *names)
{
    for (size_t index = 0; index < json_array_size(names); index++)
        if (!json_object_get(values, item_text(names, index)))
            return item_text(names, index);
    return NULL;
}

static void compare_row(struct changes *changes, int64_t position, const json_t *values)
{
    const struct saving_rows *saving = changes->saving;
    g_autofree char *key = joined_cells(values, saving->key);
    struct match *match = g_hash_table_lookup(changes->keys, key);

    if (match) {
        json_auto_t *fresh = row_values(saving, match - changes->matches);
        g_autofree char *before = joined_cells(values, saving->columns);
        g_autofree char *after = joined_cells(fresh, saving->columns);

        match->fate = g_str_equal(before, after) ? ROW_SAME : ROW_CHANGED;
        match->position = position;
    } else if (!g_hash_table_contains(changes->keys, key)) {
        g_ptr_array_add(changes->gone, remember_key(changes, key, NULL));
    }
}

bool changes_note_row(struct changes *changes, int64_t position, const json_t *values,
                      struct failure *failure)
{
    const struct saving_rows *saving = changes->saving;
    const char *missing = missing_name(values, saving->key);

    changes->rows_before++;
    if (missing && saving->mode == SAVE_MERGE)
        return fail(failure, "unreadable_file",
                    "cannot merge into %s: its row %zu has no \"%s\", which is the key\n"
                    "choose a `key` that the file has, or move the file away to start a new one",
                    saving->path, changes->rows_before, missing);
    if (!missing && changes->matches)
        compare_row(changes, position, values);
    return true;
}

static bool names_date(const char *heading)
{
    return g_regex_match_simple("\\d|\\b(jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(uary|ruary|"
                                "ch|il|ust|o?ber|ember)?\\b",
                                heading, G_REGEX_CASELESS, 0);
}

/* A file that grows keeps the headings of all earlier dates, which stand before those that followed them. */
static bool has_successor(const struct saving_rows *saving, const json_t *saved, size_t place)
{
    json_auto_t *earlier = json_array();

    if (saving->mode == SAVE_REPLACE)
        return json_array_size(saving->columns) >= json_array_size(saved);
    for (size_t index = 0; index < place; index++)
        json_array_append(earlier, json_array_get(saved, index));
    for (size_t index = 0; index < json_array_size(saving->columns); index++)
        if (names_date(item_text(saving->columns, index)) &&
            !list_has_text(earlier, item_text(saving->columns, index)))
            return true;
    return false;
}

bool changes_check_columns(const struct changes *changes, const json_t *saved, struct failure *failure)
{
    const struct saving_rows *saving = changes->saving;

    /* An empty list has no headings to go by. */
    if (!saving->site_names_columns || !saving->rows->len)
        return true;
    for (size_t index = 0; index < json_array_size(saved); index++) {
        const char *name = item_text(saved, index);

        if (list_has_text(saving->columns, name) || list_has_text(saving->kept_columns, name) ||
            (names_date(name) && has_successor(saving, saved, index)))
            continue;
        return fail(failure, "field_missing",
                    "the table has no column \"%s\" any more, so %s is left as it was\n"
                    "see whether the site has changed; %s",
                    name, saving->path,
                    saving->mode == SAVE_REPLACE
                        ? "to go on without the column, move the file away"
                        : "if the column is your own, or to go on without it, name it in \"keep_columns\"");
    }
    return true;
}

bool changes_check_share(const struct changes *changes, struct failure *failure)
{
    const struct saving_rows *saving = changes->saving;
    uint64_t found = saving->rows->len;

    if (found * 100 >= (uint64_t)changes->rows_before * saving->min_percent)
        return true;
    fail(failure, "too_few_rows",
         "found %u %s, under %d%% of the %zu in %s, which is left as it was\n"
         "see whether the site has changed; if so few are right, lower `min_rows`",
         saving->rows->len, found == 1 ? "row" : "rows", saving->min_percent, changes->rows_before,
         saving->path);
    failure_add_detail(failure, "rows", json_integer(found));
    return failure_add_detail(failure, "rows_before", json_integer(changes->rows_before));
}

static bool is_merging(const struct changes *changes)
{
    return changes->saving->mode == SAVE_MERGE && changes->matches;
}

json_t *changes_update_for(const struct changes *changes, int64_t position, const json_t *values)
{
    if (!is_merging(changes))
        return NULL;

    g_autofree char *key = joined_cells(values, changes->saving->key);
    const struct match *match = g_hash_table_lookup(changes->keys, key);

    return match && match->position == position ? row_values(changes->saving, match - changes->matches)
                                                : NULL;
}

bool changes_find_position(const struct changes *changes, size_t index, int64_t *position)
{
    if (!is_merging(changes))
        return false;

    const struct match *match = &changes->matches[index];

    *position = match->position;
    return match->fate == ROW_SAME || match->fate == ROW_CHANGED;
}

bool changes_is_addition(const struct changes *changes, size_t index)
{
    return !is_merging(changes) || changes->matches[index].fate == ROW_ADDED;
}

static void list_key(json_t *list, const char *key)
{
    if (json_array_size(list) == MOST_KEYS_LISTED)
        return;

    g_auto(GStrv) cells = g_strsplit(key, SEPARATOR, 0);
    g_autofree char *text = g_strjoinv(" / ", cells);

    json_array_append_new(list, json_text(text));
}

static void summarize_fate(const struct changes *changes, enum fate fate, json_t *summary,
                           const char *count_name, const char *list_name)
{
    json_t *list = member_list(summary, list_name);
    size_t count = 0;

    for (size_t index = 0; index < changes->saving->rows->len; index++)
        if (changes->matches[index].fate == fate) {
            count++;
            list_key(list, changes->matches[index].key);
        }
    json_object_set_new(summary, count_name, json_integer(count));
}

static void summarize_keys(const struct changes *changes, json_t *summary)
{
    summarize_fate(changes, ROW_ADDED, summary, "added", "added_keys");
    summarize_fate(changes, ROW_CHANGED, summary, "changed", "changed_keys");

    json_t *gone = member_list(summary, "gone_keys");

    for (size_t index = 0; index < changes->gone->len; index++)
        list_key(gone, changes->gone->pdata[index]);
    json_object_set_new(summary, "gone", json_integer(changes->gone->len));
}

json_t *changes_summary(const struct changes *changes)
{
    json_t *summary = json_object();
    size_t rows_after = changes->saving->mode == SAVE_REPLACE ? 0 : changes->rows_before;

    for (size_t index = 0; index < changes->saving->rows->len; index++)
        rows_after += changes_is_addition(changes, index);
    if (changes->had_file)
        json_object_set_new(summary, "rows_before", json_integer(changes->rows_before));
    json_object_set_new(summary, "rows_after", json_integer(rows_after));
    if (changes->had_file && changes->matches)
        summarize_keys(changes, summary);
    return summary;
}
