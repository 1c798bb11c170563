/* The checker's entry for `exec` lines. */
#include "base/json.h"
#include "schema/checker.h"
#include "schema/command.h"

static json_t *check_params(struct checker *checker, const struct action *action, const struct node *node)
{
    g_autoptr(GPtrArray) options = options_of_action(action, IN_COMMAND);
    g_autofree char *owner = g_strdup_printf("`%s`", action_name(action));
    const struct node none = {NODE_NOTHING};

    node = node ?: &none;
    if (node->kind != NODE_MAPPING && node->kind != NODE_NOTHING)
        checker_report(checker, node->span, "`params` has to be an object");
    json_t *params = check_mapping(checker, options, owner, node);

    options_add_fallbacks(options, params);
    g_autofree char *complaint = checker->mistakes == 0 && action->complain ? action->complain(params) : NULL;

    if (complaint)
        checker_report(checker, node->span, "%s", complaint);
    return params;
}

json_t *check_commands(struct checker *checker, const struct node *commands)
{
    json_t *checked = json_array();

    for (unsigned index = 0; index < node_items(commands); index++) {
        const struct node *node = node_item(commands, index);
        const struct action *action =
            language_command(checker->language, member_text(node->json, "command_type"));

        if (!action) {
            checker_report(checker, node->span, "each command of a block needs a known `command_type`");
            continue;
        }
        json_t *command = json_copy(node->json);

        json_object_set_new(command, "params", check_params(checker, action, node_member(node, "params")));
        json_array_append_new(checked, command);
    }
    return checked;
}

json_t *command_check_params(const struct language *language, const struct action *action, json_t *params,
                             struct failure *failure)
{
    struct checker checker = {language, IN_COMMAND, .diagnostics = diagnostics_new()};
    struct tree *tree = tree_from_json(params ?: json_null());
    json_auto_t *compiled = check_params(&checker, action, tree->root);
    const struct diagnostic *first = diagnostics_first(checker.diagnostics);

    if (first)
        fail(failure, "invalid_command", "%s%s%s", first->message, first->hint ? "\n" : "",
             first->hint ?: "");
    diagnostics_free(checker.diagnostics);
    tree_free(tree);
    return checker.mistakes ? NULL : json_incref(compiled);
}
