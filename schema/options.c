#include "schema/options.h"

#include "schema/scalar.h"
#include "schema/target.h"

#define LISTED_CHOICES 12

static void add_option(GPtrArray *options, const struct option *option, enum form form)
{
    if (option->flags & form)
        return;
    for (unsigned index = 0; index < options->len; index++)
        if (g_str_equal(((const struct option *)options->pdata[index])->name, option->name))
            return;
    g_ptr_array_add(options, (void *)option);
    if (option->flags & OPTION_MAIN_TARGET)
        options_add(options, narrowing_options, form);
}

void options_add(GPtrArray *options, const struct option *list, enum form form)
{
    for (; list && list->name; list++)
        add_option(options, list, form);
}

GPtrArray *options_of_list(const struct option *list, enum form form)
{
    return options_of_lists((const struct option *[]){list, NULL}, form);
}

GPtrArray *options_of_lists(const struct option *const *lists, enum form form)
{
    GPtrArray *options = g_ptr_array_new();

    for (; *lists; lists++)
        options_add(options, *lists, form);
    return options;
}

GPtrArray *options_of_action(const struct action *action, enum form form)
{
    GPtrArray *options = g_ptr_array_new();

    if (action->value.name && form != IN_PLAYBOOK)
        add_option(options, &action->value, form);
    for (size_t group = 0; group < OPTION_GROUPS; group++)
        options_add(options, action->options[group], form);
    if (action->value.flags & OPTION_MAIN_TARGET)
        options_add(options, narrowing_options, form);
    return options;
}

void options_add_fallbacks(const GPtrArray *options, json_t *values)
{
    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];
        g_autofree char *key = option_key(option, IN_COMMAND);
        json_t *value = json_object_get(values, key);
        auto_failure failure = {0};

        if (json_is_object(value) && option->type == TYPE_MAPPING) {
            g_autoptr(GPtrArray) fields = options_of_list(option->fields, IN_EITHER);

            options_add_fallbacks(fields, value);
        } else if (!value && option->fallback) {
            value = scalar_convert(option, option->name, option->fallback, &failure);
            json_object_set_new(values, key, option->flags & OPTION_LIST ? json_pack("[o]", value) : value);
        }
    }
}

char *option_key(const struct option *option, enum form form)
{
    return g_strconcat(option->name, option->type == TYPE_DURATION && form != IN_PLAYBOOK ? "_ms" : "", NULL);
}

/* A program may send [] for "none", but a person's `allow: []` could mean everything or nothing. */
bool option_allows_empty_list(const struct option *option, enum form form)
{
    if (option->type == TYPE_DATA || option->type == TYPE_JSON || option->flags & OPTION_MAY_BE_EMPTY)
        return true;
    return form == IN_COMMAND && option->type != TYPE_TARGET && !(option->flags & OPTION_REQUIRED);
}

static char *choices_text(const struct option *option)
{
    unsigned count = g_strv_length((char **)option->choices), listed = count > LISTED_CHOICES ? 5 : count;
    GString *text = g_string_new(option->choices[0]);

    for (unsigned index = 1; index < listed; index++)
        g_string_append_printf(text, "%s%s", index + 1 == count ? " or " : ", ", option->choices[index]);
    if (listed < count)
        g_string_append(text, " or the like");
    return g_string_free(text, false);
}

static char *number_text(const char *kind, const struct option *option)
{
    if (option->maximum > option->minimum)
        return g_strdup_printf("%s from %.15g to %.15g", kind, option->minimum, option->maximum);
    return g_strdup_printf("%s, %.15g or more", kind, option->minimum);
}

char *option_takes(const struct option *option)
{
    static const char *const kinds[] = {
        [TYPE_NONE] = "no value",
        [TYPE_TEXT] = "text",
        [TYPE_BOOLEAN] = "true or false",
        [TYPE_DURATION] = "a duration",
        [TYPE_VARIABLE] = "a variable's name",
        [TYPE_PATH] = "a path",
        [TYPE_SCRIPT] = "text",
        [TYPE_TARGET] = "a target",
        [TYPE_FORM] = "fields with their values",
        [TYPE_MAPPING] = "keys with their values",
        [TYPE_DICTIONARY] = "names with their values",
        [TYPE_DATA] = "any value",
        [TYPE_STEPS] = "a list of steps",
        [TYPE_CONDITION] = "a check",
        [TYPE_JSON] = "any JSON value",
        [TYPE_ROWS] = "a list, or a data file",
    };

    if (option->type == TYPE_CHOICE)
        return choices_text(option);
    if (option->type == TYPE_INTEGER || option->type == TYPE_NUMBER)
        return number_text(option->type == TYPE_INTEGER ? "a whole number" : "a number", option);
    return g_strdup(kinds[option->type]);
}
