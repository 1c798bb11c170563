/* What the fuzz targets share. A target is a fuzz_NAME.c that defines fuzz(). */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Tries one input, which a NUL follows, and may change it. The model's lock is held. */
void fuzz(char *input, size_t length);

/* Declares the function that is called in place of `real`, in a target that fuzz.mk links with --wrap. */
#define STAND_IN(name, real) __typeof__(real) name __asm__("__wrap_" #real)
#define ORIGINAL(name, real) __typeof__(real) name __asm__("__real_" #real)

/* A folder of this process's own. Its path is absolute. */
const char *fuzz_folder(void);

/* Writes a file there. Returns its path, to be freed. */
char *fuzz_file(const char *name, const char *bytes, size_t length);

/* Whether `callsheet check` finds no mistake in a playbook, whose tests are then prepared as for a run. */
bool passes_check(char *path);
