#include "runner/playbook.h"

#include "actions/actions.h"
#include "actions/credentials.h"
#include "runner/given_vars.h"
#include "runner/keys.h"
#include "schema/reader.h"

void playbook_free(struct playbook *playbook)
{
    g_free(playbook->folder);
    g_free(playbook->base_url);
    json_decref(playbook->literals);
    json_decref(playbook->vars);
    json_decref(playbook->settings);
    json_decref(playbook->policy);
    json_decref(playbook->passwords);
    diagnostics_free(playbook->obstacles);
    g_free(playbook);
}

const struct node *loading_enter(struct loading *loading, enum layer layer)
{
    const struct tree *tree = loading->trees[layer];

    if (!tree)
        return NULL;
    loading->checker.source = tree->source;
    return tree->root;
}

const struct node *loading_find(const struct loading *loading, struct checker *checker, const char *key)
{
    for (enum layer layer = LAYERS; layer-- > 0;) {
        if (loading->trees[layer] && node_member(loading->trees[layer]->root, key)) {
            checker->source = loading->trees[layer]->source;
            return loading->trees[layer]->root;
        }
    }
    return NULL;
}

/* Addresses turn up in messages and reports whole, wherever they were written. */
static void hide_address_passwords(const struct loading *loading)
{
    const char *name;
    json_t *value;

    hide_address_password(loading->playbook->base_url);
    json_object_foreach(loading->playbook->literals, name, value)
        hide_address_password(json_string_value(value));
    for (enum layer layer = 0; layer < LAYERS; layer++)
        for (unsigned index = 0; loading->trees[layer] && index < loading->trees[layer]->nodes->len;
             index++) {
            const struct node *node = loading->trees[layer]->nodes->pdata[index];
            bool may_be_address = node->text && (strchr(node->text, '@') || strstr(node->text, "${env."));
            g_autofree char *filled = may_be_address ? checker_preview(&loading->checker, node->text) : NULL;

            hide_address_password(filled);
        }
}

static void load_layers(struct loading *loading, const char *environment, GPtrArray *plans)
{
    load_project(loading, environment);
    load_variables(loading);
    hide_address_passwords(loading);
    load_server(loading);
    load_settings(loading);
    if (loading->trees[LAYER_PLAYBOOK])
        load_tests(loading, plans);
}

static struct playbook *playbook_new(const char *file, json_t *given_vars, const char *base_url)
{
    struct playbook *playbook = g_new(struct playbook, 1);

    *playbook = (struct playbook){
        .folder = g_path_get_dirname(file),
        .base_url = g_strdup(base_url),
        .literals = json_copy(given_vars),
        .vars = json_array(),
        .settings = json_pack("{s:{}}", "browser"),
        .passwords = json_array(),
        .obstacles = diagnostics_new(),
    };
    return playbook;
}

void playbook_load(struct suite *suite, const char *file, json_t *given_vars,
                   const struct selection *selection, struct diagnostics *diagnostics)
{
    const char *base_url = selection->base_url;
    g_autoptr(GPtrArray) including = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = g_path_get_basename(file);
    bool is_project_file = g_str_equal(name, PROJECT_FILE);
    struct project *project = project_of(suite, file, diagnostics);
    struct tree *tree = is_project_file ? NULL : tree_read_file(file, diagnostics);
    struct playbook *playbook = playbook_new(file, given_vars, base_url);
    struct loading loading = {
        .suite = suite,
        .including = including,
        .file = file,
        .playbook = playbook,
        .project = project,
        .trees = {project ? project->tree : NULL, tree},
        .checker = {&language, IN_PLAYBOOK, .diagnostics = diagnostics, .obstacles = playbook->obstacles,
                    .scope = variables_new(NULL), .has_base_url = base_url != NULL,
                    .passwords = playbook->passwords, .include = include_playbook, .includer = &loading,
                    .files = suite->files},
        .tags = json_array(),
    };

    g_ptr_array_add(suite->playbooks, playbook);
    g_ptr_array_add(including, g_canonicalize_filename(file, NULL));
    /* With a layer unread, names that it defines would be reported as undefined. */
    if ((tree || is_project_file) && (!project || project->tree))
        load_layers(&loading, selection->environment, suite->plans);
    variables_free(loading.checker.scope);
    json_decref(loading.tags);
    uses_gather(suite->uses, tree);
    tree_free(tree);
}
