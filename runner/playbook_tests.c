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

/* The steps of a key such as `before`, from whichever file has it. NULL if none does. */
static json_t *check_frame(const struct loading *loading, struct checker *checker, unsigned key)
{
    struct source *source = checker->source;
    const struct node *node =
        node_member(loading_find(loading, checker, frame_keys[key].name), frame_keys[key].name);
    json_t *commands = node ? check_value(checker, &frame_keys[key], frame_keys[key].name, node) : NULL;

    checker->source = source;
    return commands;
}

/* Steps, or the word that only a test may say, would otherwise be told off as a bad file name. */
static bool check_login_form(const struct loading *loading, struct checker checker)
{
    const struct node *node = node_member(loading_find(loading, &checker, "login"), "login");
    bool is_fresh = node && g_strcmp0(node->text, "fresh") == 0;

    if (!is_fresh && !(node && node->children))
        return true;
    diagnostic_hint(checker_report(&checker, node->span, "`login` takes the name of a playbook here"), "%s",
                    is_fresh ? "only one of `tests` can say `login: fresh`"
                             : "put the steps in a file such as _sign-in.yaml, and name that");
    return false;
}

/* It is compiled as a `run` of its playbook. NULL if there is no login. */
static json_t *check_login(const struct loading *loading, struct checker *checker)
{
    json_auto_t *file = check_login_form(loading, *checker) ? check_frame(loading, checker, KEY_LOGIN) : NULL;
    struct source *source = checker->source;

    if (!json_is_string(file) || g_str_equal(json_string_value(file), "none"))
        return NULL;
    const struct node *node = node_member(loading_find(loading, checker, "login"), "login");
    json_t *params = json_pack("{s:O}", "file", file);
    include_playbook(checker, node, params);
    json_t *commands =
        json_pack("[{s:s, s:o, s:o, s:{s:s, s:s}}]", "command_type", "run", "params", params, "source",
                  compiled_source(checker->source, node->span), "step", "verb", "run", "title", "login");
    checker->source = source;
    return commands;
}

/* Takes the commands, which may be NULL. */
static void append_commands(json_t *list, json_t *commands)
{
    json_array_extend(list, commands);
    json_decref(commands);
}

static json_t *behind_policy(const struct loading *loading, json_t *commands)
{
    json_t *list = json_pack("[O*]", loading->playbook->policy);

    append_commands(list, commands);
    return list;
}

/* It runs apart from the test, so neither sees the other's row or the names that the other's steps store. */
static void load_shared_login(const struct loading *loading, struct checker checker, struct plan *plan)
{
    checker.scope = checker.test_scope = variables_new(loading->checker.scope);
    json_t *login = check_login(loading, &checker),
           *check = login ? check_frame(loading, &checker, KEY_LOGIN_CHECK) : NULL;

    plan->login = login ? behind_policy(loading, login) : NULL;
    plan->login_check = check ? behind_policy(loading, check) : NULL;
    plan->needs |= checker.needs;
    variables_free(checker.scope);
}

static bool says_login(const struct node *test, const char *word)
{
    const struct node *login = node_member(test, "login");

    return login && login->text && g_ascii_strcasecmp(login->text, word) == 0;
}

/* Checks a test's keys, with names, needs and obstacles that no other test shares. */
static json_t *check_test(const struct loading *loading, struct plan *plan, const struct node *node,
                          json_t *first_row)
{
    struct checker checker = loading->checker;
    g_autoptr(GPtrArray) keys = options_of_list(test_keys, IN_PLAYBOOK);
    bool is_fresh = plan->is_listed && says_login(node, "fresh");

    checker.obstacles = plan->obstacles = diagnostics_new();
    checker.passwords = plan->passwords = json_copy(loading->playbook->passwords);
    if (!is_fresh && !says_login(node, "none"))
        load_shared_login(loading, checker, plan);
    checker.scope = checker.test_scope = variables_new(loading->checker.scope);
    if (first_row)
        variables_bind(checker.scope, "row", json_incref(first_row));
    json_t *own_login = is_fresh ? check_login(loading, &checker) : NULL;
    if (is_fresh && !own_login)
        checker_report(&checker, node_member(node, "login")->span,
                       "there is no `login` playbook to run afresh");
    plan->commands = behind_policy(loading, own_login);
    append_commands(plan->commands, check_frame(loading, &checker, KEY_BEFORE));
    json_t *values = plan->is_listed ? check_mapping(&checker, keys, "a test", node) : json_object();
    if (!plan->is_listed)
        check_member(&checker, steps_key, node, values);
    json_array_extend(plan->commands, json_object_get(values, "steps"));
    plan->after = check_frame(loading, &checker, KEY_AFTER);
    plan->needs |= checker.needs | loading->playbook->needs;
    plan_hide_passwords(plan, checker.scope);
    variables_free(checker.scope);
    return values;
}

/* `node` is an item of `tests`, or else the playbook's own mapping. */
static void load_test(const struct loading *loading, const json_t *naming, const struct node *node,
                      json_t *rows, GPtrArray *plans)
{
    struct plan *plan = g_new0(struct plan, 1);

    plan->is_listed = node != loading->trees[LAYER_PLAYBOOK]->root;
    /* Where the rows cannot be read, any column will do. */
    json_auto_t *values =
        check_test(loading, plan, node, json_is_array(rows) ? json_array_get(rows, 0) : rows);
    plan->playbook_name = playbook_name(loading, naming);
    plan->name = g_strdup(member_text_or(values, "name", plan->playbook_name));
    plan->file = g_strdup(loading->file);
    plan->line = source_place(loading->checker.source, node->span).line;
    plan->tags = all_tags(loading->tags, json_object_get(values, "tags"));
    plan->skip = skip_reason(values) ?: skip_reason(naming);
    plan->project = loading->project;
    plan->playbook = loading->playbook;
    if (json_is_array(rows))
        plan_for_each_row(plan, rows, plans);
    else
        g_ptr_array_add(plans, plan);
}

static void check_login_keys(const struct loading *loading, struct checker checker)
{
    static const char *const dependents[] = {"login_lasts", "login_check"};

    for (size_t index = 0; index < G_N_ELEMENTS(dependents) && !loading_find(loading, &checker, "login");
         index++) {
        const struct node *root = loading_find(loading, &checker, dependents[index]);

        if (root && root == loading->trees[LAYER_PLAYBOOK]->root)
            checker_report(&checker, node_member_key(root, dependents[index])->span, "`%s` needs a `login`",
                           dependents[index]);
    }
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
    json_auto_t *rows = load_rows(loading);
    const struct node *root = loading_enter(loading, LAYER_PLAYBOOK),
                      *tests = node_member(root, tests_key->name);
    struct checker *checker = &loading->checker;
    json_auto_t *naming = json_object();

    check_outline(checker, root);
    check_login_keys(loading, *checker);
    for (const struct option *key = naming_keys; key->name; key++)
        check_member(checker, key, root, naming);
    if (node_member(root, steps_key->name))
        load_test(loading, naming, root, rows, plans);
    for (unsigned index = 0; tests && index < node_items(tests); index++) {
        const struct node *test = node_item(tests, index);

        if (test->kind == NODE_MAPPING)
            load_test(loading, naming, test, rows, plans);
        else
            checker_report(checker, test->span, "each of `tests` needs a `name` and `steps`");
    }
}
