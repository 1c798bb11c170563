#include "schema/json_schema.h"

#include "base/json.h"
#include "schema/options.h"
#include "schema/target.h"

static json_t *option_schema(const struct option *option);

static json_t *definition(const char *name)
{
    return json_pack("{s:s+}", "$ref", "#/definitions/", name);
}

static json_t *of_type(const char *type)
{
    return json_pack("{s:s}", "type", type);
}

static json_t *matching(const char *pattern)
{
    return json_pack("{s:s, s:s}", "type", "string", "pattern", pattern);
}

/* Takes both. */
static json_t *either(json_t *first, json_t *second)
{
    return json_pack("{s:[o, o]}", "anyOf", first, second);
}

static json_t *list_of(json_t *item, bool may_be_empty)
{
    return json_pack("{s:s, s:o, s:i}", "type", "array", "items", item, "minItems", !may_be_empty);
}

/* Draft-07 ignores whatever stands beside a $ref. */
static json_t *described(json_t *schema, const char *description)
{
    if (!description)
        return schema;
    if (json_object_get(schema, "$ref"))
        schema = json_pack("{s:[o]}", "allOf", schema);
    json_object_set_new(schema, "description", json_string(description));
    return schema;
}

/* Patterns have no flag for ignoring case. */
static json_t *in_any_case(const char *const *words)
{
    g_autoptr(GString) pattern = g_string_new("^(");

    for (const char *const *word = words; *word; word++) {
        for (const char *letter = *word; *letter; letter++)
            g_string_append_printf(pattern, "[%c%c]", g_ascii_tolower(*letter), g_ascii_toupper(*letter));
        g_string_append(pattern, word[1] ? "|" : ")$");
    }
    return matching(pattern->str);
}

static json_t *choice_schema(const struct option *option)
{
    json_t *choices = json_array();

    for (const char *const *choice = option->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return either(json_pack("{s:o}", "enum", choices), in_any_case(option->choices));
}

static json_t *number_schema(const struct option *option)
{
    bool whole = option->type == TYPE_INTEGER;
    json_t *number =
        json_pack("{s:s, s:f}", "type", whole ? "integer" : "number", "minimum", option->minimum);

    if (option->maximum > option->minimum)
        json_object_set_new(number, "maximum", json_real(option->maximum));
    return either(number, matching(whole ? "^[+-]?[0-9]+$" : "^[+-]?[0-9.]+$"));
}

/* The options that narrow a target are the same in many verbs, and are defined once. */
static json_t *property_schema(const struct option *option)
{
    for (const struct option *narrowing = narrowing_options; narrowing->name; narrowing++)
        if (option == narrowing)
            return definition(option->name);
    return described(option_schema(option), option->help);
}

static json_t *object_schema(const GPtrArray *options)
{
    json_t *schema =
        json_pack("{s:s, s:{}, s:b}", "type", "object", "properties", "additionalProperties", false);

    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];

        json_object_set_new(json_object_get(schema, "properties"), option->name, property_schema(option));
        if (option->flags & OPTION_REQUIRED && option->flags & OPTION_MAIN_TARGET)
            json_object_set_new(
                schema, "anyOf",
                json_pack("[{s:[s]}, {s:[s]}]", "required", option->name, "required", "role"));
        else if (option->flags & OPTION_REQUIRED)
            json_array_append_new(member_list(schema, "required"), json_string(option->name));
    }
    return schema;
}

static json_t *fields_schema(const struct option *fields)
{
    g_autoptr(GPtrArray) options = options_of_list(fields, IN_PLAYBOOK);

    return object_schema(options);
}

static json_t *dictionary_of(json_t *value)
{
    return json_pack("{s:s, s:o}", "type", "object", "additionalProperties", value);
}

