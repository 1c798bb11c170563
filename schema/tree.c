#include "schema/tree.h"

#include "schema/scalar.h"

static void node_free(void *data)
{
    struct node *node = data;

    g_free(node->text);
    if (node->children)
        g_ptr_array_unref(node->children);
    g_free(node);
}

struct tree *tree_new(struct source *source)
{
    struct tree *tree = g_new0(struct tree, 1);

    tree->source = source;
    tree->nodes = g_ptr_array_new_with_free_func(node_free);
    return tree;
}

void tree_free(struct tree *tree)
{
    if (tree)
        g_ptr_array_unref(tree->nodes);
    g_free(tree);
}

struct node *tree_add(struct tree *tree, enum node_kind kind, struct span span, char *text)
{
    struct node *node = g_new0(struct node, 1);

    node->kind = kind;
    node->span = span;
    node->text = text;
    node->children = text ? NULL : g_ptr_array_new();
    g_ptr_array_add(tree->nodes, node);
    return node;
}

static struct node *add_json(struct tree *tree, json_t *value)
{
    const struct span nowhere = {0};
    char *text = json_is_null(value) ? g_strdup("") : scalar_text(value);
    enum node_kind kind = json_is_object(value)  ? NODE_MAPPING
                          : json_is_array(value) ? NODE_LIST
                          : json_is_null(value)  ? NODE_NOTHING
                                                 : NODE_TEXT;
    struct node *node = tree_add(tree, kind, nowhere, text);
    const char *name;
    size_t index;
    json_t *child;

    node->json = value;
    json_array_foreach(value, index, child)
        g_ptr_array_add(node->children, add_json(tree, child));
    json_object_foreach(value, name, child) {
        if (json_is_null(child))
            continue;
        g_ptr_array_add(node->children, tree_add(tree, NODE_TEXT, nowhere, g_strdup(name)));
        g_ptr_array_add(node->children, add_json(tree, child));
    }
    return node;
}

struct tree *tree_from_json(json_t *value)
{
    struct tree *tree = tree_new(NULL);

    tree->root = add_json(tree, value);
    return tree;
}

unsigned node_pairs(const struct node *node)
{
    return node && node->kind == NODE_MAPPING ? node->children->len / 2 : 0;
}

const struct node *node_key(const struct node *mapping, unsigned pair)
{
    return mapping->children->pdata[2 * pair];
}

const struct node *node_value(const struct node *mapping, unsigned pair)
{
    return mapping->children->pdata[2 * pair + 1];
}

static int find_pair(const struct node *node, const char *name)
{
    for (unsigned pair = 0; pair < node_pairs(node); pair++)
        if (g_str_equal(node_key(node, pair)->text, name))
            return pair;
    return -1;
}

const struct node *node_member(const struct node *node, const char *name)
{
    int pair = find_pair(node, name);

    return pair < 0 ? NULL : node_value(node, pair);
}

const struct node *node_member_key(const struct node *node, const char *name)
{
    int pair = find_pair(node, name);

    return pair < 0 ? NULL : node_key(node, pair);
}

unsigned node_items(const struct node *node)
{
    return node->kind == NODE_LIST ? node->children->len : 1;
}

const struct node *node_item(const struct node *node, unsigned index)
{
    return node->kind == NODE_LIST ? node->children->pdata[index] : node;
}
