#include "schema/data_formats.h"
#include "schema/reader.h"

static json_t *value_of(const struct node *node)
{
    if (node->kind == NODE_TEXT || node->kind == NODE_NOTHING)
        return json_string(node->text);
    json_t *value = node->kind == NODE_LIST ? json_array() : json_object();

    for (unsigned index = 0; node->kind == NODE_LIST && index < node_items(node); index++)
        json_array_append_new(value, value_of(node_item(node, index)));
    for (unsigned pair = 0; pair < node_pairs(node); pair++)
        json_object_set_new(value, node_key(node, pair)->text, value_of(node_value(node, pair)));
    return value;
}

/* Without the excerpt and the mended line, which a playbook's mistakes show. */
static json_t *refuse(const struct data_file *file, const struct diagnostic *mistake)
{
    g_autofree char *hint = g_strdup(mistake->hint);

    if (hint && g_str_has_suffix(hint, ":"))
        hint[strlen(hint) - 1] = '\0';
    return data_refuse(file, source_place(mistake->source, mistake->span).line, hint, "%s", mistake->message);
}

static json_t *items_of(const struct data_file *file, const struct tree *tree)
{
    if (tree->root->kind == NODE_NOTHING)
        return json_array();
    if (tree->root->kind != NODE_LIST)
        return data_refuse(file, source_place(tree->source, tree->root->span).line,
                           "begin each row with a dash and a space, with no key above the rows",
                           "this file has to be a list");
    return value_of(tree->root);
}

json_t *data_from_yaml(const struct data_file *file)
{
    struct diagnostics *diagnostics = diagnostics_new();
    struct source *source = source_new(file->path, file->text);
    struct tree *tree = tree_read(source, diagnostics);
    const struct diagnostic *mistake = diagnostics_first(diagnostics);
    json_t *items = mistake ? refuse(file, mistake) : items_of(file, tree);

    tree_free(tree);
    diagnostics_free(diagnostics);
    source_free(source);
    return items;
}
