/* The rows that a test has appended to files, so that another try does not append them again. */
#pragma once

#include <glib.h>

struct appended {
    GArray *marks;         /* of the rows of the running try, in order */
    GHashTable *abandoned; /* how many of each mark the failed tries have left in the files */
};

struct appended appended_new(void);
void appended_clear(struct appended *appended);

/* Those of `rows` that no failed try has left at `place`, as a new list that borrows them. */
GPtrArray *appended_lacking(const struct appended *appended, const char *place, const GPtrArray *rows);

/* All of `rows` are at `place` now. */
void appended_note(struct appended *appended, const char *place, const GPtrArray *rows);

/* A try has failed, which began when there were so many marks. */
void appended_abandon(struct appended *appended, unsigned since);
