/* Saving to an SQLite file, in one transaction. */
#pragma once

#include "store/changes.h"
#include "store/destination.h"

bool database_save(const struct destination *destination, struct changes *changes, struct failure *failure);