static json_t *single_schema(const struct option *option)
{
    switch (option->type) {
    case TYPE_NONE:
        return of_type("null");
    case TYPE_BOOLEAN:
        return definition("boolean");
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return either(number_schema(option), definition("reference"));
    case TYPE_DURATION:
        return definition("duration");
    case TYPE_CHOICE:
        return either(choice_schema(option), definition("reference"));
    case TYPE_TARGET:
        return definition(option->flags & OPTION_MAIN_TARGET ? "main_target" : "target");
    case TYPE_FORM:
        return dictionary_of(definition("text"));
    case TYPE_MAPPING:
        return option->flags & OPTION_SHORTHAND
                   ? either(fields_schema(option->fields), option_schema(option->fields))
                   : fields_schema(option->fields);
    case TYPE_DICTIONARY:
        return dictionary_of(option_schema(option->each));
    case TYPE_CONDITION:
        return definition("step");
    case TYPE_ROWS:
        return either(of_type("array"), definition("some_text"));
    case TYPE_DATA:
    case TYPE_JSON:
        return json_object();
    case TYPE_STEPS:
        return either(list_of(definition("step"), false), definition("step"));
    default:
        return definition(option->flags & OPTION_MAY_BE_EMPTY ? "text" : "some_text");
    }
}

static json_t *option_schema(const struct option *option)
{
    json_t *single = single_schema(option);

    if (!(option->flags & OPTION_LIST))
        return single;
    return either(list_of(json_incref(single), option_allows_empty_list(option, IN_PLAYBOOK)), single);
}

static json_t *verb_schema(const struct language *language, const struct action *action)
{
    g_autoptr(GPtrArray) options = options_of_action(action, IN_PLAYBOOK);
    unsigned flags = action->value.flags;
    json_t *value = option_schema(&action->value);

    options_add(options, language->step_options, IN_PLAYBOOK);
    json_t *schema = object_schema(options);

    if (flags & OPTION_REQUIRED && flags & OPTION_MAIN_TARGET)
        json_object_set_new(schema, "anyOf",
                            json_pack("[{s:{s:{s:o}}}, {s:[s]}]", "properties", action->verb, "not",
                                      of_type("null"), "required", "role"));
    if (!(flags & OPTION_REQUIRED) || flags & OPTION_MAIN_TARGET)
        value = either(value, of_type("null"));
    json_object_set_new(json_object_get(schema, "properties"), action->verb,
                        described(value, action->summary));
    json_array_insert_new(member_list(schema, "required"), 0, json_string(action->verb));
    return schema;
}

static json_t *step_schema(const struct language *language)
{
    json_t *forms = json_array();

    for (const struct action *const *each = language->actions; *each; each++) {
        const struct action *action = *each;

        if (!action->verb)
            continue;
        json_t *schema = verb_schema(language, action);

        if (!(action->value.flags & OPTION_REQUIRED) &&
            json_array_size(json_object_get(schema, "required")) == 1)
            json_array_append_new(forms,
                                  described(json_pack("{s:s}", "const", action->verb), action->summary));
        json_array_append_new(forms, schema);
    }
    return json_pack("{s:o}", "anyOf", forms);
}

/* An editor reads 007 as a number and `true` as a boolean, where a playbook keeps the text. */
static json_t *text_schema(int least_length)
{
    return json_pack("{s:[{s:s, s:i}, o, o]}", "anyOf", "type", "string", "minLength", least_length,
                     of_type("number"), of_type("boolean"));
}

static json_t *definitions(const struct language *language)
{
    static const char *const booleans[] = {"true", "false", "yes", "no", "on", "off", NULL};
    json_t *all = json_object();

    json_object_set_new(all, "step", step_schema(language));
    json_object_set_new(all, "text", text_schema(0));
    json_object_set_new(all, "some_text", text_schema(1));
    json_object_set_new(all, "reference", matching("\\$\\{.+\\}"));
    json_object_set_new(all, "boolean",
                        either(either(of_type("boolean"), in_any_case(booleans)), definition("reference")));
    json_object_set_new(all, "duration", either(matching("^[0-9.]+ ?(ms|s|m|h)$"), definition("reference")));
    json_object_set_new(all, "narrowed_target", fields_schema(target_fields));
    json_object_set_new(all, "target", either(definition("main_target"), definition("narrowed_target")));
    json_object_set_new(all, "main_target",
                        either(definition("some_text"), list_of(definition("target"), false)));
    for (const struct option *option = narrowing_options; option->name; option++)
        json_object_set_new(all, option->name, described(option_schema(option), option->help));
    return all;
}

json_t *json_schema_new(const struct language *language, const char *title, const GPtrArray *keys)
{
    json_t *schema =
        json_pack("{s:s, s:s}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);

    json_object_update_new(schema, object_schema(keys));
    json_object_set_new(schema, "definitions", definitions(language));
    return schema;
}
