/* The names that a playbook starts with: --var, `secrets` and `vars`. */
#include "base/file_text.h"
#include "base/json.h"
#include "reports/secrets.h"
#include "runner/dotenv.h"
#include "runner/keys.h"
#include "runner/playbook.h"
#include "schema/resolve.h"

static const struct option *const secrets_key = &variable_keys[0], *const vars_key = &variable_keys[1];

/* A value that is empty counts as none: that is what a CI system gives for a secret that it lacks. */
static const char *unless_empty(const char *value)
{
    return value && *value ? value : NULL;
}

/* Adds what the .env beside a file has. Returns why it cannot be read, for the caller to free, or NULL. */
static char *read_dotenv(const char *beside, json_t *values)
{
    g_autofree char *folder = g_path_get_dirname(beside);
    g_autofree char *file = g_build_filename(folder, ".env", NULL);
    auto_failure failure = {0};

    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *text = file_text_read(file, &failure);
    json_auto_t *found = text ? dotenv_parse(text) : NULL;
    const char *name;
    json_t *value;

    json_object_foreach(found, name, value)
        if (!unless_empty(member_text(values, name)))
            json_object_set(values, name, value);
    return text ? NULL : g_strdup_printf("%s: %s", file, failure.message);
}

struct secrets {
    json_t *names; /* as a set */
    json_t *dotenv;
    char *dotenv_trouble;
};

static void secrets_clear(struct secrets *secrets)
{
    json_decref(secrets->names);
    json_decref(secrets->dotenv);
    g_free(secrets->dotenv_trouble);
}

static void read_dotenvs(const struct loading *loading, struct secrets *secrets)
{
    secrets->dotenv = json_object();
    secrets->dotenv_trouble = read_dotenv(loading->file, secrets->dotenv);
    if (loading->project && !secrets->dotenv_trouble)
        secrets->dotenv_trouble = read_dotenv(loading->project->file, secrets->dotenv);
}

static void report_missing_secret(struct checker *checker, const struct secrets *secrets,
                                  const struct node *name)
{
    struct diagnostic *diagnostic =
        diagnose(checker->obstacles, checker->source, name->span, "the secret %s has no value", name->text);

    if (secrets->dotenv_trouble)
        diagnostic_hint(diagnostic, "%s", secrets->dotenv_trouble);
    else
        diagnostic_hint(
            diagnostic,
            "set it in the environment, or put the line %s=… in a file named .env beside this one",
            name->text);
}

static void load_secret(struct loading *loading, struct secrets *secrets, const struct node *node)
{
    json_t *literals = loading->playbook->literals;
    const char *name = node->text;
    const char *value = unless_empty(member_text(literals, name)) ?: unless_empty(g_getenv(name));

    if (!value && !secrets->dotenv)
        read_dotenvs(loading, secrets);
    value = value ?: unless_empty(member_text(secrets->dotenv, name));
    json_object_set_new(secrets->names, name, json_true());
    if (value) {
        json_object_set_new(literals, name, json_text(value));
        secrets_add(member_text(literals, name));
    } else {
        report_missing_secret(&loading->checker, secrets, node);
    }
    variables_define(loading->checker.scope, name,
                     json_incref(json_object_get(literals, name)) ?: json_null());
}

/* `secrets: {NAME: value}` and `secrets: [NAME=value]` are mistakes, whose lines are about to be quoted. */
static void cover_misplaced_values(struct checker *checker, const struct node *item)
{
    const char *equals = item->text ? strchr(item->text, '=') : NULL;

    for (unsigned pair = 0; pair < node_pairs(item); pair++)
        source_cover(checker->source, node_value(item, pair)->span);
    if (equals)
        source_cover(checker->source, item->span);
    if (equals || node_pairs(item))
        diagnostic_hint(
            checker_report(checker, item->span, "`secrets` lists names alone, as in [SHOP_PASSWORD]"),
            "their values go in the environment, or in a file named .env");
}

static void load_secrets(struct loading *loading, const struct node *root, struct secrets *secrets)
{
    const struct node *names = node_member(root, secrets_key->name);
    struct checker *checker = &loading->checker;

    for (unsigned index = 0; names && index < node_items(names); index++) {
        const struct node *item = node_item(names, index);
        unsigned before = checker->mistakes;

        cover_misplaced_values(checker, item);
        if (checker->mistakes == before &&
            check_kind(checker, secrets_key, secrets_key->name, item, NODE_TEXT))
            json_decref(check_scalar(checker, secrets_key, secrets_key->name, item));
        if (checker->mistakes == before)
            load_secret(loading, secrets, item);
    }
}

