/* A playbook's `steps` or `tests`, compiled to plans. */
#include "base/json.h"
#include "runner/keys.h"
#include "runner/playbook.h"
#include "schema/scalar.h"

static const struct option *const steps_key = &body_keys[0], *const tests_key = &body_keys[1];

static char *skip_reason(const json_t *values)
{
    const char *text = member_text(values, "skip");
    bool skipped;

    if (text && boolean_parse(text, &skipped))
        return skipped ? g_strdup("") : NULL;
    return g_strdup(text);
}

static char *playbook_name(const struct loading *loading, const json_t *naming)
{
    g_autofree char *name = g_path_get_basename(loading->file);
    const char *extension = strrchr(name, '.');

    if (member_text(naming, "name"))
        return g_strdup(member_text(naming, "name"));
    return g_utf8_make_valid(name, extension && extension > name ? extension - name : -1);
}

static json_t *all_tags(const json_t *inherited, const json_t *own)
{
    json_auto_t *set = json_object();
    const json_t *lists[] = {inherited, own};
    json_t *tags = json_array();

    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (size_t index = 0; index < json_array_size(lists[list]); index++) {
            const char *tag = item_text(lists[list], index);

            if (!json_object_get(set, tag))
                json_array_append_new(tags, json_string(tag));
            json_object_set_new(set, tag, json_true());
        }
    return tags;
}

/* Checks a test's keys, with names, needs and obstacles that no other test shares. */
static json_t *check_test(const struct loading *loading, struct plan *plan, const struct node *node,
                          bool is_listed)
{
    struct checker checker = loading->checker;
    g_autoptr(GPtrArray) keys = options_of_list(test_keys, IN_PLAYBOOK);

    checker.scope = checker.test_scope = variables_new(loading->checker.scope);
    checker.obstacles = plan->obstacles = diagnostics_new();
    checker.passwords = plan->passwords = json_array();
    json_t *values = is_listed ? check_mapping(&checker, keys, "a test", node) : json_object();

    if (!is_listed)
        check_member(&checker, steps_key, node, values);
    plan->needs = checker.needs | (loading->policy ? NEED_GATE : 0);
    plan_hide_passwords(plan, checker.scope);
    variables_free(checker.scope);
    return values;
}

/* `node` is an item of `tests`, or else the playbook's own mapping. */
static struct plan *load_test(const struct loading *loading, const json_t *naming, const struct node *node,
                              bool is_listed)
{
    struct plan *plan = g_new0(struct plan, 1);
    json_auto_t *values = check_test(loading, plan, node, is_listed);

    plan->playbook_name = playbook_name(loading, naming);
    plan->name = g_strdup(member_text_or(values, "name", plan->playbook_name));
    plan->file = g_strdup(loading->file);
    plan->line = source_place(loading->checker.source, node->span).line;
    plan->tags = all_tags(loading->tags, json_object_get(values, "tags"));
    plan->skip = skip_reason(values) ?: skip_reason(naming);
    plan->commands = loading->policy ? json_pack("[o]", json_copy(loading->policy)) : json_array();
    json_array_extend(plan->commands, json_object_get(values, "steps"));
    plan->project = loading->project;
    plan->playbook = loading->playbook;
    plan->is_listed = is_listed;
    return plan;
}

static void check_outline(struct checker *checker, const struct node *root)
{
    g_autoptr(GPtrArray) keys = playbook_keys();
    const struct node *steps = node_member(root, steps_key->name),
                      *tests = node_member(root, tests_key->name);

    if (check_keys(checker, keys, "a playbook", root) && !steps && !tests)
        diagnostic_hint(
            checker_report(checker, (struct span){root->span.start, root->span.start},
                           "a playbook needs `steps` or `tests`"),
            "write `steps:` on a line of its own, and list the steps under it, each after a dash");
    if (steps && tests)
        diagnostic_hint(checker_report(checker, node_member_key(root, tests_key->name)->span,
                                       "a playbook has `steps` or `tests`, not both"),
                        "move the steps into a test of their own");
    if (tests && node_items(tests) == 0)
        checker_report(checker, tests->span, "`tests` is empty");
}

void load_tests(struct loading *loading, GPtrArray *plans)
{
    const struct node *root = loading_enter(loading, LAYER_PLAYBOOK),
                      *tests = node_member(root, tests_key->name);
    struct checker *checker = &loading->checker;
    json_auto_t *naming = json_object();

    check_outline(checker, root);
    for (const struct option *key = naming_keys; key->name; key++)
        check_member(checker, key, root, naming);
    if (node_member(root, steps_key->name))
        g_ptr_array_add(plans, load_test(loading, naming, root, false));
    for (unsigned index = 0; tests && index < node_items(tests); index++) {
        const struct node *test = node_item(tests, index);

        if (test->kind == NODE_MAPPING)
            g_ptr_array_add(plans, load_test(loading, naming, test, true));
        else
            checker_report(checker, test->span, "each of `tests` needs a `name` and `steps`");
    }
}
