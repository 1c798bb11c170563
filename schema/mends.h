/* The usual ways in which a line trips YAML, each with the edit that would mend it. */
#pragma once

#include <stdbool.h>

struct tripped_line {
    const char *text;
    int trip;     /* the byte at which YAML stopped, or -1 if that was on a later line */
    int indent;   /* what the lines above suggest */
    bool in_flow; /* YAML stopped inside brackets */
};

/* In bytes of the line. The caller frees the replacement. */
struct edit {
    int start, end;
    char *replacement;
};

struct mend {
    /* Whether the line could have this mistake. Only parsing again shows that it has. */
    bool (*propose)(const struct tripped_line *line, struct edit *edit);
    const char *message;
    const char *hint;
};

/* The likeliest first. Ends with one that has no function. */
extern const struct mend mends[];

/* The text as a YAML value in quotes, for the caller to free. */
char *yaml_quoted(const char *text);