/* The value as far as it is known before a run, with null for each part that is not. */
static json_t *preview(const struct variables *scope, json_t *value)
{
    json_t *known = json_is_object(value) ? json_object() : json_is_array(value) ? json_array() : NULL;
    auto_failure unknown = {0};
    const char *name;
    size_t index;
    json_t *part;

    json_object_foreach(value, name, part)
        json_object_set_new(known, name, preview(scope, part));
    json_array_foreach(value, index, part)
        json_array_append_new(known, preview(scope, part));
    return known ?: resolve_data(scope, value, &unknown) ?: json_null();
}

static void check_var_name(struct checker *checker, const struct secrets *secrets, const struct node *key,
                           const struct node *value)
{
    g_autofree char *complaint = variable_name_complaint(key->text);

    if (complaint)
        checker_report(checker, key->span, "%s", complaint);
    if (!json_object_get(secrets->names, key->text))
        return;
    source_cover(checker->source, value->span);
    diagnostic_hint(
        checker_report(checker, key->span, "%s is a secret, so `vars` cannot give it a value", key->text),
        "set it in the environment, or in a file named .env");
}

/* `overrides` are plain texts that a later layer gives, which values made from them should see too. */
static void load_var(struct loading *loading, const char *name, const struct node *node,
                     const json_t *overrides)
{
    struct checker *checker = &loading->checker;
    bool is_given = json_object_get(loading->playbook->literals, name);
    json_t *override = json_object_get(overrides, name);

    checker->obstacles = is_given || override ? NULL : loading->playbook->obstacles;
    json_auto_t *compiled = check_value(checker, vars_key->each, name, node);

    checker->obstacles = loading->playbook->obstacles;
    if (is_given)
        return;
    json_array_append_new(loading->playbook->vars, json_pack("[s, O?]", name, override ?: compiled));
    variables_define(checker->scope, name, preview(checker->scope, override ?: compiled));
}

static void load_vars(struct loading *loading, enum layer layer, const struct secrets *secrets,
                      const json_t *overrides)
{
    const struct node *vars = node_member(loading_enter(loading, layer), vars_key->name);

    if (vars && vars->kind != NODE_NOTHING)
        check_kind(&loading->checker, vars_key, vars_key->name, vars, NODE_MAPPING);
    for (unsigned pair = 0; pair < node_pairs(vars); pair++) {
        check_var_name(&loading->checker, secrets, node_key(vars, pair), node_value(vars, pair));
        load_var(loading, node_key(vars, pair)->text, node_value(vars, pair), overrides);
    }
}

static json_t *plain_texts(const struct node *vars)
{
    json_t *texts = json_object();

    for (unsigned pair = 0; pair < node_pairs(vars); pair++) {
        const char *text = node_value(vars, pair)->text;

        if (text && !strstr(text, "${"))
            json_object_set_new(texts, node_key(vars, pair)->text, json_string(text));
    }
    return texts;
}

void load_variables(struct loading *loading)
{
    json_auto_t *overrides = plain_texts(node_member(loading_enter(loading, LAYER_PLAYBOOK), vars_key->name));
    json_auto_t *chosen = plain_texts(node_member(loading_enter(loading, LAYER_ENVIRONMENT), vars_key->name));
    struct secrets secrets = {json_object()};
    const char *name;
    json_t *value;

    json_object_foreach(loading->playbook->literals, name, value)
        variables_define(loading->checker.scope, name, json_incref(value));
    for (enum layer layer = 0; layer < LAYERS; layer++)
        load_secrets(loading, loading_enter(loading, layer), &secrets);
    json_object_update(overrides, chosen);
    /* The playbook's values may be made from those that only the environment gives. */
    json_object_foreach(chosen, name, value)
        load_var(loading, name,
                 node_member(node_member(loading_enter(loading, LAYER_ENVIRONMENT), vars_key->name), name),
                 NULL);
    load_vars(loading, LAYER_PROJECT, &secrets, overrides);
    load_vars(loading, LAYER_PLAYBOOK, &secrets, chosen);
    load_vars(loading, LAYER_ENVIRONMENT, &secrets, NULL);
    secrets_clear(&secrets);
}

void load_included_secrets(struct loading *loading, const struct tree *tree)
{
    struct source *source = loading->checker.source;
    struct secrets secrets = {json_object()};

    loading->checker.source = tree->source;
    load_secrets(loading, tree->root, &secrets);
    loading->checker.source = source;
    secrets_clear(&secrets);
}
