#include "schema/resolve.h"

#include "base/json.h"
#include "schema/data.h"
#include "schema/options.h"
#include "schema/scalar.h"
#include "schema/target.h"
#include "schema/template.h"

/* One value on its way: whose it is, and where a failure goes. */
struct job {
    const struct resolver *resolver;
    const struct option *option;
    struct failure *failure;
};

static json_t *resolve_value(const struct job *job, json_t *value);

static char *fill(const struct job *job, const char *text)
{
    const struct variables *variables = job->resolver->variables;
    enum type type = job->option->type;

    if (!variables || type == TYPE_SCRIPT || type == TYPE_VARIABLE)
        return g_strdup(text);
    return (type == TYPE_PATH ? variables_fill_path : variables_fill)(variables, text, job->failure);
}

/* The reference, to be freed, if the value is a lone ${} that is to be filled in. */
static char *lone_reference(const struct job *job, json_t *value)
{
    return job->resolver->variables && json_is_string(value)
               ? template_lone_reference(json_string_value(value))
               : NULL;
}

static json_t *absolute_path(const struct job *job, const char *path)
{
    g_autofree char *folder = g_canonicalize_filename(job->resolver->folder ?: ".", NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, folder);

    /* A folder's name need not be UTF-8, and a path with other bytes would name another file. */
    return json_string_nocheck(absolute);
}

static json_t *resolve_scalar(const struct job *job, json_t *value)
{
    const char *written = json_string_value(value);

    if (!written)
        return json_incref(value);
    g_autofree char *text = fill(job, written);
    json_auto_t *converted = text ? scalar_convert(job->option, job->option->name, text, job->failure) : NULL;

    if (text && !converted && !g_str_equal(text, written))
        failure_add_line(job->failure, "it was filled in from %s", written);
    return converted && job->option->type == TYPE_PATH ? absolute_path(job, text) : json_incref(converted);
}

/* Resolves each item of a list, or each member of an object. */
static json_t *resolve_each(const struct job *job, json_t *values,
                            json_t *(*resolve)(const struct job *, json_t *))
{
    json_auto_t *resolved = json_is_array(values) ? json_array() : json_object();
    const char *name;
    size_t index;
    json_t *value;

    json_array_foreach(values, index, value)
        if (json_array_append_new(resolved, resolve(job, value)) != 0)
            return NULL;
    json_object_foreach(values, name, value)
        if (json_object_set_new(resolved, name, resolve(job, value)) != 0)
            return NULL;
    return json_incref(resolved);
}

static json_t *fill_data(const struct job *job, json_t *value)
{
    g_autofree char *reference = lone_reference(job, value);

    if (reference)
        return variables_get(job->resolver->variables, reference, job->failure);
    if (json_is_array(value) || json_is_object(value))
        return resolve_each(job, value, fill_data);
    if (!json_is_string(value))
        return json_incref(value);
    g_autofree char *text = fill(job, json_string_value(value));

    return text ? json_string(text) : NULL;
}

static json_t *resolve_target_text(const struct job *job, const char *written)
{
    const char *rest = written, *method = target_read_prefix(&rest);
    g_autofree char *text = fill(job, rest);

    if (text && !text[strspn(text, " \t\n")]) {
        fail(job->failure, "invalid_value", "the target %s is empty once it is filled in", written);
        return NULL;
    }
    return text ? json_pack("[{s:s, s:s}]", "by", method, "text", text) : NULL;
}

static json_t *resolve_target(const struct job *job, json_t *value)
{
    if (json_is_string(value))
        return resolve_target_text(job, json_string_value(value));
    if (json_is_object(value)) {
        json_auto_t *fields = resolve_options(job->resolver, target_fields, value, job->failure);

        return json_incref(json_object_get(fields, "target"));
    }
    json_auto_t *lists = resolve_each(job, value, resolve_target);
    json_t *alternatives = lists ? json_array() : NULL;

    for (size_t index = 0; index < json_array_size(lists); index++)
        json_array_extend(alternatives, json_array_get(lists, index));
    return alternatives;
}

static json_t *resolve_form(const struct job *job, json_t *form)
{
    json_auto_t *entries = json_array();
    const char *name;
    json_t *value;

    json_object_foreach(form, name, value) {
        json_auto_t *target = resolve_target_text(job, name);
        g_autofree char *text = target ? fill(job, json_string_value(value)) : NULL;

        if (!text)
            return NULL;
        json_array_append_new(entries, json_pack("{s:O, s:s}", "target", target, "value", text));
    }
    return json_incref(entries);
}

static json_t *resolve_dictionary(const struct job *job, json_t *dictionary)
{
    struct option each = *job->option->each;

    each.name = job->option->name;
    return resolve_each(&(struct job){job->resolver, &each, job->failure}, dictionary, resolve_value);
}

static json_t *resolve_rows(const struct job *job, json_t *value)
{
    json_auto_t *filled = fill_data(job, value);

    if (json_is_object(filled) || json_is_null(filled)) {
        fail(job->failure, "invalid_value", "%s holds %s, not a list", json_string_value(value),
             json_is_null(filled) ? "no value" : "names with their values");
        return NULL;
    }
    if (!filled || json_is_array(filled))
        return json_incref(filled);
    if (!is_data_file(json_string_value(filled) ?: ""))
        return json_pack("[O]", filled);
    const struct option path = {job->option->name, TYPE_PATH};
    json_t *file = resolve_scalar(&(struct job){job->resolver, &path, job->failure}, value);
    return file ? json_pack("{s:o}", "file", file) : NULL;
}

