/* Checking one option's value, by its type. */
#include "base/json.h"
#include "schema/checker.h"
#include "schema/mends.h"
#include "schema/named_files.h"
#include "schema/target.h"

typedef json_t *check_function(struct checker *checker, const struct option *option, const char *label,
                               const struct node *node);

static void report_nothing(struct checker *checker, const struct option *option, const char *label,
                           const struct node *node)
{
    g_autofree char *takes = option_takes(option);
    struct diagnostic *diagnostic = checker_report(checker, node->span, "`%s` needs %s", label, takes);

    if (node->before_comment)
        diagnostic_hint(diagnostic,
                        "# starts a comment; if it is part of the value, put the value in quotes");
    else if (option->flags & OPTION_MAY_BE_EMPTY && option->type == TYPE_TEXT)
        diagnostic_hint(diagnostic, "for no text at all, write \"\"");
    else if (option->help)
        diagnostic_hint(diagnostic, "%s", option->help);
}

/* `with: [draft]` and `see: {name}` were most likely meant as text. */
static void offer_quotes(const struct checker *checker, struct diagnostic *diagnostic,
                         const struct node *node)
{
    if (!diagnostic || !checker->source)
        return;
    g_autofree char *written = source_text(checker->source, node->span);
    g_autofree char *quoted = yaml_quoted(written);

    if ((*written != '[' && *written != '{') || strchr(written, '\n'))
        return;
    diagnostic_hint(diagnostic, "if the brackets are part of the text, put it in quotes:");
    diagnostic_mend(diagnostic, quoted);
}

bool check_kind(struct checker *checker, const struct option *option, const char *label,
                const struct node *node, enum node_kind kind)
{
    static const char *const kinds[] = {
        [NODE_TEXT] = "plain text", [NODE_LIST] = "a list", [NODE_MAPPING] = "keys with their values"};

    if (node->kind == kind)
        return true;
    if (node->kind == NODE_NOTHING) {
        report_nothing(checker, option, label, node);
        return false;
    }
    g_autofree char *takes = option_takes(option);
    struct diagnostic *diagnostic =
        checker_report(checker, node->span, "`%s` takes %s, not %s", label, takes, kinds[node->kind]);

    if (option->type == TYPE_TEXT || option->type == TYPE_SCRIPT)
        offer_quotes(checker, diagnostic, node);
    else if (kind == NODE_MAPPING)
        diagnostic_hint(diagnostic,
                        "write each as `name: value` on a line of its own, indented, with no dash");
    return false;
}

static json_t *check_items(struct checker *checker, const struct option *option, const char *label,
                           const struct node *node, check_function *check)
{
    json_t *items = json_array();

    if (node_items(node) == 0 && !option_allows_empty_list(option, checker->form))
        checker_report(checker, node->span, "`%s` cannot be an empty list", label);
    for (unsigned index = 0; index < node_items(node); index++)
        json_array_append_new(items, check(checker, option, label, node_item(node, index)));
    return items;
}

static json_t *check_target_text(struct checker *checker, const char *label, const struct node *node)
{
    const char *text = node->text;

    target_read_prefix(&text);
    if (text[strspn(text, " \t\n")])
        return check_references(checker, node) ? json_string(node->text) : NULL;
    checker_report(checker, node->span, "`%s` needs a target, and this one is empty", label);
    return NULL;
}

static json_t *check_alternative(struct checker *checker, const struct option *option, const char *label,
                                 const struct node *node)
{
    if (node->kind == NODE_MAPPING) {
        g_autoptr(GPtrArray) fields = options_of_list(target_fields, checker->form);

        return check_mapping(checker, fields, "a target", node);
    }
    return check_kind(checker, option, label, node, NODE_TEXT) ? check_target_text(checker, label, node)
                                                               : NULL;
}

/* Unquoted lines under a key are joined to one text, which `not_see` would never find. */
static bool is_list_without_dashes(const struct source *source, const struct node *node)
{
    if (!source || node->kind != NODE_TEXT)
        return false;
    struct span line = source_line_around(source, node->span.start);

    if (node->span.end <= line.end)
        return false;
    g_autofree char *first_line = source_text(source, line);
    size_t indent = strspn(first_line, " ");

    return line.start + indent == node->span.start && !strchr("\"'|>", first_line[indent]);
}

static json_t *check_target(struct checker *checker, const struct option *option, const char *label,
                            const struct node *node)
{
    if (node->kind == NODE_LIST)
        return check_items(checker, option, label, node, check_alternative);
    if (is_list_without_dashes(checker->source, node))
        diagnostic_hint(checker_report(checker, node->span, "these lines would be joined to one target"),
                        "for a list, begin each with a dash; if it is all one text, put it in quotes");
    return check_alternative(checker, option, label, node);
}

static json_t *check_form(struct checker *checker, const struct option *option, const char *label,
                          const struct node *node)
{
    static const struct option entry = {.type = TYPE_TEXT, .flags = OPTION_MAY_BE_EMPTY};
    json_t *form = json_object();

    if (check_kind(checker, option, label, node, NODE_MAPPING) && node_pairs(node) == 0)
        report_nothing(checker, option, label, node);
    for (unsigned pair = 0; pair < node_pairs(node); pair++) {
        const struct node *key = node_key(node, pair);

        json_decref(check_target_text(checker, label, key));
        json_object_set_new(form, key->text, check_value(checker, &entry, key->text, node_value(node, pair)));
    }
    return form;
}

