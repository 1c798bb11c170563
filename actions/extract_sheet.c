/* The rows that `extract` has gathered. */
#include "actions/extract.h"
#include "schema/writer.h"

struct sheet sheet_new(const json_t *params)
{
    return (struct sheet){
        .rows = g_ptr_array_new_with_free_func(free),
        .key = json_object_get(params, "key"),
        .keys = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL),
        .filled = json_object(),
        .unread = json_object(),
        .max_rows = member_integer_or(params, "max_rows", INT64_MAX),
    };
}

void sheet_clear(struct sheet *sheet)
{
    json_decref(sheet->columns);
    json_decref(sheet->filled);
    json_decref(sheet->unread);
    json_decref(sheet->first_hidden);
    g_free(sheet->first_aside);
    g_ptr_array_unref(sheet->rows);
    g_hash_table_unref(sheet->keys);
}

bool find_column(const json_t *columns, const char *name, const char *option, size_t *place,
                 struct failure *failure)
{
    for (*place = 0; *place < json_array_size(columns); ++*place)
        if (strcmp(item_text(columns, *place), name) == 0)
            return true;
    g_autofree char *names = json_dumps(columns, 0);
    return fail(failure, "invalid_value",
                "\"%s\" names \"%s\", and the rows have no such field\nthey have %s", option, name, names);
}

bool is_blank(const json_t *value)
{
    return !json_is_number(value) && !json_string_length(value) && !json_array_size(value);
}

/* Sets `*key` to NULL where some of it is still to come from the row's own page. */
static bool key_of(const struct sheet *sheet, const json_t *row, char **key, struct failure *failure)
{
    json_auto_t *values = json_array();
    bool blank = true;

    *key = NULL;
    for (size_t index = 0, place; index < json_array_size(sheet->key); index++) {
        auto_failure later = {0};

        if (!find_column(sheet->columns, item_text(sheet->key, index), "key", &place, &later))
            return true;
        json_array_append(values, json_array_get(row, place));
        blank &= is_blank(json_array_get(row, place));
    }
    if (blank) {
        g_autofree char *line = option_line("required", item_text(sheet->key, 0));

        return fail(
            failure, "field_missing",
            "row %u has nothing in its key, so it cannot be told from others\nchoose another \"key\", or "
            "drop such rows with `%s`",
            sheet->rows->len + 1, line);
    }
    *key = json_dumps(values, JSON_COMPACT);
    return true;
}

bool sheet_add(struct sheet *sheet, const json_t *row, struct failure *failure)
{
    char *key = NULL;

    if (sheet->rows->len >= sheet->max_rows)
        return true;
    if (sheet->key && !key_of(sheet, row, &key, failure))
        return false;
    if (key && !g_hash_table_add(sheet->keys, key)) {
        sheet->repeats++;
        return true;
    }
    for (size_t place = 0;
         place < json_array_size(row) && json_object_size(sheet->filled) < json_array_size(row); place++)
        if (!is_blank(json_array_get(row, place)))
            json_object_set_new(sheet->filled, item_text(sheet->columns, place), json_true());
    g_ptr_array_add(sheet->rows, json_dumps(row, JSON_COMPACT | exact_precision(row)));
    return true;
}

json_t *sheet_row(const struct sheet *sheet, size_t index)
{
    return json_loads(sheet->rows->pdata[index], 0, NULL);
}

GString *sheet_text(const struct sheet *sheet)
{
    GString *text = g_string_new("[");

    for (size_t index = 0; index < sheet->rows->len; index++) {
        json_auto_t *row = sheet_row(sheet, index), *named = json_object();

        for (size_t place = 0; place < json_array_size(row); place++)
            json_object_set(named, item_text(sheet->columns, place), json_array_get(row, place));
        g_autofree char *one = json_dumps(named, JSON_COMPACT | exact_precision(named));
        g_string_append(g_string_append(text, index ? "," : ""), one);
    }
    return g_string_append_c(text, ']');
}
