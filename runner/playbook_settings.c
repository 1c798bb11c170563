/* A playbook's settings and policy, layer over layer. */
#include "actions/settings.h"
#include "runner/keys.h"
#include "runner/playbook.h"

/* A host that the project blocks, such as production, must not open up because a playbook names others. */
static void inherit_policy(json_t *policy, json_t *inherited)
{
    if (json_object_get(policy, "block"))
        json_array_extend(json_object_get(policy, "block"), json_object_get(inherited, "block"));
    json_object_update_missing(policy, inherited);
}

static void set_policy(struct loading *loading, const struct node *root, json_t *policy)
{
    json_t *source = compiled_source(loading->checker.source, node_member_key(root, "policy")->span);

    inherit_policy(policy, json_object_get(loading->playbook->policy, "params"));
    json_object_set_new(policy, "playbook", json_true());
    json_decref(loading->playbook->policy);
    loading->playbook->policy =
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
static void load_layer(struct loading *loading, enum layer layer)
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

void load_settings(struct loading *loading)
{
    g_autoptr(GPtrArray) keys = options_of_list(setting_keys, IN_PLAYBOOK);
    struct playbook *playbook = loading->playbook;

    for (enum layer layer = 0; layer < LAYERS; layer++)
        load_layer(loading, layer);
    options_add_fallbacks(keys, playbook->settings);
    playbook->needs = crawl_needs(json_object_get(playbook->settings, "crawl")) |
                      browser_needs(json_object_get(playbook->settings, "browser")) |
                      (playbook->policy ? NEED_GATE : 0);
}
