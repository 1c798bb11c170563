/* The syntax of ${} in a text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum piece_kind {
    PIECE_LITERAL,
    PIECE_REFERENCE, /* its text is what stands between the braces */
    PIECE_UNCLOSED,  /* a ${ with no } */
};

struct piece {
    enum piece_kind kind;
    const char *text;
    size_t length;
};

/* Reads the next piece and moves `*text` past it. False at the end. */
bool template_next(const char **text, struct piece *piece);

/* A reference's name and path without the spaces around it, for the caller to free. */
char *piece_reference(const struct piece *piece);

/* If the whole text is one ${}, its reference, for the caller to free; else NULL. */
char *template_lone_reference(const char *text);
