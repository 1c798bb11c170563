/* Keeping a message small while it is still arriving. */
#pragma once

#include <glib.h>

/* Well over what a report shows. */
#define KEPT_TEXT_BYTES 8192
/* The browser is asked to leave a larger one out. */
#define LARGEST_REQUEST_BODY (32 * 1024 * 1024)

/* Cuts each string to about `most` bytes. The JSON may break off anywhere, and is valid once its rest is
 * added. */
void shorten_json_texts(GString *json, size_t most);

/* Takes whole items out of the list that `lead` opens, after those that fill `most` bytes. The last stays. */
void shorten_json_list(GString *json, const char *lead, size_t most);

/* As shorten_json_texts, but only for the strings of members that begin with `lead`, such as this. */
void shorten_json_member(GString *json, const char *lead);
#define DATA_URL_LEAD "\"url\":\"data:"
