/* Finding a step's verb, or the one that was meant. */
#include "base/text.h"
#include "schema/likely_password.h"
#include "schema/suggest.h"
#include "schema/written_step.h"

/* `click:Save` and `click Save` are one text to YAML. */
static bool report_joined_verb(struct checker *checker, const struct node *word)
{
    size_t length = strcspn(word->text, ": =");
    g_autofree char *verb = g_strndup(word->text, length);
    bool has_colon = word->text[length] == ':';

    if (!word->text[length] || !language_verb(checker->language, verb) ||
        checker->source->characters[word->span.start] != (gunichar)verb[0])
        return false;
    g_autofree char *mended = g_strconcat(verb, ": ", NULL);
    struct span span = {word->span.start, word->span.start + length + 1};
    struct diagnostic *diagnostic = checker_report(checker, span, "%s",
                                                   has_colon ? "a space is missing after the colon"
                                                             : "a colon is missing after the verb");

    diagnostic_hint(diagnostic, "write:");
    diagnostic_mend(diagnostic, mended);
    return true;
}

/* Returns the action that was likely meant, or NULL. */
static const struct action *report_unknown_verb(struct checker *checker, const struct node *word)
{
    cover_after_password_name(checker->source, word->span);
    if (word->text[0] == '-' && language_verb(checker->language, word->text + 1)) {
        struct span dash = {word->span.start, word->span.start + 1};
        struct diagnostic *diagnostic = checker_report(checker, dash, "a space is missing after the dash");

        diagnostic_hint(diagnostic, "write:");
        diagnostic_mend(diagnostic, "- ");
        return NULL;
    }
    if (report_joined_verb(checker, word))
        return NULL;
    g_autofree char *first_word = g_strndup(word->text, strcspn(word->text, " \n"));
    g_autofree char *shown = text_on_one_line(reads_like_password(word->text) ? first_word : word->text, 40);
    struct diagnostic *diagnostic = checker_report(checker, word->span, "unknown verb `%s`", shown);
    const char *meant = diagnostic ? suggestion_of_verb(checker->language, word->text).best : NULL;

    if (meant)
        diagnostic_hint(diagnostic, "did you mean `%s`?", meant);
    else
        diagnostic_hint(diagnostic, "`callsheet actions` lists the verbs");
    return language_verb(checker->language, meant);
}

static bool is_any_option(const struct checker *checker, const char *key)
{
    for (const struct action *const *action = checker->language->actions; *action; action++) {
        g_autoptr(GPtrArray) options = options_of_action(*action, IN_PLAYBOOK);

        options_add(options, checker->language->step_options, IN_PLAYBOOK);
        if ((*action)->verb && is_known_key(checker, options, key))
            return true;
    }
    return false;
}

/* With no verb among the keys, the first that is no option either was meant as one. */
static bool guess_verb(struct checker *checker, struct written_step *step)
{
    /* Beyond this nothing more is shown, and guessing is slow. */
    if (checker->mistakes > 10 * MISTAKES_PER_FILE) {
        checker_report(checker, step->node->span, "this step has no known verb");
        return false;
    }
    for (unsigned pair = 0; pair < node_pairs(step->node); pair++)
        if (!is_any_option(checker, node_key(step->node, pair)->text)) {
            step->verb = node_key(step->node, pair);
            step->value = node_value(step->node, pair);
            step->action = report_unknown_verb(checker, step->verb);
            return step->action != NULL;
        }
    struct span span = node_pairs(step->node) ? node_key(step->node, 0)->span : step->node->span;

    if (node_pairs(step->node))
        cover_likely_password(checker->source, node_value(step->node, 0)->span);
    diagnostic_hint(checker_report(checker, span, "this step has no verb"),
                    "an option of the step above stands under that step's verb, with no dash of its own");
    return false;
}

static bool find_verb_key(struct checker *checker, struct written_step *step)
{
    bool several = false;

    for (unsigned pair = 0; pair < node_pairs(step->node); pair++) {
        const struct node *key = node_key(step->node, pair);
        const struct action *action = language_verb(checker->language, key->text);

        if (action && step->action) {
            diagnostic_hint(checker_report(checker, key->span,
                                           "a step has one verb, and this one has `%s` already",
                                           step->action->verb),
                            "begin a new step with a dash: `- %s: …`", key->text);
            several = true;
        } else if (action) {
            *step = (struct written_step){action, step->node, key, node_value(step->node, pair)};
        }
    }
    if (several)
        step_hide_passwords(checker, step);
    return step->action ? !several : guess_verb(checker, step);
}

bool step_find_verb(struct checker *checker, const struct node *node, struct written_step *step)
{
    *step = (struct written_step){.node = node, .verb = node};
    if (node->kind == NODE_MAPPING)
        return find_verb_key(checker, step);
    if (node->kind != NODE_TEXT) {
        diagnostic_hint(checker_report(checker, node->span, "this step is %s",
                                       node->kind == NODE_LIST ? "a list" : "empty"),
                        "a step is one dash, a verb and its value");
        return false;
    }
    step->action = language_verb(checker->language, node->text);
    if (!step->action)
        report_unknown_verb(checker, node);
    return step->action != NULL;
}
