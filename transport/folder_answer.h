/* Decides what the folder server answers to one HTTP/1 request. It knows nothing of connections. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* An answer owns its members. */
struct folder_answer {
    GString *text; /* the head, and the whole of a body that is no file */
    FILE *file;    /* the body, or NULL */
    size_t file_bytes;
    bool closes; /* no further request can be read from this connection */
};

/* `root` is a real path that ends with a slash. `head` is the request up to its empty line. */
struct folder_answer folder_answer_for(const char *root, const char *head);
void folder_answer_clear(struct folder_answer *answer);
