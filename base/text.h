/* Wording and judgements of text that several folders share. Returned text is the caller's to free. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\uFEFF"

/* "350ms", "2s", "1.5s", "2m 5s". */
char *duration_text(int64_t milliseconds);

/* At most `characters`, then "…". Redaction knows that mark, and hides a secret that it has cut. */
char *text_shortened(const char *text, long characters);

/* The same with spaces for its line breaks, to be quoted in a message. */
char *text_on_one_line(const char *text, long characters);

char *text_first_line(const char *text);

/* With `${` escaped, so that a playbook fills nothing in. */
char *text_as_literal(const char *text);

/* How many bytes at its start are such a mark. */
size_t byte_order_mark_length(const char *text);

/* Whether a field of this name takes a password, a PIN or the like. */
bool reads_like_password(const char *label);

/* Without what a reader cannot see or does not type: runs of white space, curly quotes, Unicode forms. */
char *text_plain(const char *text);

/* Whether a header of this name holds a token, a key or a cookie. */
bool reads_like_credential(const char *header);

/* Whether `part` is in `text`, in any case and Unicode form. */
bool text_mentions(const char *text, const char *part);
