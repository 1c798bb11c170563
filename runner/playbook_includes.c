/* The steps of one playbook inside another, for `run` and `login`. */
#include "base/json.h"
#include "runner/keys.h"
#include "runner/playbook.h"
#include "schema/reader.h"
#include "schema/suggest.h"

/* Files that each include the next one twice would otherwise never be done. */
#define MOST_INCLUDES 100000

static const struct option *const vars_key = &variable_keys[1];

/* From the folder of the file that names it, and as short as it was named. */
static char *path_beside(const char *file, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(file);

    return g_path_is_absolute(name) || g_str_equal(folder, ".") ? g_strdup(name)
                                                                : g_build_filename(folder, name, NULL);
}

static const struct tree *tree_of(struct loading *loading, const char *path)
{
    GHashTable *included = loading->suite->included;

    if (!g_hash_table_contains(included, path))
        g_hash_table_insert(included, g_strdup(path), tree_read_file(path, loading->checker.diagnostics));
    return g_hash_table_lookup(included, path);
}

static bool is_includable(struct checker *checker, const struct node *name, const char *path,
                          const char *whole)
{
    struct loading *loading = checker->includer;

    if (strstr(name->text, "${"))
        checker_report(checker, name->span,
                       "a playbook's name is needed before any variable has a value, so it cannot hold ${}");
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        diagnostic_hint(checker_report(checker, name->span, "there is no playbook %s", path),
                        "paths start from the folder of the file that names them");
    else if (g_ptr_array_find_with_equal_func(loading->including, whole, g_str_equal, NULL) ||
             loading->including->len >= DEPTH_LIMIT)
        diagnostic_hint(checker_report(checker, name->span, "%s would run itself for ever", path),
                        "it is already running here, by way of %s", checker->source->file);
    else if (++loading->includes > MOST_INCLUDES)
        checker_report(checker, name->span,
                       "this playbook includes others more than %d times, which is the limit", MOST_INCLUDES);
    else
        return true;
    return false;
}

/* Its settings give way to those of the playbook that runs it. What would change what is done is refused. */
static void check_outline(struct checker *checker, const struct node *root)
{
    static const char *const barred[] = {"tests", "data", "before", "after", "policy"};
    const struct loading *loading = checker->includer;
    g_autoptr(GPtrArray) keys = playbook_keys();

    if (check_keys(checker, keys, "a playbook", root) && !node_member(root, "steps") &&
        !node_member(root, "tests"))
        checker_report(checker, (struct span){root->span.start, root->span.start},
                       "a playbook that another runs needs `steps`");
    for (size_t index = 0; index < G_N_ELEMENTS(barred) - (loading->playbook->policy != NULL); index++)
        if (node_member(root, barred[index]))
            diagnostic_hint(
                checker_report(checker, node_member_key(root, barred[index])->span,
                               "`%s` would not hold, because %s runs only the steps of this playbook",
                               barred[index], loading->file),
                "move it there");
}

/* Its own `vars` give the names that nothing else has. */
static json_t *check_defaults(struct checker *checker, const struct node *vars)
{
    json_t *defaults = json_object();

    for (unsigned pair = 0; pair < node_pairs(vars); pair++) {
        const char *name = node_key(vars, pair)->text;
        auto_failure unknown = {0};
        json_auto_t *known = variables_get(checker->scope, name, &unknown);

        if (known)
            continue;
        json_object_set_new(defaults, name,
                            check_value(checker, vars_key->each, name, node_value(vars, pair)));
        variables_bind(checker->scope, name, json_null());
    }
    return defaults;
}

/* With a slip in a name, the playbook's own value would be used unnoticed. */
static void check_given_names(struct checker *checker, const struct node *file, const struct tree *tree,
                              json_t *given)
{
    const struct node *own = node_member(tree->root, "vars");
    g_autofree char *text = source_text(tree->source, (struct span){0, tree->source->length});
    const char *name;
    json_t *value;

    json_object_foreach(given, name, value) {
        struct suggestion suggestion = {name};

        for (unsigned pair = 0; pair < node_pairs(own); pair++)
            if (!json_object_get(given, node_key(own, pair)->text))
                suggestion_offer(&suggestion, node_key(own, pair)->text);
        if (suggestion.best && !strstr(text, name))
            diagnostic_hint(checker_report(checker, file->span, "%s has no use for `%s`", file->text, name),
                            "did you mean `%s`?", suggestion.best);
    }
}

static void check_included(struct checker *checker, const struct tree *tree, json_t *params)
{
    struct variables *outer = checker->scope;
    struct source *source = checker->source;
    const char *name;
    json_t *value;

    load_included_secrets(checker->includer, tree);
    checker->source = tree->source;
    checker->scope = variables_new(outer);
    json_object_foreach(json_object_get(params, "vars"), name, value)
        variables_bind(checker->scope, name, json_null());
    check_outline(checker, tree->root);
    if (node_member(tree->root, "vars"))
        json_object_set_new(params, "defaults", check_defaults(checker, node_member(tree->root, "vars")));
    check_member(checker, &body_keys[0], tree->root, params);
    variables_free(checker->scope);
    checker->scope = outer;
    checker->source = source;
}

void include_playbook(struct checker *checker, const struct node *file, json_t *params)
{
    struct loading *loading = checker->includer;
    g_autofree char *path = path_beside(checker->source->file, file->text),
                    *whole = g_canonicalize_filename(path, NULL);
    const struct tree *tree = is_includable(checker, file, path, whole) ? tree_of(loading, path) : NULL;

    if (!tree) {
        checker->mistakes++;
        return;
    }
    check_given_names(checker, file, tree, json_object_get(params, "vars"));
    g_ptr_array_add(loading->including, g_steal_pointer(&whole));
    check_included(checker, tree, params);
    g_ptr_array_remove_index(loading->including, loading->including->len - 1);
}
