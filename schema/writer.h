/* A playbook as YAML that looks as if a person had written it. */
#pragma once

#include <jansson.h>

/*
 * The text, for the caller to free. Keys keep their order, a null is a key with no value, and quotes stand
 * only where YAML needs them. `${` is left as it is, so a caller that means it literally writes `$${`.
 */
char *playbook_text(const json_t *playbook);

/* `option: value` as a line to paste, without its end, for the caller to free. The value is meant literally.
 */
char *option_line(const char *option, const char *value);
