/* What a robots.txt allows, by RFC 9309. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define ROBOTS_NAME "callsheet"

/* The rules for ROBOTS_NAME, or else those for everyone. */
GPtrArray *robots_rules(const char *text, size_t length);

/* `path` has its query. Gives the pattern that forbids it, borrowed from the rules, or NULL. */
const char *robots_forbids(const GPtrArray *rules, const char *path);
