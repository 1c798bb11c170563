/* What one try of a test starts with. */
#include "actions/actions.h"
#include "base/json.h"
#include "browser/policy.h"
#include "reports/secrets.h"
#include "runner/keys.h"
#include "runner/playbook.h"
#include "schema/resolve.h"

struct plan *plan_copy(const struct plan *plan)
{
    struct plan *copy = g_memdup2(plan, sizeof *plan);
    json_t *shared[] = {plan->tags,        plan->commands, plan->after,    plan->login,
                        plan->login_check, plan->row,      plan->passwords};

    for (size_t index = 0; index < G_N_ELEMENTS(shared); index++)
        json_incref(shared[index]);
    copy->name = g_strdup(plan->name);
    copy->original_name = g_strdup(plan->original_name);
    copy->playbook_name = g_strdup(plan->playbook_name);
    copy->file = g_strdup(plan->file);
    copy->skip = g_strdup(plan->skip);
    copy->obstacles = diagnostics_new();
    diagnostics_include(copy->obstacles, plan->obstacles);
    return copy;
}

void plan_free(struct plan *plan)
{
    json_decref(plan->after);
    json_decref(plan->login);
    json_decref(plan->login_check);
    json_decref(plan->row);
    g_free(plan->original_name);
    g_free(plan->name);
    g_free(plan->playbook_name);
    g_free(plan->file);
    json_decref(plan->tags);
    g_free(plan->skip);
    json_decref(plan->commands);
    json_decref(plan->passwords);
    diagnostics_free(plan->obstacles);
    g_free(plan);
}

void plan_hide_passwords(const struct plan *plan, const struct variables *variables)
{
    for (size_t index = 0; index < json_array_size(plan->passwords); index++) {
        auto_failure unknown = {0};
        g_autofree char *password = variables_fill(variables, item_text(plan->passwords, index), &unknown);

        secrets_add_password(password);
    }
}

static bool define_variables(const struct playbook *playbook, struct variables *variables,
                             struct failure *failure)
{
    const char *name;
    size_t index;
    json_t *value;

    json_object_foreach(playbook->literals, name, value)
        variables_define(variables, name, json_incref(value));
    json_array_foreach(playbook->vars, index, value) {
        json_t *filled = resolve_data(variables, json_array_get(value, 1), failure);

        if (!filled)
            return failure_add_line(failure, "this is in the value of `%s` under `vars`",
                                    item_text(value, 0));
        variables_define(variables, item_text(value, 0), filled);
    }
    return true;
}

static json_t *resolve_settings(const struct plan *plan, const struct variables *variables,
                                struct failure *failure)
{
    const struct playbook *playbook = plan->playbook;
    json_auto_t *compiled = json_copy(playbook->settings);

    if (playbook->base_url)
        json_object_del(compiled, "base_url");
    json_t *settings =
        resolve_options(&(struct resolver){variables, playbook->folder}, setting_keys, compiled, failure);
    const char *base_url = playbook->base_url ?: plan->project ? plan->project->server_url : NULL;

    if (settings && base_url && !member_text(settings, "base_url"))
        json_object_set_new(settings, "base_url", json_text(base_url));
    return settings;
}

bool plan_prepare(const struct plan *plan, struct variables **variables, json_t **settings,
                  struct failure *failure)
{
    *variables = variables_new(NULL);
    *settings = define_variables(plan->playbook, *variables, failure)
                    ? resolve_settings(plan, *variables, failure)
                    : NULL;
    if (plan->row)
        variables_bind(*variables, "row", json_incref(plan->row));
    plan_hide_passwords(plan, *variables);
    if (!*settings)
        g_clear_pointer(variables, variables_free);
    return *settings != NULL;
}

/* A mistake in it is left for the test's first command to tell. */
json_t *plan_policy(const struct plan *plan, struct variables *variables)
{
    json_t *given = json_object_get(plan->playbook->policy, "params");
    auto_failure failure = {0};

    if (!given)
        return NULL;
    json_auto_t *params = resolve_params(&(struct resolver){variables},
                                         language_command(&language, "set_policy"), given, &failure);
    return params ? policy_new(json_object_get(params, "allow"), json_object_get(params, "block")) : NULL;
}
