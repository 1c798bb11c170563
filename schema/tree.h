/* Written values as a tree of texts with their positions. A tree owns its nodes, which aliases share. */
#pragma once

#include "base/source.h"

#define DEPTH_LIMIT 64
#define NODE_LIMIT 1000000

enum node_kind {
    NODE_NOTHING, /* as after `key:`; its text is "" */
    NODE_TEXT,
    NODE_LIST,
    NODE_MAPPING,
};

struct node {
    enum node_kind kind;
    struct span span;
    char *text;
    GPtrArray *children; /* a list's items, or a mapping's keys and values in turn; keys are distinct texts */
    bool before_comment;
    bool unquoted;
    json_t *json; /* borrowed: the value that a node of an `exec` line stands for */
};

struct tree {
    struct source *source; /* NULL for an `exec` line */
    struct node *root;
    GPtrArray *nodes;
};

struct tree *tree_new(struct source *source);
void tree_free(struct tree *tree);

/* Takes the text, which lists and mappings do not have. */
struct node *tree_add(struct tree *tree, enum node_kind kind, struct span span, char *text);

/* Borrows the value. Numbers and booleans become their text; a member that is null is left out. */
struct tree *tree_from_json(json_t *value);

/* A mapping's pairs. Any other node, and NULL, has none. */
unsigned node_pairs(const struct node *node);
const struct node *node_key(const struct node *mapping, unsigned pair);
const struct node *node_value(const struct node *mapping, unsigned pair);

/* NULL if there is no such key. */
const struct node *node_member(const struct node *node, const char *name);
const struct node *node_member_key(const struct node *node, const char *name);

/* A list's items, where any other node counts as a list of itself. */
unsigned node_items(const struct node *node);
const struct node *node_item(const struct node *node, unsigned index);
