/* Redacted results as plain text, for the terminal and for junit.xml. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Escape codes, or empty texts. */
struct palette {
    const char *passed, *failed, *warning, *strong, *faint, *reset;
};

extern const struct palette palette_none, palette_colours;

/*
 * One line that can neither steer a terminal nor break XML: what would do so gives way to a visible sign,
 * character for character. The caller frees it. NULL reads as "".
 */
char *printable(const char *text);

/* Appends `printable(text)` in one of the palette's styles. */
void append_styled(GString *lines, const struct palette *palette, const char *style, const char *text);

/* Appends a test's failure: place, message, source line, caret and advice. `picture` may be NULL. */
void append_failure(GString *lines, const struct palette *palette, const json_t *test, const char *picture);

/* Appends a line for each tolerated failure and each note of the test's steps. */
void append_notes(GString *lines, const struct palette *palette, const json_t *test);
