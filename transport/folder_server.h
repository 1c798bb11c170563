/* Serves a folder's files over HTTP on loopback, for `server: {folder}`. It needs transport/loop.h running.
 */
#pragma once

#include "base/failure.h"

/* Serves until the loop stops. Returns the address, with no final slash, to be freed, or NULL. */
char *folder_server_start(const char *folder, struct failure *failure);
