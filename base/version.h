/* The release, as `--version` and the reports name it. */
#pragma once

#define CALLSHEET_VERSION "0.1.0"