static json_t *resolve_one(const struct job *job, json_t *value)
{
    switch (job->option->type) {
    case TYPE_TARGET:
        return resolve_target(job, value);
    case TYPE_FORM:
        return resolve_form(job, value);
    case TYPE_MAPPING:
        return resolve_options(job->resolver, job->option->fields, value, job->failure);
    case TYPE_DICTIONARY:
        return resolve_dictionary(job, value);
    case TYPE_DATA:
    case TYPE_JSON:
        return fill_data(job, value);
    case TYPE_ROWS:
        return resolve_rows(job, value);
    case TYPE_STEPS:
    case TYPE_CONDITION:
        return json_incref(value);
    default:
        return resolve_scalar(job, value);
    }
}

/* Where a text is a lone ${list}, a reference to each of its items; else the text alone. */
static json_t *spread(const struct job *job, json_t *item)
{
    auto_failure unknown = {0};
    g_autofree char *reference = lone_reference(job, item);
    json_auto_t *whole = reference ? variables_get(job->resolver->variables, reference, &unknown) : NULL;
    json_t *items = json_array();

    if (!json_is_array(whole))
        json_array_append(items, item);
    for (size_t index = 0; index < json_array_size(whole); index++)
        json_array_append_new(items, json_sprintf("${%s.%zu}", reference, index));
    return items;
}

static json_t *resolve_value(const struct job *job, json_t *value)
{
    const struct option *option = job->option;

    if (!(option->flags & OPTION_LIST) || !json_is_array(value))
        return resolve_one(job, value);
    /* Data may hold lists, so among several items a ${list} stays one item. */
    if (option->type == TYPE_DATA && json_array_size(value) != 1)
        return resolve_each(job, value, resolve_one);
    json_auto_t *items = json_array();

    for (size_t index = 0; index < json_array_size(value); index++) {
        json_auto_t *spread_items = spread(job, json_array_get(value, index));

        json_array_extend(items, spread_items);
    }
    /* A handler may count on one item at least, and an empty `allow` would allow everything. */
    if (json_array_size(items) == 0 && json_array_size(value) > 0 && option->type != TYPE_DATA &&
        !(option->flags & OPTION_MAY_BE_EMPTY)) {
        fail(job->failure, "invalid_value", "`%s` is an empty list once it is filled in", option->name);
        return NULL;
    }
    return resolve_each(job, items, resolve_one);
}

/* An alternative's own options win over those beside the whole target. */
static void narrow(json_t *target, json_t *narrowing)
{
    /* A form's entry holds its target beside its value. */
    if (json_object_get(target, "target"))
        narrow(json_object_get(target, "target"), narrowing);
    else if (json_is_object(target))
        json_object_update_missing(target, narrowing);
    for (size_t index = 0; index < json_array_size(target); index++)
        narrow(json_array_get(target, index), narrowing);
}

static void fold_into_target(const struct option *option, json_t *values)
{
    json_auto_t *narrowing = json_object();

    for (const struct option *beside = narrowing_options; beside->name; beside++) {
        json_object_set(narrowing, beside->name, json_object_get(values, beside->name));
        json_object_del(values, beside->name);
    }
    if (member_text(narrowing, "nth"))
        json_object_set_new(narrowing, "nth", json_integer(target_read_nth(member_text(narrowing, "nth"))));
    if (!json_object_get(values, option->name) && member_text(narrowing, "role"))
        json_object_set_new(values, option->name,
                            json_pack(option->flags & OPTION_LIST ? "[[{s:s, s:s}]]" : "[{s:s, s:s}]", "by",
                                      "any", "text", ""));
    narrow(json_object_get(values, option->name), narrowing);
}

static json_t *resolve_set(const struct resolver *resolver, const GPtrArray *options, json_t *values,
                           struct failure *failure)
{
    json_auto_t *resolved = values ? json_copy(values) : json_object();
    const struct option *main_target = NULL;

    for (unsigned index = 0; index < options->len; index++) {
        struct job job = {resolver, options->pdata[index], failure};
        g_autofree char *key = option_key(job.option, IN_COMMAND);
        json_t *value = json_object_get(values, key);

        if (value && json_object_set_new(resolved, key, resolve_value(&job, value)) != 0)
            return NULL;
        if (job.option->flags & OPTION_MAIN_TARGET || job.option->type == TYPE_FORM)
            main_target = job.option;
    }
    if (main_target)
        fold_into_target(main_target, resolved);
    return json_incref(resolved);
}

json_t *resolve_params(const struct resolver *resolver, const struct action *action, json_t *params,
                       struct failure *failure)
{
    g_autoptr(GPtrArray) options = options_of_action(action, IN_EITHER);

    return resolve_set(resolver, options, params, failure);
}

json_t *resolve_options(const struct resolver *resolver, const struct option *options, json_t *values,
                        struct failure *failure)
{
    g_autoptr(GPtrArray) set = options_of_list(options, IN_EITHER);

    return resolve_set(resolver, set, values, failure);
}

json_t *resolve_data(const struct variables *variables, json_t *value, struct failure *failure)
{
    static const struct option data = {.type = TYPE_DATA};

    return fill_data(&(struct job){&(struct resolver){variables}, &data, failure}, value);
}
