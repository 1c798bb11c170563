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

/* Appends one of a test's failures: place, message, source line, caret and advice. `picture` may be NULL. */
void append_failure(GString *lines, const struct palette *palette, const json_t *test, const json_t *failure,
                    const char *picture);

/* Appends what the test's steps printed, and a line for each tolerated failure and each note. */
void append_notes(GString *lines, const struct palette *palette, const json_t *test);

/* Appends a line for each failure of the test's earlier tries. */
void append_earlier_tries(GString *lines, const struct palette *palette, const json_t *test);
