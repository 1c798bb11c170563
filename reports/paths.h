/* Every place where a test's results name a picture or a file. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* The path is the member `key` of `holder`, which the visitor may change or remove. */
typedef void path_visitor(json_t *holder, const char *key, bool is_picture, void *data);

/* Visits the last try and then the earlier ones. The pictures of --trace are left to `each_frame`. */
void each_path(json_t *test, path_visitor *visit, void *data);
void each_frame(json_t *test, path_visitor *visit, void *data);
