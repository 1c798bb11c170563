#include "schema/variables.h"

#include "base/json.h"
#include "base/text.h"
#include "schema/suggest.h"

#define ENVIRONMENT_PREFIX "env."

struct variables {
    struct variables *outer;
    json_t *values;
    json_t *defined; /* as a set: the names whose values the user wrote */
    json_t *packed;  /* as a set: those whose values are still JSON text */
    bool apart;
};

/* A letter and nine letters or digits, so that it fits a user name, an address or a file name. */
static json_t *unique_value(void)
{
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    char text[10];

    for (size_t index = 0; index < sizeof text; index++)
        text[index] = alphabet[g_random_int_range(0, index == 0 ? 26 : 36)];
    return json_stringn(text, sizeof text);
}

static json_t *clock_value(const char *name)
{
    const char *format = g_str_equal(name, "today") ? "%F" : g_str_equal(name, "now") ? "%FT%T%:z" : NULL;

    if (!format)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *text = g_date_time_format(now, format);

    return json_string(text);
}

struct variables *variables_new(struct variables *outer)
{
    struct variables *variables = g_new(struct variables, 1);

    *variables = (struct variables){outer, json_object(), json_object(), json_object()};
    if (!outer)
        variables_bind(variables, "unique", unique_value());
    return variables;
}

void variables_free(struct variables *variables)
{
    if (!variables)
        return;
    json_decref(variables->values);
    json_decref(variables->defined);
    json_decref(variables->packed);
    g_free(variables);
}

void variables_bind(struct variables *variables, const char *name, json_t *value)
{
    json_object_set_new(variables->values, name, value);
    json_object_del(variables->defined, name);
    json_object_del(variables->packed, name);
}

void variables_define(struct variables *variables, const char *name, json_t *value)
{
    variables_bind(variables, name, value);
    json_object_set_new(variables->defined, name, json_true());
}

/* The outermost scope if none has the name. */
static struct variables *scope_of(const struct variables *variables, const char *name)
{
    while (variables->outer && !json_object_get(variables->values, name))
        variables = variables->outer;
    return (struct variables *)variables;
}

static struct variables *scope_for(struct variables *variables, const char *name)
{
    while (variables->outer && !variables->apart && !json_object_get(variables->values, name))
        variables = variables->outer;
    return variables;
}

void variables_store(struct variables *variables, const char *name, json_t *value)
{
    variables_bind(scope_for(variables, name), name, value);
}

void variables_store_packed(struct variables *variables, const char *name, json_t *text)
{
    variables_store(variables, name, text);
    json_object_set_new(scope_for(variables, name)->packed, name, json_true());
}

/* Borrowed, or NULL. */
static json_t *value_in(const struct variables *scope, const char *name)
{
    if (json_object_del(scope->packed, name) == 0)
        json_object_set_new(scope->values, name, json_loads(member_text(scope->values, name), 0, NULL));
    return json_object_get(scope->values, name);
}

struct variables *variables_apart(struct variables *outer)
{
    struct variables *variables = variables_new(outer);

    variables->apart = true;
    return variables;
}

void variables_hand_over(const struct variables *apart)
{
    const char *name;
    json_t *value;

    json_object_foreach(apart->values, name, value)
        variables_store(apart->outer, name, json_incref(value_in(apart, name)));
}

json_t *variables_snapshot(const struct variables *variables)
{
    json_t *snapshot =
        variables->outer ? variables_snapshot(variables->outer)
                         : json_pack("{s:o, s:o}", "today", clock_value("today"), "now", clock_value("now"));

    const char *name;
    json_t *value;

    json_object_foreach(variables->values, name, value)
        json_object_set(snapshot, name, value_in(variables, name));
    return snapshot;
}

static char *first_name(const char *path)
{
    return g_strndup(path, strcspn(path, "."));
}

/* Moves `*path` past the part that it took. A key may hold dots itself, as a column "No. of items" does. */
static json_t *child_of(json_t *value, const char **path)
{
    g_autofree char *name = json_object_get(value, *path) ? g_strdup(*path) : first_name(*path);
    json_t *child = json_object_get(value, name);
    guint64 index;

    if (json_is_array(value) && g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &index, NULL))
        child = json_array_get(value, index);
    if (child)
        *path += strlen(name);
    return child;
}

