/* `.env` files: NAME=value lines, with `export`, quotes and comments as people write them. */
#pragma once

#include <jansson.h>

/* A new object of names and values. Other programs share such files, so other lines are passed over. */
json_t *dotenv_parse(const char *text);
