#include "runner/playbook.h"

#include "actions/actions.h"
#include "actions/settings.h"
#include "runner/discovery.h"
#include "runner/given_vars.h"
#include "runner/keys.h"
#include "schema/reader.h"
#include "schema/resolve.h"

void playbook_free(struct playbook *playbook)
{
    g_free(playbook->folder);
    g_free(playbook->base_url);
    json_decref(playbook->literals);
    json_decref(playbook->vars);
    json_decref(playbook->settings);
    json_decref(playbook->passwords);
    diagnostics_free(playbook->obstacles);
    g_free(playbook);
}

void project_free(struct project *project)
{
    g_free(project->file);
    json_decref(project->server);
    g_free(project->server_url);
    tree_free(project->tree);
    g_free(project);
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

static struct project *project_of(struct suite *suite, const char *playbook_file,
                                  struct diagnostics *diagnostics)
{
    g_autofree char *file = discover_project_file(playbook_file);

    if (!file)
        return NULL;
    for (unsigned index = suite->projects->len; index > 0; index--) {
        struct project *known = suite->projects->pdata[index - 1];

        if (g_str_equal(known->file, file))
            return known;
    }
    struct project *project = g_new0(struct project, 1);

    /* Passing over callsheet.yml would run its playbooks without its policy and secrets. */
    if (g_str_has_suffix(file, PROJECT_FILE))
        project->tree = tree_read_file(file, diagnostics);
    else
        diagnose_whole(diagnostics, file, "settings are read only from " PROJECT_FILE "; rename this file");
    project->file = g_steal_pointer(&file);
    g_ptr_array_add(suite->projects, project);
    return project;
}

static void check_project_keys(struct loading *loading)
{
    const struct node *root = loading_enter(loading, LAYER_PROJECT);
    g_autoptr(GPtrArray) keys = project_keys();

    if (root && root->kind != NODE_MAPPING && root->kind != NODE_NOTHING)
        checker_report(&loading->checker, root->span,
                       PROJECT_FILE " holds keys with their values, such as `base_url`");
    check_keys(&loading->checker, keys, PROJECT_FILE, root);
}

/* A host that the project blocks, such as production, must not open up because a playbook names others. */
static void inherit_policy(json_t *policy, json_t *inherited)
{
    if (json_object_get(policy, "block"))
        json_array_extend(json_object_get(policy, "block"), json_object_get(inherited, "block"));
    json_object_update_missing(policy, inherited);
}

/* The keys of every environment are checked, and the values of the chosen one. */
static void choose_environment(struct loading *loading, const char *name)
{
    const struct node *all = node_member(loading_enter(loading, LAYER_PROJECT), environments_keys->name);
    g_autoptr(GPtrArray) keys = environment_keys();
    g_autoptr(GString) names = g_string_new(NULL);

    if (all)
        check_kind(&loading->checker, environments_keys, environments_keys->name, all, NODE_MAPPING);
    for (unsigned pair = 0; pair < node_pairs(all); pair++) {
        if (node_value(all, pair)->kind == NODE_NOTHING ||
            check_kind(&loading->checker, environments_keys, node_key(all, pair)->text, node_value(all, pair),
                       NODE_MAPPING))
            check_keys(&loading->checker, keys, "an environment", node_value(all, pair));
        g_string_append_printf(names, "%s%s", pair ? ", " : "", node_key(all, pair)->text);
    }
    if (name && node_member(all, name)) {
        loading->environment = *loading->trees[LAYER_PROJECT];
        loading->environment.root = (struct node *)node_member(all, name);
        loading->trees[LAYER_ENVIRONMENT] = &loading->environment;
    } else if (name) {
        diagnose_whole(
            loading->checker.diagnostics, loading->project ? loading->project->file : loading->file,
            "there is no environment `%s`\n%s%s", name,
            names->len ? "there is " : "they are listed under `environments` in " PROJECT_FILE, names->str);
    }
}

static void set_policy(struct loading *loading, const struct node *root, json_t *policy)
{
    json_t *source = compiled_source(loading->checker.source, node_member_key(root, "policy")->span);

    inherit_policy(policy, json_object_get(loading->policy, "params"));
    json_object_set_new(policy, "playbook", json_true());
    json_decref(loading->policy);
    loading->policy =
        json_pack("{s:s, s:O, s:o}", "command_type", "set_policy", "params", policy, "source", source);
}

static bool is_overridden(const struct loading *loading, enum layer layer, const char *key)
{
    bool is_above = false;

    for (enum layer above = layer + 1; above < LAYERS; above++)
        is_above |= loading->trees[above] && node_member(loading->trees[above]->root, key);
    return (is_above && !g_str_equal(key, "policy")) ||
           (loading->playbook->base_url && g_str_equal(key, "base_url"));
}

/* Tags and blocked domains add up; `browser` and the rest of a policy merge key by key. */
static void load_settings(struct loading *loading, enum layer layer)
{
    const struct node *root = loading_enter(loading, layer);
    struct checker *checker = &loading->checker;
    json_auto_t *values = json_object();

    for (const struct option *key = setting_keys; key->name; key++) {
        /* A value that is not used needs nothing from the environment. */
        checker->obstacles = is_overridden(loading, layer, key->name) ? NULL : loading->playbook->obstacles;
        check_member(checker, key, root, values);
    }
    checker->obstacles = loading->playbook->obstacles;
    check_member(checker, tag_keys, root, values);
    json_array_extend(loading->tags, json_object_get(values, "tags"));
    json_object_del(values, "tags");
    if (json_object_get(values, "policy"))
        set_policy(loading, root, json_object_get(values, "policy"));
    json_object_del(values, "policy");
    json_object_update_recursive(loading->playbook->settings, values);
    checker->has_base_url =
        checker->has_base_url || node_member(root, "base_url") || node_member(root, "server");
}

/* There is one server for a project, so the first playbook that can fill in its variables does. */
static void load_server(struct loading *loading)
{
    const struct node *chosen = loading_enter(loading, LAYER_ENVIRONMENT);
    const struct node *root = node_member(chosen, "server") ? chosen : loading_enter(loading, LAYER_PROJECT);
    struct checker *checker = &loading->checker;
    unsigned before = checker->mistakes;
    json_auto_t *values = json_object();
    auto_failure failure = {0};

    check_member(checker, server_keys, root, values);
    const json_t *server = json_object_get(values, "server");
    bool has_command = json_object_get(server, "command");
    if (server && checker->mistakes == before &&
        (has_command == !!json_object_get(server, "folder") ||
         has_command != !!json_object_get(server, "url")))
        checker_report(checker, node_member_key(root, "server")->span,
                       "`server` takes `folder`, or else `command` with `url`");
    if (json_object_size(values) == 0 || checker->mistakes > before || loading->project->server)
        return;
    g_autofree char *folder = g_path_get_dirname(loading->project->file);
    json_auto_t *resolved =
        resolve_options(&(struct resolver){checker->scope, folder}, server_keys, values, &failure);

    loading->project->server = json_incref(json_object_get(resolved, "server"));
    loading->project->server_is_idle = root != chosen && node_member(chosen, "base_url");
    if (!resolved)
        diagnose(checker->obstacles, checker->source, node_member_key(root, "server")->span, "%s",
                 failure.message);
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
    g_autoptr(GPtrArray) settings = options_of_list(setting_keys, IN_PLAYBOOK);

    check_project_keys(loading);
    choose_environment(loading, environment);
    load_variables(loading);
    hide_address_passwords(loading);
    load_server(loading);
    for (enum layer layer = 0; layer < LAYERS; layer++)
        load_settings(loading, layer);
    options_add_fallbacks(settings, loading->playbook->settings);
    loading->playbook->needs = crawl_needs(json_object_get(loading->playbook->settings, "crawl")) |
                               browser_needs(json_object_get(loading->playbook->settings, "browser")) |
                               (loading->policy ? NEED_GATE : 0);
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
    json_decref(loading.policy);
    uses_gather(suite->uses, tree);
    tree_free(tree);
}
