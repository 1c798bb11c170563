#include "store/database.h"

#include <errno.h>
#include <unistd.h>

#include "store/table.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)

struct connection {
    sqlite3 *database;
    const struct destination *destination;
    struct failure gave_up; /* why waiting for another program ended */
};

static int on_busy(void *context, int tries G_GNUC_UNUSED)
{
    struct connection *connection = context;

    return destination_wait(connection->destination, &connection->gave_up);
}

static bool execute(const struct connection *connection, const char *text, struct failure *failure)
{
    return sqlite3_exec(connection->database, text, NULL, NULL, NULL) == SQLITE_OK ||
           table_fail(connection->database, connection->destination->saving, failure);
}

static bool transact(struct connection *connection, struct changes *changes, struct failure *failure)
{
    sqlite3_busy_handler(connection->database, on_busy, connection);
    /* Readers are waited for once, here, and not each time that the cache spills. */
    if (execute(connection, "BEGIN EXCLUSIVE", failure) &&
        table_save(connection->database, connection->destination->saving, changes, failure) &&
        execute(connection, "COMMIT", failure))
        return true;
    if (connection->gave_up.code)
        failure_copy(failure, &connection->gave_up);
    /* After a failed write, SQLite leaves the journal for the next reader to play back. Be that reader. */
    sqlite3_busy_handler(connection->database, NULL, NULL);
    sqlite3_exec(connection->database, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_exec(connection->database, "PRAGMA schema_version", NULL, NULL, NULL);
    return false;
}

static bool write_image(FILE *output, void *context, struct failure *failure)
{
    const struct connection *connection = context;
    sqlite3_int64 size = 0;
    const unsigned char *image =
        sqlite3_serialize(connection->database, "main", &size, SQLITE_SERIALIZE_NOCOPY);

    return size <= 0 || fwrite(image, size, 1, output) == 1 ||
           destination_fail(connection->destination, errno, failure);
}

/* The journal of a database that was deleted would be played back into the new one, and ruin it. */
static void remove_stale_journals(const char *path)
{
    g_autofree char *journal = g_strconcat(path, "-journal", NULL), *log = g_strconcat(path, "-wal", NULL);

    unlink(journal);
    unlink(log);
}

/* A new database is built in memory, so that a run which fails leaves no empty file. */
bool database_save(const struct destination *destination, struct changes *changes, struct failure *failure)
{
    g_autoptr(sqlite3) database = NULL;
    int opened = destination->exists
                     ? sqlite3_open_v2(destination->path, &database, SQLITE_OPEN_READWRITE, NULL)
                     : sqlite3_open_v2("draft", &database, SQLITE_OPEN_READWRITE, "memdb");
    struct connection connection = {database, destination};

    if (opened != SQLITE_OK)
        return table_fail(database, destination->saving, failure);

    bool saved = transact(&connection, changes, failure);

    failure_clear(&connection.gave_up);
    if (!saved || destination->exists)
        return saved;
    remove_stale_journals(destination->path);
    return destination_replace(destination, write_image, &connection, failure);
}
