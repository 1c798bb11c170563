/* Puts a step's rows into its table of an SQLite database, inside the caller's transaction. */
#pragma once

#include <sqlite3.h>

#include "store/changes.h"

bool table_save(sqlite3 *database, const struct saving_rows *saving, struct changes *changes,
                struct failure *failure);

/* Words the database's latest error. Returns false. */
bool table_fail(sqlite3 *database, const struct saving_rows *saving, struct failure *failure);
