/* The extension's own files, which the program carries. */
#pragma once

#include "base/failure.h"

/* The release and a digest of the files, since a runner works only with the very extension that it writes. */
const char *bundle_version(void);

/* Into a folder that is new, empty, or has an earlier copy. */
bool bundle_write(const char *folder, int port, const char *key, struct failure *failure);
