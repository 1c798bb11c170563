/* Keeping a password out of a diagnostic where the step is too broken to say what is typed where. */
#pragma once

#include "base/source.h"

/* Covers a value if what stands before it, on its line or the one above, reads like a password's field. */
void cover_likely_password(struct source *source, struct span value);

/* Covers what follows a password's name within a text, as in `Password hunter7`. */
void cover_after_password_name(struct source *source, struct span text);

/* As cover_likely_password, for all that follows the first colon of a line. */
void cover_likely_password_line(struct source *source, struct span line);

/* The same, only where the line's own key reads like a password. */
void cover_named_password_line(struct source *source, struct span line);

/* Whether the span, or what leads up to it from the line above, reads like a password's name. */
bool mentions_password(const struct source *source, struct span span);