static json_t *check_fields(struct checker *checker, const struct option *option, const char *label,
                            const struct node *node)
{
    g_autoptr(GPtrArray) fields = options_of_list(option->fields, checker->form);
    g_autofree char *owner = g_strdup_printf("`%s`", label);

    if (option->flags & OPTION_SHORTHAND && node->kind != NODE_MAPPING)
        return json_pack("{s:o*}", option->fields->name, check_value(checker, option->fields, label, node));
    return check_kind(checker, option, label, node, NODE_MAPPING)
               ? check_mapping(checker, fields, owner, node)
               : NULL;
}

static json_t *check_dictionary(struct checker *checker, const struct option *option, const char *label,
                                const struct node *node)
{
    json_t *dictionary = json_object();

    check_kind(checker, option, label, node, NODE_MAPPING);
    for (unsigned pair = 0; pair < node_pairs(node); pair++) {
        const char *name = node_key(node, pair)->text;

        json_object_set_new(dictionary, name,
                            check_value(checker, option->each, name, node_value(node, pair)));
    }
    return dictionary;
}

static bool reads_as_json(const struct node *node)
{
    json_auto_t *value = json_loads(node->text, JSON_DECODE_ANY, NULL);

    return value || !*node->text;
}

static json_t *check_data(struct checker *checker, const struct option *option, const char *label,
                          const struct node *node)
{
    if (node->json)
        return json_incref(node->json);
    if (node->kind == NODE_LIST)
        return check_items(checker, option, label, node, check_data);
    if (node->kind != NODE_MAPPING && option->type == TYPE_JSON && node->unquoted && reads_as_json(node))
        return *node->text ? json_loads(node->text, JSON_DECODE_ANY, NULL) : json_null();
    if (node->kind != NODE_MAPPING) {
        check_references(checker, node);
        return json_string(node->text);
    }
    json_t *members = json_object();

    for (unsigned pair = 0; pair < node_pairs(node); pair++)
        json_object_set_new(members, node_key(node, pair)->text,
                            check_data(checker, option, label, node_value(node, pair)));
    return members;
}

static json_t *check_block(struct checker *checker, const char *label, const struct node *node)
{
    if (node->kind != NODE_NOTHING && node_items(node) > 0)
        return checker->form == IN_COMMAND ? check_commands(checker, node) : check_steps(checker, node);
    diagnostic_hint(checker_report(checker, node->span, "`%s` is empty", label),
                    "list the steps under it, each after a dash");
    return NULL;
}

static json_t *check_condition(struct checker *checker, const char *label, const struct node *node)
{
    json_t *commands =
        node->kind == NODE_MAPPING || checker->form == IN_COMMAND ? check_block(checker, label, node) : NULL;
    bool is_wrong = node->kind != NODE_MAPPING && checker->form != IN_COMMAND;

    for (size_t index = 0; index < json_array_size(commands); index++) {
        const json_t *command = json_array_get(commands, index);

        /* It has a verb and a title, and no option of a step has anything to say in a condition. */
        is_wrong |= !language_command(checker->language, member_text(command, "command_type"))->is_check ||
                    json_object_size(json_object_get(command, "step")) > 2;
    }
    if (is_wrong)
        diagnostic_hint(
            checker_report(checker, node->span, "`%s` takes one check, which is judged once", label),
            "write `see`, `not_see` or an `expect` step in brackets, with no timeout: {see: In stock}");
    return commands;
}

static json_t *check_one(struct checker *checker, const struct option *option, const char *label,
                         const struct node *node)
{
    switch (option->type) {
    case TYPE_TARGET:
        return check_target(checker, option, label, node);
    case TYPE_FORM:
        return check_form(checker, option, label, node);
    case TYPE_MAPPING:
        return check_fields(checker, option, label, node);
    case TYPE_DICTIONARY:
        return check_dictionary(checker, option, label, node);
    case TYPE_CONDITION:
        return check_condition(checker, label, node);
    case TYPE_DATA:
    case TYPE_JSON:
    case TYPE_ROWS:
        return check_data(checker, option, label, node);
    case TYPE_STEPS:
        return check_block(checker, label, node);
    default:
        return check_kind(checker, option, label, node, NODE_TEXT)
                   ? check_scalar(checker, option, label, node)
                   : NULL;
    }
}

json_t *check_value(struct checker *checker, const struct option *option, const char *label,
                    const struct node *node)
{
    if (option->flags & OPTION_MAIN_TARGET && node->kind == NODE_MAPPING) {
        diagnostic_hint(checker_report(checker, node->span,
                                       "`%s` takes its target directly, with no keys under it", label),
                        "write the target after `%s:`, and line the options up with `%s`", label, label);
        return NULL;
    }
    checker->needs |= option->needs;
    if (option->flags & (OPTION_CREDENTIALS | OPTION_HEADERS) && checker->source)
        hide_credentials(checker, option, node);
    if (option->type == TYPE_ROWS && node->kind == NODE_MAPPING)
        return check_kind(checker, option, label, node, NODE_LIST) ? json_array() : NULL;
    if ((option->type == TYPE_DATA || option->type == TYPE_ROWS) && node->kind == NODE_NOTHING &&
        !(option->flags & OPTION_MAY_BE_EMPTY)) {
        report_nothing(checker, option, label, node);
        return NULL;
    }
    if (option->type == TYPE_ROWS && node->kind == NODE_TEXT && checker->form == IN_PLAYBOOK)
        check_rows_name(checker, node);
    if (option->flags & OPTION_LIST)
        return check_items(checker, option, label, node, check_one);
    return check_one(checker, option, label, node);
}
