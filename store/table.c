#include "store/table.h"

#include "base/json.h"
#include "store/values.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

struct table {
    sqlite3 *database;
    const struct saving_rows *saving;
    struct changes *changes;
    const char *name; /* quoted */
    json_t *columns;  /* those that it had, spelt as the step spells them; none if there was no table */
    struct failure *failure;
};

static const char *mend_for(int code)
{
    switch (code) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return "see that the disk has room, and run again; the file is as it was";
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        return "move the file away to start a new one, or change `save_as`";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return "see that the file and its folder can be written, or change `save_as`";
    default:
        return "change the table to fit the rows, or give the step another name to start a new table";
    }
}

bool table_fail(sqlite3 *database, const struct saving_rows *saving, struct failure *failure)
{
    int code = sqlite3_errcode(database);

    return fail(failure, code == SQLITE_NOTADB || code == SQLITE_CORRUPT ? "unreadable_file" : "output_error",
                "cannot save the table \"%s\" in %s: %s\n%s", saving->table, saving->path,
                sqlite3_errmsg(database), mend_for(code));
}

static bool check(const struct table *table, int result)
{
    return result == SQLITE_OK || result == SQLITE_DONE ||
           table_fail(table->database, table->saving, table->failure);
}

static char *quoted(const char *name)
{
    g_autoptr(GString) text = g_string_new(name);

    g_string_replace(text, "\"", "\"\"", 0);
    return g_strconcat("\"", text->str, "\"", NULL);
}

/* Takes the text. */
static sqlite3_stmt *prepare(const struct table *table, char *text)
{
    sqlite3_stmt *statement = NULL;

    check(table, sqlite3_prepare_v2(table->database, text, -1, &statement, NULL));
    g_free(text);
    return statement;
}

/* Takes the text. */
static bool execute(const struct table *table, char *text)
{
    g_autoptr(sqlite3_stmt) statement = prepare(table, text);

    return statement && check(table, sqlite3_step(statement));
}

/* The first in the list that SQLite takes for the same name, or NULL. */
static const char *find_name(const json_t *names, const char *name)
{
    for (size_t index = 0; index < json_array_size(names); index++)
        if (g_ascii_strcasecmp(item_text(names, index), name) == 0)
            return item_text(names, index);
    return NULL;
}

static bool check_names(const struct table *table)
{
    const json_t *columns = table->saving->columns;

    for (size_t index = 0; index < json_array_size(columns); index++) {
        const char *name = item_text(columns, index), *first = find_name(columns, name);

        if (first != name)
            return fail(table->failure, "output_error",
                        "cannot save %s: to SQLite, \"%s\" and \"%s\" are the same column\n"
                        "rename one of them, or save as .csv or .json",
                        table->saving->path, first, name);
    }
    return true;
}

/* A row's number has three names, and a column may have taken any of them. */
static const char *row_number(const struct table *table)
{
    static const char *const names[] = {"rowid", "oid"};

    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        if (!find_name(table->columns, names[index]) && !find_name(table->saving->columns, names[index]))
            return names[index];
    return "_rowid_";
}

/* The step's columns, or a placeholder for each, with commas between. */
static char *list_columns(const struct table *table, const char *placeholder)
{
    GString *list = g_string_new(NULL);

    for (size_t index = 0; index < json_array_size(table->saving->columns); index++) {
        g_autofree char *name = quoted(item_text(table->saving->columns, index));

        g_string_append_printf(list, "%s%s", index ? ", " : "", placeholder ?: name);
    }
    return g_string_free(list, false);
}

static bool read_columns(const struct table *table)
{
    g_autoptr(sqlite3_stmt) query = prepare(table, g_strdup_printf("PRAGMA table_info(%s)", table->name));
    int result;

    if (!query)
        return false;
    while ((result = sqlite3_step(query)) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(query, 1);

        json_array_append_new(table->columns, json_text(find_name(table->saving->columns, name) ?: name));
    }
    return check(table, result);
}

static json_t *read_value(sqlite3_stmt *query, int column)
{
    switch (sqlite3_column_type(query, column)) {
    case SQLITE_NULL:
        return json_null();
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(query, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(query, column)) ?: json_null();
    default:
        return json_text((const char *)sqlite3_column_text(query, column) ?: "");
    }
}

static json_t *read_values(const struct table *table, sqlite3_stmt *query)
{
    json_t *values = json_object();

    for (int column = 1; column < sqlite3_column_count(query); column++) {
        const char *name = find_name(table->saving->columns, sqlite3_column_name(query, column));

        if (name)
            json_object_set_new(values, name, read_value(query, column));
    }
    return values;
}

