#include "runner/given_vars.h"

#include "base/json.h"
#include "runner/complaints.h"
#include "schema/suggest.h"
#include "schema/template.h"
#include "schema/variables.h"

#define PROGRAM "callsheet"

/* No message quotes a value, which may be a secret. */
json_t *given_vars_read(char *const *assignments, struct diagnostics *diagnostics)
{
    json_t *vars = json_object();

    for (; assignments && *assignments; assignments++) {
        const char *equals = strchr(*assignments, '=');
        g_autofree char *name = equals ? g_strndup(*assignments, equals - *assignments) : NULL;
        g_autofree char *complaint = name ? variable_name_complaint(name) : NULL;

        if (!equals || !g_utf8_validate(*assignments, -1, NULL))
            diagnose_whole(diagnostics, PROGRAM, "--var takes NAME=VALUE in UTF-8, as in --var customer=Ada");
        else if (complaint)
            diagnose_whole(diagnostics, PROGRAM, "--var %s: %s", name, complaint);
        else
            json_object_set_new(vars, name, json_string(equals + 1));
    }
    return vars;
}

/* A name is true in `uses` where it is certain, and so fit to be suggested. */
static void gather_references(json_t *uses, const char *text)
{
    for (struct piece piece; template_next(&text, &piece) && piece.kind != PIECE_UNCLOSED;) {
        g_autofree char *reference = piece.kind == PIECE_REFERENCE ? piece_reference(&piece) : NULL;

        if (reference)
            json_object_setn_new(uses, reference, strcspn(reference, "."), json_true());
    }
}

/* A script can get at `vars` in many ways, so any of its words may be a name. */
static void gather_words(json_t *uses, const char *script)
{
    g_auto(GStrv) words = g_strsplit_set(script, " \t\n.,:;()[]{}'\"`=!?<>+*/%&|", -1);

    for (char **word = words; *word; word++)
        if (!json_object_get(uses, *word))
            json_object_set_new(uses, *word, json_false());
}

static void gather_secrets(json_t *uses, const struct node *names)
{
    for (unsigned index = 0; names && index < node_items(names); index++)
        if (node_item(names, index)->text)
            json_object_set_new(uses, node_item(names, index)->text, json_true());
}

void uses_gather(json_t *uses, const struct tree *tree)
{
    for (unsigned index = 0; tree && index < tree->nodes->len; index++) {
        const struct node *node = tree->nodes->pdata[index], *script = node_member(node, "script");

        if (node->text)
            gather_references(uses, node->text);
        if (script && script->text)
            gather_words(uses, script->text);
        gather_secrets(uses, node_member(node, "secrets"));
    }
}

static const char *likely_meant(const char *typed, json_t *given, json_t *uses)
{
    static const char *const built_in[] = {"env", "row", "item", "page", "now", NULL};
    struct suggestion suggestion = {typed};
    const char *name;
    json_t *is_certain;

    json_object_foreach(uses, name, is_certain)
        if (json_is_true(is_certain) && !json_object_get(given, name) && !g_strv_contains(built_in, name))
            suggestion_offer(&suggestion, name);
    return suggestion.best;
}

/* A CI job may well give the same variables to every playbook, so being unused is no mistake in itself. */
void given_vars_check(json_t *given, json_t *uses, struct diagnostics *diagnostics)
{
    const char *name;
    json_t *value;

    json_object_foreach(given, name, value) {
        if (json_object_get(uses, name))
            continue;
        const char *meant = likely_meant(name, given, uses);

        if (meant)
            diagnose_whole(diagnostics, PROGRAM, "--var %s: no playbook uses this name\ndid you mean `%s`?",
                           name, meant);
        else
            tell_warning("--var %s: no playbook uses this name", name);
    }
}
