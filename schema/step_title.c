/* Naming a step after its verb and its main value. */
#include "base/text.h"
#include "schema/written_step.h"

#define LONGEST_TITLE 200

/* A form is named by its fields alone, since its values may be secret. */
static void append_value(GString *title, const struct node *value, bool with_values)
{
    if (value->text)
        g_string_append(title, value->text);
    for (unsigned index = 0; value->children && index < value->children->len; index++) {
        bool is_value = value->kind == NODE_MAPPING && index % 2 == 1;

        if (is_value && !with_values)
            continue;
        g_string_append(title, is_value ? ": " : index > 0 ? ", " : "");
        append_value(title, value->children->pdata[index], with_values);
    }
}

/* A step with no value of its own is known by what narrows its target. */
static void append_narrowing(GString *title, const struct node *step)
{
    static const char *const names[] = {"role", "within", "near", "nth"};
    const char *separator = ": ";

    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        const struct node *value = node_member(step, names[index]);

        if (!value)
            continue;
        g_string_append_printf(title, "%s%s ", separator, names[index]);
        append_value(title, value, true);
        separator = ", ";
    }
    if (*separator == ':')
        g_string_append(title, ": the field with focus");
}

char *step_title(const struct written_step *step, bool is_covered)
{
    g_autoptr(GString) title = g_string_new(step->action->verb);

    if (is_covered)
        g_string_append(title, ": ••••••");
    else if (step->value && step->value->kind != NODE_NOTHING)
        append_value(g_string_append(title, ": "), step->value, step->action->value.type != TYPE_FORM);
    else if (step->action->value.flags & OPTION_MAIN_TARGET)
        append_narrowing(title, step->node);
    return g_strchomp(g_strdelimit(text_shortened(title->str, LONGEST_TITLE), "\n\t", ' '));
}