/* The last value that a reference reaches, or NULL for none at all. `*rest` is what it did not reach. */
static json_t *follow(const struct variables *variables, const char *reference, const char **rest)
{
    g_autofree char *name = first_name(reference);
    json_auto_t *root = json_incref(value_in(scope_of(variables, name), name)) ?: clock_value(name);
    json_t *value = root;

    for (*rest = reference + strlen(name); value && **rest;) {
        const char *path = *rest + 1;
        json_t *child = child_of(value, &path);

        if (!child)
            break;
        value = child;
        *rest = path;
    }
    return json_incref(value);
}

static json_t *environment_value(const char *name, struct failure *failure)
{
    g_autofree char *shown = text_shortened(name, 60);

    if (g_getenv(name))
        return json_text(g_getenv(name));
    fail(failure, "unset_environment", "the environment variable %s is not set", shown);
    return NULL;
}

json_t *variables_get(const struct variables *variables, const char *reference, struct failure *failure)
{
    if (g_str_has_prefix(reference, ENVIRONMENT_PREFIX))
        return environment_value(reference + strlen(ENVIRONMENT_PREFIX), failure);
    const char *rest;
    json_auto_t *value = follow(variables, reference, &rest);

    if (value && (!*rest || json_is_null(value)))
        return json_incref(value);
    g_autofree char *shown = text_on_one_line(reference, 60);

    fail(failure, "undefined_variable", "nothing defines ${%s}", shown);
    failure_add_detail(failure, "reference", json_text(reference));
    return NULL;
}

static bool suggest_key(json_t *object, const char *path, struct failure *failure)
{
    g_autofree char *name = first_name(path);
    struct suggestion suggestion = {name};
    const char *key;
    json_t *value;

    json_object_foreach(object, key, value)
        suggestion_offer(&suggestion, key);
    if (suggestion.best)
        failure_add_line(failure, "did you mean `%s`?", suggestion.best);
    return suggestion.best != NULL;
}

static void list_parts(json_t *whole, const char *reference, int length, struct failure *failure)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const char *key;
    json_t *value;

    json_object_foreach(whole, key, value)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "; it has ", key);
    g_autofree char *shown = text_shortened(names->str, 200);
    failure_add_line(failure, "${%.*s} has no such part%s", length, reference, shown);
}

void variables_advise(const struct variables *variables, const char *reference, struct failure *failure)
{
    if (!failure_is(failure, "undefined_variable"))
        return;
    const char *rest;
    json_auto_t *reached = follow(variables, reference, &rest);
    json_auto_t *names = reached ? NULL : variables_snapshot(variables);
    int length = rest - reference;

    if (!reached && g_str_has_prefix(reference, "row."))
        failure_add_line(failure, "${row} comes from `data`, and only a test's own steps can use it");
    else if (!reached && !suggest_key(names, reference, failure))
        failure_add_line(failure, "give it a value under `vars` or with --var, or list it under `secrets`; "
                                  "for the characters ${ themselves, write $${");
    else if (json_is_array(reached))
        failure_add_line(failure, "${%.*s} is a list of %zu, numbered from 0", length, reference,
                         json_array_size(reached));
    else if (reached && !suggest_key(reached, rest + 1, failure))
        list_parts(reached, reference, length, failure);
}

bool variables_is_from_user(const struct variables *variables, const char *reference)
{
    g_autofree char *name = first_name(reference);

    return g_str_has_prefix(reference, ENVIRONMENT_PREFIX) ||
           json_object_get(scope_of(variables, name)->defined, name);
}

char *variable_name_complaint(const char *name)
{
    if (strpbrk(name, "${}"))
        return g_strdup("a variable is named without ${ and }; those are for using it");
    if (!*name || strpbrk(name, ".,\n") || g_ascii_isspace(name[0]) ||
        g_ascii_isspace(name[strlen(name) - 1]))
        return g_strdup(
            "a variable's name cannot be empty, hold a dot or a comma, or begin or end with a space");
    return g_str_equal(name, "env") ? g_strdup("the name `env` is taken: ${env.NAME} reads the environment")
                                    : NULL;
}
