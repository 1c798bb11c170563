/* Checking a mapping against a set of options: keys that are unknown, and those that are missing. */
#include "base/text.h"
#include "schema/checker.h"
#include "schema/likely_password.h"
#include "schema/suggest.h"
#include "schema/target.h"

bool is_known_key(const struct checker *checker, const GPtrArray *options, const char *key)
{
    for (unsigned index = 0; index < options->len; index++) {
        g_autofree char *name = option_key(options->pdata[index], checker->form);

        if (g_str_equal(name, key))
            return true;
    }
    return false;
}

static void suggest_key(const struct checker *checker, struct diagnostic *diagnostic,
                        const GPtrArray *options, const char *owner, const char *key)
{
    g_auto(GStrv) names = g_new0(char *, options->len + 1);
    struct suggestion suggestion = {key};

    for (unsigned index = 0; index < options->len; index++) {
        names[index] = option_key(options->pdata[index], checker->form);
        suggestion_offer(&suggestion, names[index]);
    }
    g_autofree char *known = g_strjoinv(", ", names);

    if (strstr(key, "\u00A0"))
        diagnostic_hint(diagnostic,
                        "it holds no-break spaces, as text copied from a page may; type plain ones");
    else if (suggestion.best)
        diagnostic_hint(diagnostic, "did you mean `%s`?", suggestion.best);
    else
        diagnostic_hint(diagnostic, "%s takes %s", owner, *known ? known : "none");
}

/* The option whose target a key such as `near` was meant to narrow, or NULL. */
static const char *narrowed_by(const char *key, const GPtrArray *options, const struct node *mapping)
{
    const struct option *narrowing = narrowing_options;

    while (narrowing->name && !g_str_equal(narrowing->name, key))
        narrowing++;
    for (unsigned index = 0; narrowing->name && index < options->len; index++) {
        const struct option *option = options->pdata[index];

        if (option->type == TYPE_TARGET && node_member(mapping, option->name))
            return option->name;
    }
    return NULL;
}

void report_unknown_key(struct checker *checker, const GPtrArray *options, const char *owner,
                        const struct node *mapping, unsigned pair)
{
    const struct node *key = node_key(mapping, pair);
    g_autofree char *shown = text_on_one_line(key->text, 40);

    /* In `{with: Smith, John}`, YAML reads John as a key with neither colon nor value. */
    if (pair > 0 && node_value(mapping, pair)->kind == NODE_NOTHING && checker->source &&
        checker->source->characters[key->span.end] != ':' && !strchr(key->text, ':')) {
        diagnostic_hint(
            checker_report(checker, key->span, "inside brackets a comma ends a value, so this is left over"),
            "put the whole value in quotes");
        return;
    }
    struct diagnostic *diagnostic =
        checker_report(checker, key->span, "unknown key `%s` for %s", shown, owner);

    if (!diagnostic)
        return;
    const char *narrowed = narrowed_by(key->text, options, mapping);

    if (narrowed)
        diagnostic_hint(diagnostic, "it goes with the target that it narrows: `%s: {target: ..., %s: ...}`",
                        narrowed, key->text);
    else
        suggest_key(checker, diagnostic, options, owner, key->text);
    cover_likely_password(checker->source, node_value(mapping, pair)->span);
}

bool check_keys(struct checker *checker, const GPtrArray *options, const char *owner,
                const struct node *mapping)
{
    unsigned before = checker->mistakes;

    for (unsigned pair = 0; pair < node_pairs(mapping); pair++)
        if (!is_known_key(checker, options, node_key(mapping, pair)->text))
            report_unknown_key(checker, options, owner, mapping, pair);
    return checker->mistakes == before;
}

void check_member(struct checker *checker, const struct option *option, const struct node *mapping,
                  json_t *values)
{
    g_autofree char *written = option_key(option, checker->form);
    g_autofree char *compiled = option_key(option, IN_COMMAND);
    const struct node *node = node_member(mapping, written);

    if (node)
        json_object_set_new(values, compiled, check_value(checker, option, written, node));
}

void check_absent_target(struct checker *checker, const struct option *option, const char *label,
                         const struct node *mapping, struct span span)
{
    if (node_member(mapping, "role"))
        return;
    if (option->flags & OPTION_REQUIRED) {
        diagnostic_hint(checker_report(checker, span, "`%s` needs a target", label),
                        "write what a person reads on the page; put it in quotes if it begins with #");
        return;
    }
    for (const struct option *narrowing = narrowing_options; narrowing->name; narrowing++)
        if (node_member(mapping, narrowing->name))
            diagnostic_hint(checker_report(checker, node_member_key(mapping, narrowing->name)->span,
                                           "`%s` narrows a target, and there is none", narrowing->name),
                            "give `%s` a target, or add a `role`", label);
}

void check_required(struct checker *checker, const GPtrArray *options, const char *owner,
                    const struct node *mapping, struct span span)
{
    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];
        g_autofree char *key = option_key(option, checker->form);

        if (node_member(mapping, key))
            continue;
        if (option->flags & OPTION_MAIN_TARGET)
            check_absent_target(checker, option, key, mapping, span);
        else if (option->flags & OPTION_REQUIRED)
            diagnostic_hint(checker_report(checker, span, "%s needs `%s`", owner, key), "%s: %s", key,
                            option->help ?: "…");
    }
}

json_t *check_mapping(struct checker *checker, const GPtrArray *options, const char *owner,
                      const struct node *mapping)
{
    json_t *values = json_object();

    /* A misspelt key is one mistake, and not a missing one as well. */
    if (check_keys(checker, options, owner, mapping))
        check_required(checker, options, owner, mapping, mapping->span);
    for (unsigned index = 0; index < options->len; index++)
        check_member(checker, options->pdata[index], mapping, values);
    return values;
}
