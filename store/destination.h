/*
 * The file that rows go to: the turn to change it, and its replacement in one step. Call all of this without
 * the model's lock.
 */
#pragma once

#include <stdio.h>
#include <sys/stat.h>

#include "store/store.h"

struct destination {
    const struct saving_rows *saving;
    char *path; /* with symbolic links followed */
    int folder; /* holds the lock */
    bool exists;
    struct stat status;
};

typedef bool content_writer(FILE *output, void *context, struct failure *failure);

/* Waits until no other run is saving in the file's folder. Close it even if this fails. */
bool destination_open(struct destination *destination, const struct saving_rows *saving,
                      struct failure *failure);
void destination_close(struct destination *destination);

/* Sleeps a moment before another try at a lock. Fails at the deadline, or on cancellation. */
bool destination_wait(const struct destination *destination, struct failure *failure);

/* The file becomes what `write_content` wrote, or stays as it was. Errors of `output` are noticed here. */
bool destination_replace(const struct destination *destination, content_writer *write_content, void *context,
                         struct failure *failure);

/* Returns false. */
bool destination_fail(const struct destination *destination, int error, struct failure *failure);
