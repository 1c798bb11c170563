/* Adding to each row the fields of its own page. */
#include "actions/address.h"
#include "actions/extract.h"
#include "actions/lanes.h"
#include "browser/crawl.h"
#include "browser/navigation.h"

#define USUAL_TABS 4

struct following {
    const json_t *follow;
    size_t column, rows;
    char *base;
    GPtrArray *addresses; /* each once, in the order of the rows */
    GHashTable *values; /* by address: the JSON text of its fields, or NULL where `required` drops its rows */
    int64_t started;
};

static bool read_own_page(struct lanes *lanes, struct tab *tab, size_t item, struct failure *failure)
{
    struct following *following = lanes->data;
    const char *address = following->addresses->pdata[item];
    auto_errand errand = errand_begin(tab->context, tab, step_timeout_ms(lanes->step));
    auto_reading reading = reading_new(following->follow, json_object_get(lanes->step->params, "required"));
    g_autofree char *url = address_from(following->base, address, failure);

    if (!url || !crawl_visit(&errand, url, failure) || !read_rows(&errand, &reading, failure) ||
        !navigation_check(tab, 0, failure))
        return failure_add_line(failure, "this was on following %s; nothing was saved", address);
    g_hash_table_insert(following->values, g_strdup(address),
                        json_dumps(json_array_get(reading.rows, 0), JSON_COMPACT));
    show_progress(lanes->step, lanes->done_below + 1, following->rows, following->started);
    return true;
}

static void list_addresses(struct following *following, const struct sheet *sheet)
{
    for (size_t index = 0; index < sheet->rows->len; index++) {
        json_auto_t *row = sheet_row(sheet, index);
        const char *address = item_text(row, following->column);

        if (address && *address && g_hash_table_insert(following->values, g_strdup(address), NULL))
            g_ptr_array_add(following->addresses, g_strdup(address));
    }
}

/* NULL for a row that is dropped. One with no address, which `optional` has allowed, gets no values. */
static json_t *values_for(const struct following *following, const json_t *row, const json_t *required)
{
    const char *address = item_text(row, following->column), *name;
    json_t *field;

    if (address && *address)
        return json_loads(g_hash_table_lookup(following->values, address), 0, NULL);
    json_auto_t *values = json_array();
    json_object_foreach(json_object_get(following->follow, "fields"), name, field) {
        if (list_has_text(required, name))
            return NULL;
        json_array_append_new(values, json_null());
    }
    return json_incref(values);
}

static bool widen(const struct step *step, const struct following *following, struct sheet *sheet,
                  struct failure *failure)
{
    g_autoptr(GPtrArray) narrow = sheet->rows;
    const char *name;
    json_t *field;

    sheet->rows = g_ptr_array_new_with_free_func(free);
    g_hash_table_remove_all(sheet->keys);
    json_object_foreach(json_object_get(following->follow, "fields"), name, field)
        json_array_append_new(sheet->columns, json_string(name));
    for (size_t index = 0; index < narrow->len; index++) {
        json_auto_t *row = json_loads(narrow->pdata[index], 0, NULL);
        json_auto_t *values = values_for(following, row, json_object_get(step->params, "required"));

        sheet->dropped += !values;
        if (values && (json_array_extend(row, values) != 0 || !sheet_add(sheet, row, failure)))
            return false;
    }
    return true;
}

static bool check_names(const json_t *follow, const json_t *columns, struct failure *failure)
{
    const char *name;
    json_t *field;

    json_object_foreach(json_object_get(follow, "fields"), name, field)
        if (list_has_text(columns, name))
            return fail(failure, "invalid_value",
                        "the rows have a \"%s\" already\ngive the one in \"follow\" another name", name);
    return true;
}

static bool find_addresses(struct step *step, struct following *following, struct sheet *sheet,
                           struct failure *failure)
{
    if (!walk_pages(step, sheet, failure) || !check_names(following->follow, sheet->columns, failure) ||
        !find_column(sheet->columns, member_text(following->follow, "url"), "url", &following->column,
                     failure))
        return false;
    list_addresses(following, sheet);
    sheet->followed = following->addresses->len;
    following->rows = sheet->rows->len;
    following->base = g_strdup(step->errand.tab->url);
    following->started = clock_ms();
    return true;
}

bool walk_and_follow(struct step *step, struct sheet *sheet, struct failure *failure)
{
    const json_t *params = step->params, *follow = json_object_get(params, "follow");
    g_autoptr(GPtrArray) addresses = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free);
    struct following following = {follow, .addresses = addresses, .values = values};
    struct lanes lanes = {0, member_integer_or(follow, "parallel", step->stage->lane ? 1 : USUAL_TABS),
                          read_own_page, &following};
    auto_failure unheard = {0};

    /* A walk waits for one page at a time, which leaves the browser room to start tabs. */
    if (asks_for_walk(params))
        lanes_open_early(step, &lanes);
    bool found = find_addresses(step, &following, sheet, failure);
    g_autofree char *base G_GNUC_UNUSED = following.base;

    lanes.items = addresses->len;
    return lanes_run(step, &lanes, found ? failure : &unheard) && found &&
           widen(step, &following, sheet, failure);
}
