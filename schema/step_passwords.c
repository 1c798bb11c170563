/* Recognising what a step types into a password field, before any page can say that it is one. */
#include "base/text.h"
#include "schema/likely_password.h"
#include "schema/scalar.h"
#include "schema/template.h"
#include "schema/written_step.h"

static bool names_password(const struct checker *checker, const struct node *target)
{
    if (!target)
        return false;
    if (target->kind == NODE_MAPPING)
        return names_password(checker, node_member(target, "target"));
    if (target->kind != NODE_LIST) {
        g_autofree char *filled = checker_preview(checker, target->text);

        return reads_like_password(filled ?: target->text);
    }
    for (unsigned index = 0; index < node_items(target); index++)
        if (names_password(checker, node_item(target, index)))
            return true;
    return false;
}

static struct span inside_quotes(const struct source *source, struct span span)
{
    gunichar first = source->characters[span.start];
    bool quoted = span.end - span.start >= 2 && (first == '"' || first == '\'') &&
                  source->characters[span.end - 1] == first;

    return (struct span){span.start + quoted, span.end - quoted};
}

/* A lone ${name} gives nothing away, and stays readable. */
static bool hide(struct checker *checker, const struct node *value)
{
    if (!value || value->kind == NODE_NOTHING)
        return false;
    g_autofree char *reference = value->text ? template_lone_reference(value->text) : NULL;

    if (value->text)
        json_array_append_new(checker->passwords, json_string(value->text));
    if (!reference)
        source_cover(checker->source, inside_quotes(checker->source, value->span));
    return !reference;
}

void hide_credentials(struct checker *checker, const struct option *option, const struct node *node)
{
    bool (*is_secret)(const char *) =
        option->flags & OPTION_HEADERS ? reads_like_credential : reads_like_password;

    for (unsigned pair = 0; pair < node_pairs(node); pair++) {
        if (node_value(node, pair)->text && is_secret(node_key(node, pair)->text))
            hide(checker, node_value(node, pair));
        else
            hide_credentials(checker, option, node_value(node, pair));
    }
    for (unsigned index = 0; node->kind == NODE_LIST && index < node_items(node); index++)
        hide_credentials(checker, option, node_item(node, index));
}

/* Inside brackets, what follows a comma in a password has become keys with no values. */
static void hide_leftovers(struct checker *checker, const struct node *mapping, const struct node *value)
{
    bool follows = false;

    for (unsigned pair = 0; pair < node_pairs(mapping); pair++) {
        if (follows && node_value(mapping, pair)->kind != NODE_NOTHING)
            return;
        if (follows)
            source_cover(checker->source, node_key(mapping, pair)->span);
        follows = follows || node_value(mapping, pair) == value;
    }
}

static const struct node *written_value(const struct written_step *step, const struct option *option)
{
    if (option == &step->action->value)
        return step->value;
    /* Options under the verb are a mistake, whose line will be quoted. */
    return node_member(step->node, option->name) ?: node_member(step->value, option->name);
}

static bool types_into_password(const struct checker *checker, const struct written_step *step,
                                const GPtrArray *options)
{
    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];
        /* A field that is `within` "Change password" need not be one, but a nameless one `near` "PIN" is. */
        bool narrows =
            g_str_equal(option->name, "within") ||
            (g_str_equal(option->name, "near") && step->value && step->value->kind != NODE_NOTHING);

        if (option->type == TYPE_TARGET && !narrows && names_password(checker, written_value(step, option)))
            return true;
    }
    return false;
}

void step_unroll_passwords(struct checker *checker, size_t first, const char *name, const json_t *items)
{
    size_t end = json_array_size(checker->passwords);
    struct variables *scope = variables_new(checker->scope);

    for (size_t item = 0; name && item < json_array_size(items); item++) {
        variables_bind(scope, name, json_incref(json_array_get(items, item)));
        for (size_t index = first; index < end; index++) {
            const char *written = json_string_value(json_array_get(checker->passwords, index));
            auto_failure unknown = {0};
            g_autofree char *filled = strstr(written, "${") ? variables_fill(scope, written, &unknown) : NULL;

            if (filled && !strstr(filled, "${"))
                json_array_append_new(checker->passwords, json_string(filled));
        }
    }
    variables_free(scope);
}

/* A mark that cannot be read yet, such as a variable, may well say yes. */
static bool is_marked_secret(const struct written_step *step)
{
    static const struct option mark = {"secret", TYPE_BOOLEAN};
    const struct node *node = written_value(step, &mark);
    auto_failure unreadable = {0};
    json_auto_t *answer =
        node && node->text ? scalar_convert(&mark, mark.name, node->text, &unreadable) : NULL;

    return node && !json_is_false(answer);
}

bool step_hide_passwords(struct checker *checker, const struct written_step *step)
{
    g_autoptr(GPtrArray) options = options_of_action(step->action, IN_EITHER);
    bool main_is_covered = false;

    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];
        const struct node *value = written_value(step, option);

        /* With no place of its own, what is to be typed may have been written after the field's name. */
        if (step->value && step->value->kind == NODE_TEXT &&
            (option->type == TYPE_FORM || (option->flags & OPTION_TYPED && !value)))
            cover_after_password_name(checker->source, step->value->span);
        for (unsigned pair = 0; option->type == TYPE_FORM && pair < node_pairs(value); pair++)
            if (names_password(checker, node_key(value, pair)))
                hide(checker, node_value(value, pair));
        if (option->flags & OPTION_MARKABLE && is_marked_secret(step))
            hide(checker, value);
        if (option->flags & OPTION_TYPED && types_into_password(checker, step, options) &&
            hide(checker, value)) {
            hide_leftovers(checker, step->node, value);
            main_is_covered = main_is_covered || option == &step->action->value;
        }
    }
    return main_is_covered;
}
