/* The callsheet.yaml above a playbook: its keys, its environments and its server. */
#include "base/json.h"
#include "runner/discovery.h"
#include "runner/keys.h"
#include "runner/playbook.h"
#include "schema/reader.h"
#include "schema/resolve.h"

void project_free(struct project *project)
{
    g_free(project->file);
    json_decref(project->server);
    g_free(project->server_url);
    tree_free(project->tree);
    g_free(project);
}

struct project *project_of(struct suite *suite, const char *playbook_file, struct diagnostics *diagnostics)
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

void load_project(struct loading *loading, const char *environment)
{
    check_project_keys(loading);
    choose_environment(loading, environment);
}

/* There is one server for a project, so the first playbook that can fill in its variables does. */
void load_server(struct loading *loading)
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
