/* Keeping a message small while it is still arriving. */
#pragma once

#include <glib.h>

/* Of a line that a page has logged: well over what a report shows. */
#define KEPT_TEXT_BYTES 8192

/* Cuts each string to about `most` bytes. The JSON may break off anywhere, and is valid once its rest is
 * added. */
void shorten_json_texts(GString *json, size_t most);