static bool survey(const struct table *table)
{
    if (!json_array_size(table->columns))
        return true;

    g_autoptr(sqlite3_stmt) query =
        prepare(table, g_strdup_printf("SELECT %s, * FROM %s ORDER BY 1", row_number(table), table->name));
    int result;

    if (!query)
        return false;
    changes_note_file(table->changes);
    while ((result = sqlite3_step(query)) == SQLITE_ROW) {
        json_auto_t *values = read_values(table, query);

        if (!changes_note_row(table->changes, sqlite3_column_int64(query, 0), values, table->failure))
            return false;
    }
    return check(table, result);
}

/* Columns have no declared type, so SQLite converts nothing: 7 stays a number, and "007" text. */
static bool create(const struct table *table)
{
    g_autofree char *columns = list_columns(table, NULL);

    return execute(table, g_strdup_printf("CREATE TABLE %s (%s)", table->name, columns));
}

static bool add_columns(const struct table *table)
{
    for (size_t index = 0; index < json_array_size(table->saving->columns); index++) {
        const char *column = item_text(table->saving->columns, index);
        g_autofree char *name = quoted(column);

        if (!find_name(table->columns, column) &&
            !execute(table, g_strdup_printf("ALTER TABLE %s ADD COLUMN %s", table->name, name)))
            return false;
    }
    return true;
}

static bool has_other_columns(const struct table *table)
{
    for (size_t index = 0; index < json_array_size(table->columns); index++)
        if (!find_name(table->saving->columns, item_text(table->columns, index)))
            return true;
    return false;
}

/* Dropping a table drops its indexes and triggers, so it is emptied instead where that will do. */
static bool make_ready(const struct table *table)
{
    if (!json_array_size(table->columns))
        return create(table);
    if (table->saving->mode != SAVE_REPLACE)
        return add_columns(table);
    if (has_other_columns(table))
        return execute(table, g_strdup_printf("DROP TABLE %s", table->name)) && create(table);
    return execute(table, g_strdup_printf("DELETE FROM %s", table->name)) && add_columns(table);
}

static int bind_value(sqlite3_stmt *statement, int place, const json_t *value)
{
    if (json_is_null(value))
        return sqlite3_bind_null(statement, place);
    if (json_is_integer(value))
        return sqlite3_bind_int64(statement, place, json_integer_value(value));
    if (json_is_real(value))
        return sqlite3_bind_double(statement, place, json_real_value(value));

    GString *text = g_string_new(NULL);

    append_cell_text(text, value);
    return sqlite3_bind_text(statement, place, g_string_free(text, false), -1, g_free);
}

static bool write_row(const struct table *table, sqlite3_stmt *statement, size_t index)
{
    const json_t *columns = table->saving->columns;
    json_auto_t *values = row_values(table->saving, index);

    for (size_t column = 0; column < json_array_size(columns); column++)
        if (!check(table,
                   bind_value(statement, column + 1, json_object_get(values, item_text(columns, column)))))
            return false;
    return check(table, sqlite3_step(statement)) && check(table, sqlite3_reset(statement));
}

static bool update_rows(const struct table *table)
{
    g_autofree char *columns = list_columns(table, NULL), *places = list_columns(table, "?");
    g_autoptr(sqlite3_stmt) update =
        prepare(table, g_strdup_printf("UPDATE %s SET (%s) = (%s) WHERE %s = ?", table->name, columns, places,
                                       row_number(table)));
    bool is_well = update != NULL;
    int64_t position;

    for (size_t index = 0; is_well && index < table->saving->rows->len; index++)
        if (changes_find_position(table->changes, index, &position))
            is_well =
                check(table, sqlite3_bind_int64(update, sqlite3_bind_parameter_count(update), position)) &&
                write_row(table, update, index);
    return is_well;
}

static bool insert_rows(const struct table *table)
{
    g_autofree char *columns = list_columns(table, NULL), *places = list_columns(table, "?");
    g_autoptr(sqlite3_stmt) insert =
        prepare(table, g_strdup_printf("INSERT INTO %s (%s) VALUES (%s)", table->name, columns, places));
    bool is_well = insert != NULL;

    for (size_t index = 0; is_well && index < table->saving->rows->len; index++)
        if (changes_is_addition(table->changes, index))
            is_well = write_row(table, insert, index);
    return is_well;
}

bool table_save(sqlite3 *database, const struct saving_rows *saving, struct changes *changes,
                struct failure *failure)
{
    g_autofree char *name = quoted(saving->table);
    json_auto_t *columns = json_array();
    const struct table table = {database, saving, changes, name, columns, failure};

    if (!check_names(&table) || !read_columns(&table) || !survey(&table) ||
        !changes_check_columns(changes, table.columns, failure) || !changes_check_share(changes, failure))
        return false;
    /* A page's table that was not there has no columns to name, and SQLite has no table without any. */
    if (!json_array_size(saving->columns))
        return saving->mode != SAVE_REPLACE || !json_array_size(columns) ||
               execute(&table, g_strdup_printf("DELETE FROM %s", name));
    return make_ready(&table) && update_rows(&table) && insert_rows(&table);
}
