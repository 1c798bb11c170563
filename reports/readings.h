/* What the text at one place may stand for, once URL, JSON, YAML or HTML escapes are undone. */
#pragma once

#include <glib.h>

/* Stands for the "…" with which text was cut, or for an escape that runs into it. It ends at the mark. */
#define READING_CUT ((gunichar)0x110000)

struct reading {
    gunichar character;
    const char *end;
};

struct readings {
    unsigned count;
    struct reading items[24];
};

/*
 * Every reading of the text from `at`, which is before `end`, the literal one first. There are several
 * because nothing tells how often text was encoded: "%2520" may begin with "%", or be a space.
 */
void readings_at(const char *at, const char *end, struct readings *readings);

/* The character at `at` as it stands. A byte that is not UTF-8 reads as Latin-1. */
struct reading literal_reading(const char *at, const char *end);

/* Whether a byte may begin a reading other than the literal one. */
gboolean begins_escape(gunichar character);
